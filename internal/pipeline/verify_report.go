package pipeline

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/internal/agree"
	"github.com/mixbound/mixbound/internal/baseline"
	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/proof"
	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/report"
)

// checkReport derives the findings again, and holds the stored report against them.
func (a *audit) checkReport(ctx context.Context) error {
	data, ok := a.read(resultsFile)
	if !ok {
		return nil
	}
	var run report.Run
	if err := json.Unmarshal(data, &run); err != nil {
		a.fault(resultsFile, "%v", err)
		return nil
	}
	made := slices.IndexFunc(run.Versions, func(v report.Version) bool { return v.Name == programName })
	if made < 0 {
		a.fault(resultsFile, "it does not say which version of mixbound made it")
		return nil
	}
	a.MadeBy = run.Versions[made].Value
	earlier, isEdition := editions[a.MadeBy]
	options := a.options
	options.catalogue = earlier.catalogue
	derived, err := a.stored.findings(ctx, a.dir, options)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		a.fault(raw.ManifestFile, "%v", err)
		return nil
	}
	for i := 0; isEdition && i < len(derived.Claims); i++ {
		earlier.reword(&derived.Claims[i])
	}
	rechecked := strings.HasSuffix(run.Command, recheckFlag)
	if rechecked {
		a.keepProofWording(run.Claims, derived.Claims)
	}
	files, err := a.stored.report(derived, run.Versions, rechecked)
	if err != nil {
		return err
	}
	differences, err := a.compareFiles(files)
	manifest, _ := a.read(raw.ManifestFile)
	r := a.stored.release
	// The plan must be this release's, so that no study can be dropped or weakened unseen.
	if !bytes.Equal(manifest, a.ownManifest) {
		differences[raw.ManifestFile] = "not the plan of mixbound " + r.version
	}
	if r.succeeds(a.MadeBy, manifest) {
		a.checkEarlierRelease(run, derived.Claims, differences)
		return err
	}
	a.Claims = len(derived.Claims)
	if a.MadeBy != r.version && !isEdition && len(differences) > 0 {
		a.fault(resultsFile, "it names mixbound %.40q, which mixbound %s does not know to have made such a run: "+
			"if a later version did, verify with that one", a.MadeBy, r.version)
	}
	for name, difference := range differences {
		a.fault(name, "%s", difference)
	}
	return err
}

// compareFiles says how each of the report's files differs from the derived one.
func (a *audit) compareFiles(derived map[string][]byte) (map[string]string, error) {
	differences := map[string]string{}
	for name := range derived {
		differences[name] = "missing"
	}
	return differences, a.dir.Walk(func(name string) error {
		delete(differences, name)
		want, ok := derived[name]
		if !ok && isExhibit(name) {
			differences[name] = extra
		}
		if !ok {
			return nil
		}
		data, _ := a.read(name)
		if err := agree.Files(name, data, want); err != nil {
			differences[name] = "not what deriving it again gives: " + err.Error()
		}
		return nil
	})
}

// keepProofWording lets a run that ran Coq say so, and nothing else. Verification
// does not run Coq, and holds the verdicts against the record of the proofs.
func (a *audit) keepProofWording(stored, derived []claim.Claim) {
	a.Unchecked = append(a.Unchecked, "the run's word that it ran Coq; its verdicts were compared with the recorded check")
	for i := range min(len(stored), len(derived)) {
		for j := range min(len(stored[i].Evidence), len(derived[i].Evidence)) {
			e, said := &derived[i].Evidence[j], stored[i].Evidence[j].Summary
			if e.Kind == claim.Proof && proof.IsRecheckOf(said, e.Summary) {
				e.Summary = said
			}
		}
	}
}

// checkEarlierRelease checks a run whose wording and layout this release cannot
// know. Its estimates and verdicts must still be those that are derived here.
func (a *audit) checkEarlierRelease(run report.Run, derived []claim.Claim, differences map[string]string) {
	a.Partial = len(differences) > 0
	a.read(pageFile)
	var wrong []string
	if run.Seed != a.stored.Seed || run.Profile != a.stored.manifest.Profile {
		wrong = append(wrong, "its seed or profile is not the manifest's")
	}
	for _, s := range a.stored.manifest.Studies {
		if findClaim(run.Claims, s.Claim) == nil {
			wrong = append(wrong, s.Claim+" is missing")
		}
	}
	for _, c := range run.Claims {
		again := findClaim(derived, c.ID)
		if again == nil {
			a.Unchecked = append(a.Unchecked, "the claim "+c.ID+", which this version does not have")
			continue
		}
		a.Claims++
		if err := followsFrom(c, *again); err != nil {
			wrong = append(wrong, c.ID+" "+err.Error())
		}
	}
	if len(wrong) > 0 {
		a.fault(resultsFile, "%s", strings.Join(wrong, "; "))
	}
	if len(differences) > 0 {
		a.Unchecked = append(a.Unchecked, fmt.Sprintf("%s, where this version would write something else; mixbound %s made the run, and can check it all",
			strings.Join(slices.Sorted(maps.Keys(differences)), ", "), a.MadeBy))
	}
}

func findClaim(claims []claim.Claim, id string) *claim.Claim {
	if i := slices.IndexFunc(claims, func(c claim.Claim) bool { return c.ID == id }); i >= 0 {
		return &claims[i]
	}
	return nil
}

// followsFrom returns an error unless a stored claim's evidence is among the
// derived, to which a later release may have added, and gives its verdict.
func followsFrom(stored, derived claim.Claim) error {
	for _, e := range stored.Evidence {
		if e.Kind != claim.Statistical && e.Verdict == claim.Inconclusive {
			continue // a check that could not run then may run now
		}
		said := baseline.EvidenceOf(e)
		if !slices.ContainsFunc(derived.Evidence, func(d claim.Evidence) bool { return said.Agrees(baseline.EvidenceOf(d)) }) {
			return fmt.Errorf("has evidence %v, which deriving it again does not give", said)
		}
	}
	decided := stored
	if decided.Decide(); decided.Verdict != stored.Verdict {
		return fmt.Errorf("is given as %s, but its evidence makes it %s", stored.Verdict, decided.Verdict)
	}
	if stored.Expected.Holds() != derived.Expected.Holds() || derived.Contradicted() && !stored.Contradicted() {
		return fmt.Errorf("is given as %s and expected to be %s, but is %s and expected to be %s", stored.Verdict, stored.Expected, derived.Verdict, derived.Expected)
	}
	return nil
}
