(** * The hypotheses of duality, the cell bound and the checker can be met *)

From Coq Require Import ZArith.
From Mixbound Require Export CellBound CertificateSound TwoBits Wasserstein.

Lemma one_bit_small : separable one_bit /\ forall x y : one_bit, rho x y <= 2.
Proof. split; [exact (@finite_separable one_bit true _ both_bits) | intros [] []; simpl; piecewise]. Qed.

(** The first bit of the Metropolis chain on two bits, with the two points for cells. *)
Lemma pair_chain_has_cells :
  reversible pair_law pair_chain /\
  (forall B, measurable B -> pair_law (fun z => B (pair_first z)) = pair_marginal B) /\
  fine_cells pair_marginal 2 (fun j x => j = Nat.b2n x) 0.
Proof.
  split; [exact pair_reversible|]. split; [|split; [easy | split; [|split]]].
  - intros B _. simpl. unfold pair_target, indicator. simpl. field.
  - now intros i j x -> ->.
  - intros j [] [] -> same; try easy; simpl; piecewise.
  - right. apply mass_empty. intros x missed. apply missed. exists (Nat.b2n x). destruct x; auto.
Qed.

(** Mass 1 at the point 0 and mass -1/3 at the point 1/2. *)
Definition small_certificate := {|
  length_unit := 2; distances := [[0; 1]; [1; 0]]%Z; potentials := [2; 1]%Z;
  mass_unit := 3; masses := [3; -1]%Z; flow := [{| source := 0; sink := 1; amount := 1 |}];
  value_numerator := 5; value_denominator := 6 |}.

Lemma small_certificate_accepted : check small_certificate = true.
Proof. reflexivity. Qed.
