// Package witness is the certificate file of "mixbound distance": a problem, a
// value, and the coupling and test function that prove it. Checking one takes
// package certificate and no solver.
package witness

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/mixbound/mixbound/oracle/certificate"
)

// A Problem asks for a distance between two sides, under a named metric or a matrix.
type Problem struct {
	Kind   certificate.Kind
	Metric certificate.Metric
	Matrix [][]*big.Rat
	Sides  [2]Side
}

// A Side is a probability measure. With a matrix it has no points. Weights are
// divided by their sum, and nil weights are equal.
type Side struct {
	Points  [][]*big.Rat
	Weights []*big.Rat
}

// A Proof shows that the distance is from Low to High.
type Proof struct {
	Problem
	Low, High *big.Rat
	certificate.Witness
}

// Exact reports whether the bounds meet.
func (p *Proof) Exact() bool { return p.Low.Cmp(p.High) == 0 }

func (p Problem) checker() (*certificate.Problem, error) {
	a, b := p.Sides[0], p.Sides[1]
	if p.Matrix == nil {
		return certificate.Clouds(p.Kind, p.Metric, a.Points, a.Weights, b.Points, b.Weights)
	}
	if p.Metric != "" || a.Points != nil || b.Points != nil {
		return nil, errors.New("there is a matrix, and also a metric or points")
	}
	return certificate.Histograms(p.Kind, p.Matrix, a.Weights, b.Weights)
}

// Prove returns what a witness proves, unless that is less than the distance to a relative 1e-9.
func Prove(problem Problem, w certificate.Witness) (*Proof, error) {
	checker, err := problem.checker()
	if err != nil {
		return nil, err
	}
	low, high, err := checker.Enclose(w)
	if err != nil {
		return nil, err
	}
	if !near(low, high, big.NewRat(9, 1e10)) {
		return nil, fmt.Errorf("the evidence shows only that the distance is from %s to %s", Decimal(low), Decimal(high))
	}
	return Enclosed(problem, low, high, w), nil
}

// boundDigits is the number of significant digits in the bounds of an enclosure.
const boundDigits = 36

// Enclosed returns the proof of bounds that have been checked. Bounds that differ are rounded outwards to decimals.
func Enclosed(problem Problem, low, high *big.Rat, w certificate.Witness) *Proof {
	if low.Cmp(high) != 0 {
		places := max(boundDigits-int(float64(high.Num().BitLen()-high.Denom().BitLen())*math.Ln2/math.Ln10), 0)
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
		floor := func(x *big.Rat) *big.Rat {
			n := new(big.Int).Mul(x.Num(), unit)
			return new(big.Rat).SetFrac(n.Div(n, x.Denom()), unit)
		}
		low, high = floor(low), floor(new(big.Rat).Neg(high))
		high.Neg(high)
	}
	return &Proof{problem, low, high, w}
}

// near reports whether x is within a relative tolerance of truth.
func near(truth, x, tolerance *big.Rat) bool {
	gap := new(big.Rat).Sub(x, truth)
	return gap.Abs(gap).Cmp(new(big.Rat).Mul(truth, tolerance)) <= 0
}

// Decimal returns x to the precision of a float64, even outside its range.
func Decimal(x *big.Rat) json.Number {
	if f, _ := x.Float64(); x.Sign() == 0 || math.Abs(f) >= 0x1p-1022 && !math.IsInf(f, 0) {
		format := byte('f')
		if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e21) {
			format = 'e'
		}
		return json.Number(strconv.FormatFloat(f, format, -1, 64))
	}
	return json.Number(new(big.Float).SetPrec(53).SetRat(x).Text('e', -1))
}

// check returns what is wrong with the proof.
func (p *Proof) check() error {
	checker, err := p.checker()
	if err != nil {
		return err
	}
	// The strict check names the faulty atom. A rounded witness may fail it, and still prove the value.
	var strict error
	if p.Exact() {
		if strict = checker.Check(p.Witness, p.Low); strict == nil {
			return nil
		}
	}
	low, high, err := checker.Enclose(p.Witness)
	switch {
	case err == nil && p.Low.Cmp(low) <= 0 && high.Cmp(p.High) <= 0:
		return nil
	case strict != nil:
		return strict
	case err != nil:
		return err
	}
	return fmt.Errorf("the evidence shows only that the distance is from %s to %s, which is not within the stated bounds", Decimal(low), Decimal(high))
}
