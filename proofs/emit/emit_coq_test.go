//go:build coq

package emit

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/oracle"
)

var seed = flag.Uint64("seed", rand.Uint64(), "seed of the random certificates; fresh unless given")

var buildChecker = sync.OnceValues(exec.Command("make", "--silent", "-C", "..", "CertificateSound.vo").CombinedOutput)

func coqc(t *testing.T, script string) (string, error) {
	t.Helper()
	if out, err := buildChecker(); err != nil {
		t.Fatalf("building the checker: %v\n%s", err, out)
	}
	file := filepath.Join(t.TempDir(), "Cases.v")
	if err := os.WriteFile(file, []byte(script), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "coqc", "-q", "-Q", "..", "Mixbound", file).CombinedOutput()
	return string(out), err
}

func compile(t *testing.T, cases ...Case) (string, error) {
	t.Helper()
	var script strings.Builder
	if err := Write(&script, cases...); err != nil {
		t.Fatal(err)
	}
	return coqc(t, script.String())
}

// evaluate returns the Booleans in the value of a Coq function at each certificate.
func evaluate(t *testing.T, function string, certificates []certificate) []string {
	t.Helper()
	out, err := coqc(t, fmt.Sprintf("%sEval vm_compute in map (%s) %s.\n", preamble, function, list(certificates, certificate.String)))
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return regexp.MustCompile(`true|false`).FindAllString(out, -1)
}

func randomCases(t *testing.T, n int) []Case {
	t.Helper()
	t.Logf("replay with -seed %d", *seed)
	r := rand.New(rand.NewPCG(*seed, 0))
	cases := make([]Case, n)
	for i := range cases {
		cases[i] = randomCase(r)
	}
	return cases
}

func TestCoqAcceptsTheOraclesCertificates(t *testing.T) {
	for name, cases := range map[string][]Case{"fixtures": fixtureCases(t), "vectors": vectorCases(t), "random": randomCases(t, 60)} {
		t.Logf("%s: %d certificates", name, len(cases))
		if out, err := compile(t, cases...); err != nil {
			t.Errorf("%s: %v\n%s", name, err, out)
		}
	}
}

func TestCoqRejectsEveryWrongValue(t *testing.T) {
	cases := randomCases(t, 20)
	var wrong []certificate
	for i := range cases {
		tiny := new(big.Rat).SetFrac(big.NewInt(int64(i%2*2-1)), new(big.Int).Lsh(big.NewInt(1), 200))
		cases[i].Solution.Value.Add(cases[i].Solution.Value, tiny)
		wrong = append(wrong, inIntegers(cases[i]))
	}
	if got := strings.Join(evaluate(t, "check", wrong), ""); got != strings.Repeat("false", len(wrong)) {
		t.Errorf("values off by 2^-200 gave %s", got)
	}
	if out, err := compile(t, cases[0]); err == nil || !strings.Contains(out, `Unable to unify "true" with "false"`) {
		t.Errorf("a file with a wrong value gave error %v:\n%s", err, out)
	}
}

// Each forgery breaks one clause of the checker and satisfies all the others,
// so no clause can go missing unnoticed.
func TestCoqRejectsForgeries(t *testing.T) {
	clauses := []string{"units", "lengths", "metric", "potential", "flow", "gap", "value"}
	const verdicts = `fun c => [check c; units_ok c; lengths_ok c; metric_ok c; potential_ok c; flow_ok c;
		upper_bound c =? lower_bound c; lower_bound c * value_denominator c =? value_numerator c * length_unit c * mass_unit c]`
	z := big.NewInt
	forgeries := []struct {
		name, breaks string
		forge        func(c *certificate)
	}{
		{"untouched", "", func(*certificate) {}},
		{"value 0/0", "units", func(c *certificate) { c.numerator, c.denominator = z(0), z(0) }},
		{"negative mass unit", "units", func(c *certificate) { c.massUnit, c.numerator = z(-1), z(-1) }},
		{"short potential", "lengths", func(c *certificate) { c.potentials = c.potentials[:2] }},
		{"short row", "lengths", func(c *certificate) { c.distances[2] = c.distances[2][:2] }},
		{"mass dropped", "lengths", func(c *certificate) { c.masses = c.masses[:2] }},
		{"no points", "lengths", func(c *certificate) {
			c.distances, c.potentials, c.masses, c.flow, c.numerator = nil, nil, nil, nil, z(0)
		}},
		{"asymmetric", "metric", func(c *certificate) { c.distances[2][0] = z(2) }},
		{"no triangle inequality", "metric", func(c *certificate) { c.distances[2][0], c.distances[0][2] = z(9), z(9) }},
		{"coincident points", "metric", func(c *certificate) {
			c.distances = [][]*big.Int{{z(0), z(1), z(1)}, {z(1), z(0), z(0)}, {z(1), z(0), z(0)}}
		}},
		{"potential above 1", "potential", func(c *certificate) { c.potentials = []*big.Int{z(2), z(1), z(1)} }},
		{"potential too steep", "potential", func(c *certificate) {
			c.potentials[1], c.flow, c.numerator = z(-1), nil, z(2)
		}},
		{"negative transfer", "flow", func(c *certificate) { c.flow = []transfer{{0, 1, z(2)}, {0, 1, z(-1)}} }},
		{"transfer outside the space", "flow", func(c *certificate) { c.flow = append(c.flow, transfer{7, 8, z(1)}) }},
		{"poor potential", "gap", func(c *certificate) { c.potentials[0], c.numerator = z(0), z(0) }},
		{"flow dropped", "gap", func(c *certificate) { c.flow = nil }},
		{"mass changed", "gap", func(c *certificate) { c.masses[2] = z(1) }},
		{"value changed", "value", func(c *certificate) { c.numerator = z(2) }},
	}
	var forged []certificate
	for _, f := range forgeries {
		// Unit masses at 0 and 1, and an idle point at 3: KR is 1.
		c := inIntegers(solved(must(oracle.Line(rats(0, 1, 3))), rats(1, -1, 0)))
		c.potentials = []*big.Int{z(1), z(0), z(0)}
		f.forge(&c)
		forged = append(forged, c)
	}
	got := evaluate(t, verdicts, forged)
	if len(got) != len(forged)*(1+len(clauses)) {
		t.Fatalf("Coq printed %d verdicts for %d certificates", len(got), len(forged))
	}
	for i, f := range forgeries {
		want := []string{fmt.Sprint(f.breaks == "")}
		for _, clause := range clauses {
			want = append(want, fmt.Sprint(clause != f.breaks))
		}
		if diff := cmp.Diff(want, got[i*len(want):][:len(want)]); diff != "" {
			t.Errorf("%s: check, then %v (-want +got):\n%s", f.name, clauses, diff)
		}
	}
}
