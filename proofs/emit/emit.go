// Package emit hands the oracle's KR certificates to Coq.
//
// It only changes notation. It checks nothing, because the checker in
// proofs/Certificate.v trusts nothing.
package emit

import (
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/mixbound/mixbound/oracle"
)

// A Case is a signed measure with the solution that [oracle.KR] gave for it.
type Case struct {
	Measure  oracle.Measure
	Solution oracle.Solution
}

const preamble = `From Coq Require Import ZArith.
From Mixbound Require Import CertificateSound.
Open Scope Z_scope.
`

// Write writes a Coq file that compiles only if every case's value is the KR
// norm of its measure. For case i, the theorem KR_i says so. Compile it with
//
//	make -C proofs CertificateSound.vo && coqc -Q proofs Mixbound File.v
func Write(w io.Writer, cases ...Case) error {
	var script strings.Builder
	script.WriteString(preamble)
	for i, c := range cases {
		fmt.Fprintf(&script, `
Definition certificate_%[1]d := %[2]s.
Theorem KR_%[1]d (M : metric_space) (point : nat -> M) s :
  describes certificate_%[1]d point s -> KR s = (%#[3]x / %#[4]x)%%R.
Proof. apply (check_sound certificate_%[1]d). vm_compute. reflexivity. Qed.
`, i, inIntegers(c), c.Solution.Value.Num(), c.Solution.Value.Denom())
	}
	_, err := io.WriteString(w, script.String())
	return err
}

// certificate mirrors the Coq record of that name.
type certificate struct {
	lengthUnit, massUnit   *big.Int
	distances              [][]*big.Int
	potentials, masses     []*big.Int
	flow                   []transfer
	numerator, denominator *big.Int
}

type transfer struct {
	source, sink int
	amount       *big.Int
}

func inIntegers(c Case) certificate {
	space := c.Measure.Space()
	var lengths, weights commonUnit
	out := certificate{numerator: c.Solution.Value.Num(), denominator: c.Solution.Value.Denom()}
	for i := range space.Len() {
		row := make([]*big.Int, space.Len())
		for j := range row {
			row[j] = lengths.count(space.Distance(i, j))
		}
		out.distances = append(out.distances, row)
		out.masses = append(out.masses, weights.count(c.Measure.Mass(i)))
	}
	for _, f := range c.Solution.Potential {
		out.potentials = append(out.potentials, lengths.count(f))
	}
	for _, t := range c.Solution.Flow {
		out.flow = append(out.flow, transfer{t.From, t.To, weights.count(t.Mass)})
	}
	out.lengthUnit, out.massUnit = lengths.settle(), weights.settle()
	return out
}

// commonUnit puts rationals over their least common denominator.
type commonUnit struct {
	values []*big.Rat
	counts []*big.Int
}

// count returns the integer that settle will set to x's numerator.
func (u *commonUnit) count(x *big.Rat) *big.Int {
	n := new(big.Int)
	u.values, u.counts = append(u.values, x), append(u.counts, n)
	return n
}

// settle sets every numerator, and returns the denominator.
func (u *commonUnit) settle() *big.Int {
	unit := big.NewRat(1, 1)
	scaled := new(big.Rat)
	for _, x := range u.values {
		unit.Mul(unit, new(big.Rat).SetInt(scaled.Mul(x, unit).Denom()))
	}
	for i, x := range u.values {
		u.counts[i].Set(scaled.Mul(x, unit).Num())
	}
	return unit.Num()
}

// String returns the Coq term. Coq reads long numbers far faster in hexadecimal.
func (c certificate) String() string {
	integer := func(n *big.Int) string { return fmt.Sprintf("%#x", n) }
	row := func(ns []*big.Int) string { return list(ns, integer) }
	flow := list(c.flow, func(t transfer) string {
		return fmt.Sprintf("{| source := %d; sink := %d; amount := %#x |}", t.source, t.sink, t.amount)
	})
	return fmt.Sprintf(`{|
  length_unit := %#x;
  distances := %s;
  potentials := %s;
  mass_unit := %#x;
  masses := %s;
  flow := %s;
  value_numerator := %#x; value_denominator := %#x |}`,
		c.lengthUnit, list(c.distances, row), row(c.potentials), c.massUnit, row(c.masses), flow, c.numerator, c.denominator)
}

func list[T any](items []T, format func(T) string) string {
	terms := make([]string, len(items))
	for i, item := range items {
		terms[i] = format(item)
	}
	return "[" + strings.Join(terms, "; ") + "]"
}
