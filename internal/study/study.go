// Package study holds the statistical claims: for each, its wording, the
// experiments that a profile spends on it, and the rule that judges them.
//
// A claim is one value in the list that [All] returns. Nothing here draws a
// random number; the pipeline runs the experiments.
package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// Study is a claim, and the way to test it by simulation.
type Study struct {
	// Claim has its wording and expected verdict, and no evidence yet.
	Claim  claim.Claim
	Design func(Profile) (Design, error)
}

// Design is a study at one profile's effort. Studies may share experiments:
// those with the same name and dimension must be the same, and are run once.
type Design struct {
	Experiments []mixing.Experiment
	// Judge receives the experiments' results, in order.
	Judge func([]mixing.Result) (Outcome, error)
}

// Outcome is what a study found.
type Outcome struct {
	Evidence []claim.Evidence
	Figures  []claim.Figure
	Tables   []claim.Table
}

// Profile is a level of effort. The decision rules are the same in all.
type Profile string

// The profiles.
const (
	Quick    Profile = "quick"
	Standard Profile = "standard"
	Full     Profile = "full"
)

var profiles = []Profile{Quick, Standard, Full}

// ProfileNamed returns the profile with a name, in any letter case.
func ProfileNamed(name string) (Profile, error) {
	if p := Profile(strings.ToLower(name)); slices.Contains(profiles, p) {
		return p, nil
	}
	return "", fmt.Errorf("unknown profile %q: choose quick, standard or full", name)
}

// byProfile holds a value for each of quick, standard and full.
type byProfile[T any] [3]T

func (b byProfile[T]) in(p Profile) T { return b[slices.Index(profiles, p)] }
