(** * A checker for the certificates of the Go oracle

    A certificate claims the KR norm of a signed measure on n points. Its
    potential is a function in Lip11, which bounds KR from below. Its flow bounds
    KR from above: a unit of mass moved from x to y accounts for at most
    rho x y, and a unit left over for at most 1. [check] accepts when both
    bounds are the claimed value. It computes in integers and assumes nothing
    about its input. *)

From Coq Require Import ZArith Bool.
From Mixbound Require Export Envelope.

Record transfer := { source : nat; sink : nat; amount : Z }.

(** Distances and the potential count in units of 1/[length_unit]; masses and
    amounts count in units of 1/[mass_unit]. *)
Record certificate := {
  length_unit : Z; distances : list (list Z); potentials : list Z;
  mass_unit : Z; masses : list Z; flow : list transfer;
  value_numerator : Z; value_denominator : Z }.

Fixpoint zsum {I} (l : list I) (f : I -> Z) : Z :=
  match l with [] => 0%Z | i :: rest => (f i + zsum rest f)%Z end.

Section Checker.
Variable c : certificate.
Local Open Scope Z_scope.

Definition site_count := length (masses c).
Definition sites := seq 0 site_count.
Definition distance_at i j := nth j (nth i (distances c) []) 0.
Definition mass_at i := nth i (masses c) 0.
Definition potential_at i := nth i (potentials c) 0.

Definition units_ok := (0 <? length_unit c) && (0 <? mass_unit c) && (0 <? value_denominator c).

Definition lengths_ok :=
  ((0 <? site_count) && (length (potentials c) =? site_count) && (length (distances c) =? site_count) &&
   forallb (fun row => length row =? site_count) (distances c))%nat.

Definition metric_ok :=
  forallb (fun i => forallb (fun j =>
    eqb (distance_at i j =? 0) (i =? j)%nat && (distance_at i j =? distance_at j i) &&
    forallb (fun k => distance_at i k <=? distance_at i j + distance_at j k) sites) sites) sites.

Definition potential_ok :=
  forallb (fun i => (Z.abs (potential_at i) <=? length_unit c) &&
    forallb (fun j => potential_at i - potential_at j <=? distance_at i j) sites) sites.

Definition flow_ok :=
  forallb (fun t => (source t <? site_count)%nat && (sink t <? site_count)%nat && (0 <=? amount t)) (flow c).

Definition amount_if (i j : nat) (a : Z) := if (i =? j)%nat then a else 0.

Definition left_over i :=
  mass_at i - zsum (flow c) (fun t => amount_if (source t) i (amount t) - amount_if (sink t) i (amount t)).

(** Both bounds count in units of 1/([length_unit] * [mass_unit]). *)
Definition lower_bound := zsum sites (fun i => mass_at i * potential_at i).
Definition upper_bound :=
  zsum (flow c) (fun t => amount t * distance_at (source t) (sink t)) +
  length_unit c * zsum sites (fun i => Z.abs (left_over i)).

Definition check :=
  units_ok && lengths_ok && metric_ok && potential_ok && flow_ok && (upper_bound =? lower_bound) &&
  (lower_bound * value_denominator c =? value_numerator c * length_unit c * mass_unit c).
End Checker.

(** [c] describes the signed measure [s], whose atoms are [point 0], [point 1], ... *)
Definition describes (c : certificate) {M : metric_space} (point : nat -> M) (s : signed_measure M) :=
  (forall i j, In i (sites c) -> In j (sites c) ->
     rho (point i) (point j) = IZR (distance_at c i j) / IZR (length_unit c)) /\
  (forall A, measurable A -> signed_mass s A =
     sum_over (sites c) (fun i => IZR (mass_at c i) / IZR (mass_unit c) * indicator A (point i))).

Definition claimed_value (c : certificate) := IZR (value_numerator c) / IZR (value_denominator c).

(** Mass 1 at the point 0, and mass -1/3 at the point 1/2. *)
Definition small_certificate := {|
  length_unit := 2; distances := [[0; 1]; [1; 0]]%Z; potentials := [2; 1]%Z;
  mass_unit := 3; masses := [3; -1]%Z; flow := [{| source := 0; sink := 1; amount := 1 |}];
  value_numerator := 5; value_denominator := 6 |}.
