package pipeline

import (
	"io/fs"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/internal/report"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
)

// Version is the program's version; CITATION.cff states it too. Raise it with
// any published change to the plan, the wording or the report, since [Verify]
// expects a run of its own version to be derived again word for word.
// Add the old one to editions or, failing that, to earlierVersions.
const Version = "0.2.0"

// earlierVersions lists the only versions whose reports may differ from what is
// derived here. One that made a single run has the checksum of that run's
// manifest, so that no other can borrow its name; a published one has "".
var earlierVersions = map[string]string{
	"0.1.0-sample": "0b77bc0fb07ab1f21600f9faf6222440fec3e1ba26742d7bcd0e57daf48979d7", // testdata/format-1
}

// release is all that a later version of the program may have changed.
type release struct {
	version  string
	earlier  map[string]string
	studies  []study.Study
	sources  []source
	archived fs.FS
}

func thisRelease() release {
	return release{Version, earlierVersions, study.All(), sources(), fixtures.Results}
}

// succeeds reports whether an earlier version of this name can have written a manifest.
func (r release) succeeds(version string, manifest []byte) bool {
	only, known := r.earlier[version]
	return known && (only == "" || only == store.Sum(manifest))
}

// ClaimIDs lists every claim.
func ClaimIDs() []string { return thisRelease().claimIDs() }

func (r release) claimIDs() []string {
	var ids []string
	for _, s := range r.sources {
		ids = append(ids, s.ids...)
	}
	for _, s := range r.studies {
		ids = append(ids, s.Claim.ID)
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// programName is this program's entry among a report's versions.
const programName = "mixbound"

// versions names this program, and the libraries that results pass through.
func (r release) versions() []report.Version {
	all := []report.Version{
		{Name: programName, Value: r.version},
		{Name: "Go", Value: runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH},
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return all
	}
	for _, dep := range info.Deps {
		if slices.Contains([]string{"gonum.org/v1/gonum", "gonum.org/v1/plot", "github.com/leanovate/gopter"}, dep.Path) {
			all = append(all, report.Version{Name: dep.Path, Value: dep.Version})
		}
	}
	return all
}
