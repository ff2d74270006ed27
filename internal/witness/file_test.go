package witness

import (
	"bytes"
	"context"
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/oracle/certificate"
)

func rats(xs ...int64) []*big.Rat {
	return each(xs, func(x int64) *big.Rat { return big.NewRat(x, 4) })
}

// proofs returns one exact proof and one enclosure.
func proofs(t testing.TB) (all []*Proof) {
	for _, metric := range []certificate.Metric{certificate.Manhattan, certificate.Euclidean} {
		a := Side{[][]*big.Rat{rats(0, 0), rats(9, 1)}, rats(1, 3)}
		b := Side{[][]*big.Rat{rats(1, 1), rats(30, 3)}, rats(5, 3)}
		e, err := oracle.Clouds(context.Background(), certificate.W1, metric, oracle.Cloud(a), oracle.Cloud(b))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, Enclosed(Problem{Kind: certificate.W1, Metric: metric, Sides: [2]Side{a, b}}, e.Low, e.High, e.Witness))
	}
	return all
}

// The checksum is made afresh here, as a forger would, so only the mathematics can object.
func TestForgeriesFail(t *testing.T) {
	wrong := Rational{big.NewRat(1, 7)}
	forgeries := map[string]func(*file){
		"value":            func(f *file) { f.Value = "1.5" },
		"value, slightly":  func(f *file) { x, _ := f.Value.Float64(); f.Value = Decimal(new(big.Rat).SetFloat64(x * (1 + 3e-9))) },
		"exact and value":  func(f *file) { f.Value, f.Exact, f.Enclosure = Decimal(wrong.Rat), &wrong, nil },
		"wide enclosure":   func(f *file) { f.Exact, f.Enclosure = nil, &Enclosure{&wrong, &Rational{big.NewRat(99, 1)}} },
		"no claim":         func(f *file) { f.Exact, f.Enclosure = nil, nil },
		"kind":             func(f *file) { f.Kind = certificate.KR },
		"unknown kind":     func(f *file) { f.Kind = "w2" },
		"metric":           func(f *file) { f.Metric = certificate.Chebyshev },
		"matrix too":       func(f *file) { f.Matrix = [][]Rational{{wrong}} },
		"point":            func(f *file) { f.A.Points[1][0] = wrong },
		"weight":           func(f *file) { f.B.Weights[0] = wrong },
		"no points":        func(f *file) { f.B = side{} },
		"potential":        func(f *file) { f.Potential[3] = Rational{big.NewRat(99, 1)} },
		"short potential":  func(f *file) { f.Potential = f.Potential[1:] },
		"mass":             func(f *file) { f.Coupling[0].Mass = Rational{big.NewRat(9, 1)} },
		"negative mass":    func(f *file) { f.Coupling[0].Mass = Rational{big.NewRat(-1, 1)} },
		"no such atom":     func(f *file) { f.Coupling[0].To = 4 },
		"no coupling":      func(f *file) { f.Coupling = nil },
		"format":           func(f *file) { f.Format += "0" },
		"nothing is wrong": func(*file) {},
	}
	for _, p := range proofs(t) {
		for name, forge := range forgeries {
			f := p.file()
			forge(&f)
			data, err := f.seal()
			if err != nil {
				t.Fatal(err)
			}
			_, problems, err := Verify(data)
			if err != nil || (problems == nil) != (name == "nothing is wrong") || strings.Contains(strings.Join(problems, ""), "checksum") {
				t.Errorf("%s, %s: %q, %v", p.Metric, name, problems, err)
			}
		}
	}
}

func TestEveryChangedDigitFails(t *testing.T) {
	for _, p := range proofs(t) {
		data, err := p.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		// The last digits of a float64 may be spelled in several ways.
		spare := bytes.Index(data, []byte(p.Statement().Value)) + 16
		for i, digit := range data {
			if digit < '0' || digit > '9' || i == spare || i == spare+1 {
				continue
			}
			changed := bytes.Clone(data)
			changed[i] = '0' + (digit-'0'+1)%10
			if _, problems, err := Verify(changed); err != nil || problems == nil {
				t.Errorf("changing byte %d gives %q, %v", i, problems, err)
			}
		}
	}
}

func TestLayoutDoesNotMatter(t *testing.T) {
	data, _ := proofs(t)[1].Marshal()
	var fields map[string]any
	if err := json.Unmarshal(data, &fields); err != nil {
		t.Fatal(err)
	}
	data, _ = json.MarshalIndent(fields, "\r", "\t")
	if _, problems, err := Verify(append([]byte("\ufeff"), data...)); err != nil || problems != nil {
		t.Error(problems, err)
	}
}

func FuzzVerify(f *testing.F) {
	honest := map[string]bool{}
	for _, p := range proofs(f) {
		data, _ := p.Marshal()
		f.Add(data)
		honest[p.Low.String()] = true
	}
	f.Add([]byte(`{"format":"` + Format + `","kind":"tv","exact":"0","matrix":[["0"]],"a":{},"b":{},"potential":[null]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		claim, problems, err := Verify(data)
		if err != nil || problems != nil {
			return
		}
		if claim.Enclosure != nil {
			claim.Exact = claim.Enclosure.Low
		}
		if !honest[claim.Exact.String()] {
			t.Errorf("accepted %s", data)
		}
	})
}
