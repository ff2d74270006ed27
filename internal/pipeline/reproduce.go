package pipeline

import (
	"context"

	"github.com/mixbound/mixbound/internal/baseline"
	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report"
)

// Options says how to carry out a plan. Workers and Progress change no result.
type Options struct {
	Workers int
	// Progress, if not nil, is told how far each stage is. It may be called from several goroutines.
	Progress func(stage string, done, total int64)
	// RecheckProofs runs Coq, instead of relying on the record of an earlier check.
	RecheckProofs bool

	catalogue int // the edition of the guard's catalogue to run, if not the latest
}

func (o Options) progress(stage string, done, total int64) {
	if o.Progress != nil {
		o.Progress(stage, done, total)
	}
}

// recheckFlag ends the command in the report of a run that ran Coq.
const recheckFlag = " --recheck-proofs"

// Outcome is what a reproduction found.
type Outcome struct {
	Claims []claim.Claim `json:"claims"`
	// Failed lists the claims that did not come out as they must.
	Failed []string `json:"failed"`
	// Reused counts the tasks that the directory already held.
	Reused int `json:"reused_tasks"`
	// Archived compares the run with the archived results.
	Archived baseline.Comparison `json:"archived"`
	// Summary is what would be archived of this run.
	Summary baseline.Summary `json:"-"`
}

// Reproduce carries out the plan, and writes the results to a directory. It
// resumes an unfinished run there.
func (p *Plan) Reproduce(ctx context.Context, out string, o Options) (Outcome, error) {
	dir, err := p.open(out, nil)
	if err != nil {
		return Outcome{}, err
	}
	defer dir.unlock()
	reused, err := complete(ctx, dir.Dir, p.tasks(nil), o)
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := p.conclude(ctx, dir, o)
	outcome.Reused = reused
	return outcome, err
}

// conclude goes from a directory's counts to its report.
func (p *Plan) conclude(ctx context.Context, dir *directory, o Options) (Outcome, error) {
	findings, err := p.findings(ctx, dir.Dir, o)
	if err != nil {
		return Outcome{}, err
	}
	files, err := p.report(findings, p.release.versions(), o.RecheckProofs)
	if err != nil {
		return Outcome{}, err
	}
	sums, err := dir.publish(files)
	if err != nil {
		return Outcome{}, err
	}
	archived, err := baseline.Read(p.release.archived, string(p.Profile))
	summary := baseline.Summarise(p.manifest, sums, findings.Claims)
	return Outcome{
		Claims: findings.Claims, Failed: failed(findings.Claims),
		Archived: baseline.Compare(summary, archived, len(p.Only) > 0), Summary: summary,
	}, err
}

func (p *Plan) report(findings claim.Findings, versions []report.Version, rechecked bool) (map[string][]byte, error) {
	run := report.Run{Seed: p.Seed, Profile: string(p.Profile), Command: p.Command(), Versions: versions, Findings: findings}
	if rechecked {
		run.Command += recheckFlag
	}
	return report.Files(run)
}

// failed lists the claims that fail a run.
func failed(claims []claim.Claim) []string {
	ids := []string{}
	for _, c := range claims {
		if c.Contradicted() || c.Verdict == claim.Inconclusive && !c.Deferred {
			ids = append(ids, c.ID)
		}
	}
	return ids
}
