package pipeline

import (
	"context"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/lemma"
	"github.com/mixbound/mixbound/internal/mutants"
	"github.com/mixbound/mixbound/internal/proof"
	"github.com/mixbound/mixbound/internal/study"
)

// source gives evidence that needs no stored counts.
type source struct {
	ids      []string
	findings func(ctx context.Context, r Request, o Options) (claim.Findings, error)
	// slow keeps the source out of the quick profile, unless its claims are named.
	slow bool
}

func sources() []source {
	return []source{
		{ids: lemma.IDs(), findings: func(ctx context.Context, r Request, o Options) (claim.Findings, error) {
			return lemma.Findings(ctx, lemma.Options{
				Seed: r.Seed, Cases: lemmaCases[r.Profile], Only: r.Only, Workers: o.Workers,
				Progress: func(done, total int) { o.progress("checking lemmas", int64(done), int64(total)) },
			})
		}},
		{ids: proof.IDs(), findings: func(ctx context.Context, _ Request, o Options) (claim.Findings, error) {
			return proof.Findings(ctx, proof.Options{Recheck: o.RecheckProofs, Progress: stageWriter{o}})
		}},
		{ids: mutants.IDs(), slow: true, findings: func(ctx context.Context, r Request, o Options) (claim.Findings, error) {
			return mutants.Findings(ctx, mutants.Options{
				Seed: r.Seed, Workers: o.Workers, Edition: o.catalogue,
				Progress: func(done, total int) { o.progress("guarding mutants", int64(done), int64(total)) },
			})
		}},
	}
}

// stageWriter shows each line written to it as the stage of the work.
type stageWriter struct{ options Options }

func (w stageWriter) Write(line []byte) (int, error) {
	w.options.progress(strings.TrimSpace(string(line)), 0, 1)
	return len(line), nil
}

// lemmaCases is the number of random cases that each lemma is tried on.
var lemmaCases = map[study.Profile]int{study.Quick: 100, study.Standard: 1000, study.Full: 20_000}

// asked lists the source's claims that a request asks for.
func (s source) asked(r Request) []string {
	if s.slow && r.Profile == study.Quick && len(r.Only) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.ids), func(id string) bool { return !r.wants(id) })
}

// withSources merges the other sources' findings with the statistical ones.
func (p *Plan) withSources(ctx context.Context, statistical []claim.Findings, o Options) (claim.Findings, error) {
	var parts []claim.Findings
	for _, s := range p.release.sources {
		request := p.Request
		if request.Only = s.asked(p.Request); len(request.Only) == 0 {
			continue
		}
		part, err := s.findings(ctx, request, o)
		if err != nil {
			return claim.Findings{}, err
		}
		part.Claims = slices.DeleteFunc(part.Claims, func(c claim.Claim) bool { return !p.wants(c.ID) })
		parts = append(parts, part)
	}
	return claim.Merge(append(parts, statistical...)...), nil
}
