package pipeline

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report"
	"github.com/mixbound/mixbound/internal/study"
)

// Options says how to carry out a plan. Workers and Progress change no result.
type Options struct {
	Workers int
	// Progress is told how far each stage is. It may be called from several goroutines.
	Progress func(stage string, done, total int64)
	// RecheckProofs runs Coq, instead of relying on the record of an earlier check.
	RecheckProofs bool
}

// Outcome is what a reproduction found.
type Outcome struct {
	Claims []claim.Claim `json:"claims"`
	// Failed lists the claims that did not come out as they must.
	Failed []string `json:"failed"`
	// Reused counts the tasks that the directory already held.
	Reused int `json:"reused_tasks"`
}

// Reproduce carries out the plan, and writes the results to a directory.
func (p *Plan) Reproduce(ctx context.Context, out string, o Options) (Outcome, error) {
	dir := directory(out)
	manifest, err := p.manifest()
	if err != nil {
		return Outcome{}, err
	}
	if err := dir.claim(manifest); err != nil {
		return Outcome{}, err
	}
	reused, err := p.simulate(ctx, dir, o)
	if err != nil {
		return Outcome{}, err
	}
	findings, err := p.findings(ctx, dir, o)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Claims: findings.Claims, Failed: p.failed(findings.Claims), Reused: reused}, p.publish(dir, findings)
}

// findings gathers every kind of evidence, given the stored counts.
func (p *Plan) findings(ctx context.Context, dir directory, o Options) (claim.Findings, error) {
	results, err := p.estimate(ctx, dir, o)
	if err != nil {
		return claim.Findings{}, err
	}
	statistical, err := p.judge(results)
	if err != nil {
		return claim.Findings{}, err
	}
	return p.withSources(ctx, statistical, o)
}

// failed lists the claims that fail a run. The quick profile has too little
// data for some claims, and may leave those inconclusive.
func (p *Plan) failed(claims []claim.Claim) []string {
	ids := []string{}
	for _, c := range claims {
		mustDecide := c.Essential || p.Profile != study.Quick
		if c.Contradicted() || mustDecide && c.Verdict == claim.Inconclusive {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// publish writes the report, and then the checksums of everything.
func (p *Plan) publish(dir directory, findings claim.Findings) error {
	files, err := report.Files(report.Run{
		Seed: p.Seed, Profile: string(p.Profile), Command: p.Command(), Versions: versions(), Findings: findings,
	})
	if err != nil {
		return err
	}
	names := []string{manifestFile}
	for name, data := range files {
		if err := dir.write(name, data); err != nil {
			return err
		}
		names = append(names, name)
	}
	for _, t := range tasksOf(p.experiments...) {
		names = append(names, t.file())
	}
	return dir.writeSums(names)
}

// versions names this program, and the libraries that results pass through.
func versions() []report.Version {
	all := []report.Version{{Name: "Go", Value: runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH}}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return all
	}
	all = slices.Insert(all, 0, report.Version{Name: "mixbound", Value: info.Main.Version})
	for _, dep := range info.Deps {
		if slices.Contains([]string{"gonum.org/v1/gonum", "gonum.org/v1/plot", "github.com/leanovate/gopter"}, dep.Path) {
			all = append(all, report.Version{Name: dep.Path, Value: dep.Version})
		}
	}
	return all
}
