package certificate_test

import (
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/oracle/certificate"
)

func number(text string) *big.Rat {
	x, _ := new(big.Rat).SetString(text)
	return x
}

func numbers(text string) (xs []*big.Rat) {
	for field := range strings.FieldsSeq(text) {
		xs = append(xs, number(field))
	}
	return xs
}

func table(text string) (rows [][]*big.Rat) {
	for row := range strings.SplitSeq(text, ";") {
		rows = append(rows, numbers(row))
	}
	return rows
}

// witness reads a potential, and a flow written as "from to mass; ...".
func witness(potential, flow string) certificate.Witness {
	w := certificate.Witness{Potential: numbers(potential)}
	for _, t := range table(flow) {
		if len(t) > 0 {
			w.Flow = append(w.Flow, certificate.Transfer{From: int(t[0].Num().Int64()), To: int(t[1].Num().Int64()), Mass: t[2]})
		}
	}
	return w
}

func sure[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// fourPoints returns the points 0, 1, 5 and 6 of the line, in each form that a space can take.
func fourPoints() map[string]*certificate.Space {
	return map[string]*certificate.Space{
		"matrix":    sure(certificate.Matrix(table("0 1 5 6; 1 0 4 5; 5 4 0 1; 6 5 1 0"))),
		"line":      sure(certificate.Points(certificate.Euclidean, table("0; 1; 5; 6"))),
		"euclidean": sure(certificate.Points(certificate.Euclidean, table("0 0; 3/5 4/5; 3 4; 18/5 24/5"))),
		"manhattan": sure(certificate.Points(certificate.Manhattan, table("0 0; 1 0; 2 3; 2 4"))),
		"chebyshev": sure(certificate.Points(certificate.Chebyshev, table("0 0; 1 1; 5 0; 6 1"))),
		"hamming":   sure(certificate.Points(certificate.Hamming, table("0 0 0 0 0 0; 9 0 0 0 0 0; 9 9 9 9 9 0; 9 9 9 9 9 9"))),
	}
}

const fourMu, fourNu = "1 0 0 0", "0 1/2 1/2 0"

var fourAnswers = map[certificate.Kind]string{certificate.KR: "3/2", certificate.W1: "3", certificate.TV: "2"}

func TestCheckRejectsEachKindOfTampering(t *testing.T) {
	const kr, w1, tv = certificate.KR, certificate.W1, certificate.TV
	tiny := "1/1" + strings.Repeat("0", 60)
	for _, c := range []struct {
		name                   string
		kind                   certificate.Kind
		potential, flow, value string
		want                   string
	}{
		{"honest", kr, "1 0 -1 -1", "0 1 1/2", "3/2", ""},
		{"honest", w1, "5 4 0 0", "0 1 1/2; 0 2 1/2", "3", ""},
		{"honest", tv, "1 -1 -1 0", "", "2", ""},
		{"value raised", kr, "1 0 -1 -1", "0 1 1/2", "2", "potential attains 3/2"},
		{"value lowered", w1, "5 4 0 0", "0 1 1/2; 0 2 1/2", "2", "potential attains 3"},
		{"value missing", tv, "1 -1 -1 0", "", "", "missing"},
		{"usual total variation", tv, "1 0 0 0", "", "1", "flow costs 2"},
		{"potential not optimal", kr, "1 1 -1 -1", "0 1 1/2", "1", "flow costs 3/2"},
		{"flow not optimal", kr, "1 0 -1 -1", "", "3/2", "flow costs 2"},
		{"flow priced as if truncated", kr, "1 0 -1 -1", "0 1 1/2; 0 2 1/2", "3/2", "flow costs 3"},
		{"W1's witness given for KR", kr, "5 4 0 0", "0 1 1/2; 0 2 1/2", "3", "exceeds 1"},
		{"KR's witness given for W1", w1, "1 0 -1 -1", "0 1 1/2", "3/2", "marginal"},
		{"TV's witness given for KR", kr, "1 -1 -1 0", "", "2", "not 1-Lipschitz between atoms 0 and 1"},
		{"KR's witness given for TV", tv, "1 0 -1 -1", "0 1 1/2", "3/2", "may not move"},
		{"too large for TV", tv, "1 -1 -1 2", "", "2", "exceeds 1"},
		{"steep where there is no mass", w1, "5 4 0 -2", "0 1 1/2; 0 2 1/2", "3", "not 1-Lipschitz"},
		{"steep by less than floats can see", kr, "1 0 -1 " + tiny, "0 1 1/2", "3/2", "between atoms 3 and 2"},
		{"negative flow", w1, "5 4 0 0", "0 1 1/2; 0 2 1; 0 2 -1/2", "3", "may not move"},
		{"mass from nowhere", w1, "5 4 0 0", "0 1 1/2; 0 2 1/2; 3 3 " + tiny, "3", "marginal at atom 3"},
		{"a flow that is no coupling", w1, "5 4 0 0", "0 1 1; 1 2 1/2", "3", "marginal"},
		{"index too large", kr, "1 0 -1 -1", "0 4 1/2", "3/2", "may not move"},
		{"index negative", kr, "1 0 -1 -1", "-1 1 1/2", "3/2", "may not move"},
		{"potential too short", kr, "1 0 -1", "0 1 1/2", "3/2", "3 values for 4 atoms"},
		{"potential missing", kr, "1 0 -1 ?", "0 1 1/2", "3/2", "missing"},
		{"mass missing", kr, "1 0 -1 -1", "0 1 ?", "3/2", "missing"},
	} {
		for form, space := range fourPoints() {
			p := sure(certificate.Between(c.kind, space, numbers(fourMu), numbers(fourNu)))
			err := p.Check(witness(c.potential, c.flow), number(c.value))
			if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("%s, %s, %s: got %v, want %q", c.name, c.kind, form, err, c.want)
			}
		}
	}
}

func TestNoWitnessMisleadsEnclose(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for form, space := range fourPoints() {
		for kind, answer := range fourAnswers {
			p, met := sure(certificate.Between(kind, space, numbers(fourMu), numbers(fourNu))), 0
			for range 600 {
				var w certificate.Witness
				for range 4 {
					w.Potential = append(w.Potential, big.NewRat(rng.Int64N(25)-12, 2))
				}
				for kind != certificate.TV && rng.IntN(3) > 0 {
					w.Flow = append(w.Flow, certificate.Transfer{From: rng.IntN(2), To: rng.IntN(4), Mass: big.NewRat(rng.Int64N(3), 2)})
				}
				low, high, err := p.Enclose(w)
				if err != nil || low.Cmp(number(answer)) > 0 || high.Cmp(number(answer)) < 0 {
					t.Fatalf("%s, %s, %v: [%v, %v], %v misses %s", kind, form, w, low, high, err, answer)
				}
				if low.Cmp(number(answer)) == 0 {
					met++
				}
			}
			if met == 0 {
				t.Errorf("%s, %s: no mended potential was optimal", kind, form)
			}
		}
	}
}

func TestAtomsAtOnePointShareTheirPotential(t *testing.T) {
	p := sure(certificate.Clouds(certificate.TV, certificate.Manhattan, table("1 2"), nil, table("2/2 2"), nil))
	if err := p.Check(witness("1 -1", ""), number("2")); err == nil {
		t.Error("a point was taken to differ from itself")
	}
	if low, high, err := p.Enclose(witness("1 -1", "")); err != nil || low.Sign() != 0 || high.Sign() != 0 {
		t.Errorf("got [%v, %v], %v", low, high, err)
	}
}

func TestIrrationalDistancesAreEnclosed(t *testing.T) {
	p := sure(certificate.Clouds(certificate.W1, certificate.Euclidean, table("0 0"), nil, table("1 1"), nil))
	low, high, err := p.Enclose(witness("2 0", "0 1 1"))
	if err != nil {
		t.Fatal(err)
	}
	square := func(x *big.Rat) int { return new(big.Rat).Mul(x, x).Cmp(number("2")) }
	if square(low) >= 0 || square(high) <= 0 || new(big.Rat).Sub(high, low).Cmp(number("1e-38")) > 0 {
		t.Errorf("[%v, %v] is not the root of 2", low, high)
	}
	for _, end := range []*big.Rat{low, high} {
		if p.Check(witness(end.String()+" 0", "0 1 1"), end) == nil {
			t.Errorf("%v was accepted as the root of 2", end)
		}
	}
}

func TestBadProblemsAreRefused(t *testing.T) {
	refused := func(_ *certificate.Problem, err error) bool { return err != nil }
	pair, space := table("0 1; 1 0"), fourPoints()["line"]
	for name, ok := range map[string]bool{
		"unknown kind":      refused(certificate.Histograms("w2", pair, nil, nil)),
		"unknown metric":    refused(certificate.Clouds(certificate.KR, "cosine", pair, nil, pair, nil)),
		"ragged":            refused(certificate.Clouds(certificate.KR, certificate.Manhattan, pair, nil, table("1"), nil)),
		"an empty cloud":    refused(certificate.Clouds(certificate.KR, certificate.Manhattan, pair, nil, nil, nil)),
		"weights misplaced": refused(certificate.Clouds(certificate.KR, certificate.Manhattan, pair, numbers("1"), pair, numbers("1 1 1"))),
		"not square":        refused(certificate.Histograms(certificate.KR, table("0 1"), nil, nil)),
		"not symmetric":     refused(certificate.Histograms(certificate.KR, table("0 1; 2 0"), nil, nil)),
		"negative distance": refused(certificate.Histograms(certificate.KR, table("0 -1; -1 0"), nil, nil)),
		"diagonal":          refused(certificate.Histograms(certificate.KR, table("1 2; 2 1"), nil, nil)),
		"negative weight":   refused(certificate.Histograms(certificate.KR, pair, numbers("2 -1"), nil)),
		"zero mass":         refused(certificate.Histograms(certificate.KR, pair, numbers("0 0"), nil)),
		"too few masses":    refused(certificate.Between(certificate.KR, space, numbers("1"), nil)),
		"unequal masses":    refused(certificate.Between(certificate.W1, space, numbers(fourMu), numbers("1 1 0 0"))),
	} {
		if !ok {
			t.Errorf("%s: accepted", name)
		}
	}
}

func ExampleProblem_Check() {
	// Unit masses at distance 3. Destroying one and creating the other costs 2, and f = (1, -1) gains 2.
	zero, three := new(big.Rat), big.NewRat(3, 1)
	p, err := certificate.Clouds(certificate.KR, certificate.Euclidean, [][]*big.Rat{{zero}}, nil, [][]*big.Rat{{three}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	w := certificate.Witness{Potential: []*big.Rat{big.NewRat(1, 1), big.NewRat(-1, 1)}}
	fmt.Println(p.Check(w, big.NewRat(2, 1)))
	fmt.Println(p.Check(w, three))
	// Output:
	// <nil>
	// the potential attains 2, not 3
}

func ExampleProblem_Enclose() {
	zero, one := new(big.Rat), big.NewRat(1, 1)
	p, err := certificate.Clouds(certificate.W1, certificate.Euclidean, [][]*big.Rat{{zero, zero}}, nil, [][]*big.Rat{{one, one}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	low, high, err := p.Enclose(certificate.Witness{
		Potential: []*big.Rat{big.NewRat(141, 100), zero},
		Flow:      []certificate.Transfer{{From: 0, To: 1, Mass: one}},
	})
	fmt.Println(low.FloatString(4), high.FloatString(4), err)
	// Output: 1.4100 1.4142 <nil>
}
