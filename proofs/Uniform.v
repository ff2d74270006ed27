(** * The uniform law on the unit interval

    This is Lebesgue measure as MathComp-Analysis builds it, and the only use
    of that library. It follows that library's style of proof. *)

From Coq Require Import Reals.
From Mixbound Require LineDensity.
From mathcomp Require Import all_ssreflect ssralg ssrnum ssrint interval.
From mathcomp.classical Require Import boolp classical_sets functions mathcomp_extra.
From mathcomp.analysis Require Import signed reals ereal topology normedtype sequences.
From mathcomp.analysis Require Import measure lebesgue_measure.
From mathcomp.analysis Require Rstruct.
Import Order.TTheory GRing.Theory Num.Theory numFieldTopology.Exports.
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.

(** Over an abstract field of reals, away from the competing instances of [Rstruct]. *)
Section Lebesgue.
Variable R : realType.
Implicit Types A : set R.

Definition unit_length A : R := fine (lebesgue_measure (A `&` `]0, 1]%classic)).

Definition lebesgue_borel A := measurable A.

Lemma length_from_0 (c : R) : 0 < c -> lebesgue_measure (`]0, c]%classic : set R) = c%:E.
Proof. by move=> c0; rewrite lebesgue_measure_itv hlength_itv /= lte_fin c0 oppr0 adde0. Qed.

Lemma unit_lengthE A : lebesgue_borel A ->
  lebesgue_measure (A `&` `]0, 1]%classic) = (unit_length A)%:E.
Proof.
move=> mA; rewrite fineK // ge0_fin_numE ?measure_ge0 //.
apply: (@le_lt_trans _ _ 1%:E); last exact: ltey.
rewrite -(length_from_0 _ ltr01); apply: le_measure; rewrite ?inE; last by move=> x [].
- by apply: measurableI => //; exact: measurable_itv.
- exact: measurable_itv.
Qed.

Lemma unit_length_ge0 A : lebesgue_borel A -> 0 <= unit_length A.
Proof. by move=> mA; rewrite -lee_fin -unit_lengthE // measure_ge0. Qed.

Lemma unit_length_initial A (c : R) : 0 < c -> c <= 1 ->
  (forall x, 0 < x -> x <= 1 -> A x <-> x <= c) -> unit_length A = c.
Proof.
move=> c0 c1 initial; rewrite /unit_length (_ : _ `&` _ = `]0, c]%classic) ?length_from_0 //.
rewrite predeqE => x /=; rewrite !in_itv /=; split.
- by move=> [Ax /andP[x0 x1]]; rewrite x0; apply/initial.
- move=> /andP[x0 xc]; have x1 := le_trans xc c1.
  by rewrite x0 x1; split=> //; apply/initial.
Qed.

Lemma unit_length_additive (A : nat -> set R) :
  (forall n, lebesgue_borel (A n)) -> (forall i j x, A i x -> A j x -> i = j) ->
  forall e : R, 0 < e -> exists N, forall n, (N <= n)%N ->
  `|unit_length (fun x => exists i, A i x) - \sum_(0 <= i < n) unit_length (A i)| < e.
Proof.
move=> mA apart e e0.
have -> : (fun x => exists i, A i x) = \bigcup_i A i.
  by rewrite predeqE => x; split=> [[i ?]|[i _ ?]]; exists i.
have series : (fun n => \sum_(0 <= i < n) lebesgue_measure (A i `&` `]0%R, 1%R]%classic))%E -->
    lebesgue_measure (\bigcup_i (A i `&` `]0, 1]%classic)).
  apply: measure_sigma_additive => [i|i j _ _ [x [[Ai _] [Aj _]]]]; last exact: apart Ai Aj.
  by apply: measurableI; [exact: mA|exact: measurable_itv].
move: series; rewrite -setI_bigcupl unit_lengthE; last exact: bigcupT_measurable.
under eq_fun do rewrite (eq_bigr _ (fun i _ => unit_lengthE _ (mA i))) sumEFin.
move=> /fine_cvg /(@cvgrPdist_lt _ [pseudoMetricNormedZmodType R of R^o]) /(_ e e0) [N _ near].
by exists N => n /near.
Qed.

Lemma lebesgue_borel_generated (G : set R -> Prop) :
  (forall A, G A -> A = (fun _ => True) \/ exists c : R, forall x, A x <-> x <= c) ->
  forall A, Spaces.generated G A -> lebesgue_borel A.
Proof.
rewrite /lebesgue_borel => base A; elim=> {A} [A /base [->|[c below]]| |A _|A _ mA].
- exact: measurableT.
- rewrite (_ : A = `]-oo, c]%classic); first exact: measurable_itv.
  by rewrite predeqE => x /=; rewrite in_itv; exact: below.
- exact: measurableT.
- exact: measurableC.
- rewrite (_ : (fun x => _) = \bigcup_i A i); first exact: bigcupT_measurable.
  by rewrite predeqE => x; split=> [[i ?]|[i _ ?]]; exists i.
Qed.
End Lebesgue.

Import Rstruct.
Local Notation length := (unit_length real_realType).
Local Notation line := (Metric.points RealLine.real_line).

Lemma borel_lebesgue A : @Measurable.measurable line A -> lebesgue_borel real_realType A.
Proof.
move=> /RealLine.half_lines_generate; apply: (lebesgue_borel_generated real_realType).
by move=> B [->|[c ->]]; [left|right; exists c => x; split=> /RleP].
Qed.

Lemma length_nonneg A : @Measurable.measurable line A -> Rle R0 (length A).
Proof. by move=> /borel_lebesgue /unit_length_ge0 /RleP. Qed.

Lemma length_additive (A : nat -> R -> Prop) :
  (forall n, @Measurable.measurable line (A n)) -> Measure.disjoint A ->
  Un_cv (sum_f_R0 (fun n => length (A n))) (length (fun x => exists n, A n x)).
Proof.
move=> mA apart e /RltP e0.
have [N near] := unit_length_additive real_realType A (fun n => borel_lebesgue _ (mA n)) apart e e0.
exists N => n /ssrnat.leP /leqW /near /RltP; rewrite R_dist_sym.
suff -> : sum_f_R0 (fun n => length (A n)) n = \sum_(0 <= i < n.+1) length (A i) by [].
by elim: n => [|n IH]; [rewrite big_nat1|rewrite big_nat_recr //= IH].
Qed.

Lemma length_initial (A : R -> Prop) c : Rlt R0 c -> Rle c R1 ->
  (forall x, Rlt R0 x -> Rle x R1 -> A x <-> Rle x c) -> length A = c.
Proof.
move=> /RltP c0 /RleP c1 initial; apply: (unit_length_initial real_realType) => // x /RltP x0 /RleP x1.
by split=> [/(initial x x0 x1) /RleP|/RleP /(initial x x0 x1)].
Qed.

Theorem uniform_exists : { mu : Measure.probability line |
  forall (A : R -> Prop) c, Rlt 0 c -> Rle c 1 ->
  (forall x, Rlt 0 x -> Rle x 1 -> A x <-> Rle x c) ->
  Measure.mass (Measure.probability_measure _ mu) A = c }.
Proof.
have total : length (fun _ => True) = R1 by apply: (length_initial _ _ Rlt_0_1 (Rle_refl _)).
exists (Measure.Build_probability _ (Measure.Build_measure line _ length_nonneg length_additive) total).
exact: length_initial.
Qed.
