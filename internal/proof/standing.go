package proof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"

	"github.com/mixbound/mixbound/internal/proof/audit"
)

// A proof's summary ends with one of these, given Coq's version and the sources' hash.
const (
	asRecorded  = "Not re-checked in this run: recorded earlier, with Coq %s, for sources with this hash (SHA-256 %.12s)."
	asRechecked = "Re-checked in this run, with Coq %s (sources with SHA-256 %.12s)."
)

// IsRecheckOf reports whether a proof's summary differs from the recorded one
// only in saying that Coq was run, on the same sources.
func IsRecheckOf(summary, recorded string) bool {
	want := regexp.MustCompile(`(?s)^(.*)Not re-checked in this run: .*\(SHA-256 (\w+)\)\.$`).FindStringSubmatch(recorded)
	got := regexp.MustCompile(`(?s)^(.*)Re-checked in this run, with Coq [\w.+~-]+ \(sources with SHA-256 (\w+)\)\.$`).FindStringSubmatch(summary)
	return want != nil && got != nil && slices.Equal(want[1:], got[1:])
}

// standing is what an audit, in this run or earlier, says about the sources.
type standing struct {
	// proved maps statements to their axioms. It is empty if no audit vouches for the sources.
	proved map[string][]string
	// provenance is a sentence on where that comes from, or on why nothing is proved.
	provenance string
	// log is what a failed audit printed.
	log string
}

func recorded(sources fs.FS, recordJSON string) (standing, error) {
	hash, err := audit.Hash(sources)
	if err != nil {
		return standing{}, err
	}
	var record audit.Record
	if readable := json.Unmarshal([]byte(recordJSON), &record) == nil; !readable || record.Hash != hash {
		return standing{provenance: "The Coq sources differ from those in proofs/record.json: run make proofs, then rebuild."}, nil
	}
	return standing{
		proved:     record.Statements,
		provenance: fmt.Sprintf(asRecorded, record.Coq, hash),
	}, nil
}

func rechecked(ctx context.Context, sources fs.FS, progress io.Writer) (standing, error) {
	if progress == nil {
		progress = io.Discard
	}
	record, err := audit.Run(ctx, sources, progress)
	switch {
	case ctx.Err() != nil:
		return standing{}, ctx.Err()
	case errors.Is(err, audit.ErrNoCoq):
		return standing{}, err
	case err != nil:
		//nolint:nilerr // A failed audit is a finding, which the report has to show.
		return standing{provenance: "The audit of the Coq sources failed in this run: run make proofs.", log: err.Error()}, nil
	}
	return standing{
		proved:     record.Statements,
		provenance: fmt.Sprintf(asRechecked, record.Coq, record.Hash),
	}, nil
}
