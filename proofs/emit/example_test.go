package emit_test

import (
	"log"
	"math/big"
	"os"

	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/proofs/emit"
)

func ExampleWrite() {
	space, err := oracle.Line([]*big.Rat{big.NewRat(0, 1), big.NewRat(1, 2)})
	if err != nil {
		log.Fatal(err)
	}
	mu, err := oracle.NewMeasure(space, []*big.Rat{big.NewRat(1, 1), big.NewRat(-1, 3)})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := oracle.KR(mu)
	if err != nil {
		log.Fatal(err)
	}
	if err := emit.Write(os.Stdout, emit.Case{Measure: mu, Solution: solution}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// From Coq Require Import ZArith.
	// From Mixbound Require Import CertificateSound.
	// Open Scope Z_scope.
	//
	// Definition certificate_0 := {|
	//   length_unit := 0x2;
	//   distances := [[0x0; 0x1]; [0x1; 0x0]];
	//   potentials := [0x2; 0x1];
	//   mass_unit := 0x3;
	//   masses := [0x3; -0x1];
	//   flow := [{| source := 0; sink := 1; amount := 0x1 |}];
	//   value_numerator := 0x5; value_denominator := 0x6 |}.
	// Theorem KR_0 (M : metric_space) (point : nat -> M) s :
	//   describes certificate_0 point s -> KR s = (0x5 / 0x6)%R.
	// Proof. apply (check_sound certificate_0). vm_compute. reflexivity. Qed.
}
