(** * Finite measures, probability measures and signed measures *)

From Mixbound Require Export Spaces.

Definition disjoint {X} (A : nat -> set X) := forall i j x, A i x -> A j x -> i = j.

(** A finite measure. Its values on sets that are not measurable play no part. *)
Record measure (X : measurable_space) := {
  mass :> set X -> R;
  mass_nonneg A : measurable A -> 0 <= mass A;
  mass_additive (A : nat -> set X) : (forall n, measurable (A n)) -> disjoint A ->
    Un_cv (sum_f_R0 (fun n => mass (A n))) (mass (fun x => exists n, A n x)) }.
Arguments mass {X}.
Arguments mass_nonneg {X}.
Arguments mass_additive {X}.

Notation total mu := (mass mu (fun _ => True)).

Record probability (X : measurable_space) := {
  probability_measure :> measure X;
  probability_total : total probability_measure = 1 }.
Arguments probability_total {X}.

(** A finite signed measure is a difference of two finite measures (Jordan). *)
Record signed_measure (X : measurable_space) :=
  difference { positive_part : measure X; negative_part : measure X }.
Arguments difference {X}.
Arguments positive_part {X}.
Arguments negative_part {X}.

Definition signed_mass {X} (s : signed_measure X) (A : set X) :=
  positive_part s A - negative_part s A.

Definition same_measure {X} (mu nu : measure X) := forall A, measurable A -> mu A = nu A.

Section Additivity.
Context {X : measurable_space} (mu : measure X).
Implicit Types A B : set X.

Lemma mass_ext A B : (forall x, A x <-> B x) -> mu A = mu B.
Proof. intros same. now rewrite (set_ext _ _ same). Qed.

Lemma mass_empty A : (forall x, ~ A x) -> mu A = 0.
Proof.
  intros empty.
  assert (HA : measurable A).
  { apply (measurable_ext (fun _ => False)); [auto|firstorder]. }
  assert (series := mass_additive mu (fun _ => A) (fun _ => HA) ltac:(firstorder)).
  destruct (mass_nonneg mu A HA) as [positive|]; [|auto].
  destruct (series (mu A / 2)) as [N near]; [lra|].
  generalize (near N (le_n _)), (near (S N) ltac:(lia)). simpl. piecewise.
Qed.

Lemma mass_split A B : measurable A -> measurable B ->
  mu B = mu (fun x => B x /\ A x) + mu (fun x => B x /\ ~ A x).
Proof.
  intros HA HB.
  set (part n := match n with
    | O => fun x => B x /\ A x | 1%nat => fun x => B x /\ ~ A x | _ => fun _ => False end).
  apply UL_sequence with (sum_f_R0 (fun n => mu (part n))).
  - rewrite (mass_ext B (fun x => exists n, part n x)).
    + apply mass_additive.
      * intros [|[|n]]; simpl; auto.
      * intros [|[|i]] [|[|j]] x; simpl; tauto.
    + intros x. split; [|intros [[|[|n]] inside]; simpl in inside; tauto].
      destruct (classic (A x)); [now exists O|now exists 1%nat].
  - apply limit_eventually_const. exists 1%nat. induction 1 as [|[|n] Hn IH]; [easy|lia|].
    rewrite tech5, IH, (mass_empty (part (S (S n)))); [ring|auto].
Qed.

Lemma mass_mono A B : measurable A -> measurable B -> (forall x, A x -> B x) -> mu A <= mu B.
Proof.
  intros HA HB subset. rewrite (mass_split A B HA HB).
  rewrite (mass_ext (fun x => B x /\ A x) A) by firstorder.
  assert (0 <= mu (fun x => B x /\ ~ A x)) by (apply mass_nonneg; auto). lra.
Qed.

(** Continuity from above: the first set is the disjoint union of the layers
    between consecutive sets. *)
Lemma mass_vanishing (A : nat -> set X) :
  (forall n, measurable (A n)) -> (forall m n x, (m <= n)%nat -> A n x -> A m x) ->
  (forall x, exists n, ~ A n x) -> Un_cv (fun n => mu (A (S n))) 0.
Proof.
  intros HA decreasing leaves. set (layer n x := A n x /\ ~ A (S n) x).
  assert (step : forall n, mu (A n) = mu (A (S n)) + mu (layer n)).
  { intros n. rewrite (mass_split (A (S n)) (A n)) by auto. f_equal.
    apply mass_ext. split; [tauto|]. split; eauto. }
  assert (series : Un_cv (sum_f_R0 (fun n => mu (layer n))) (mu (A O))).
  { rewrite (mass_ext (A O) (fun x => exists n, layer n x)).
    - apply mass_additive; unfold layer; [auto|]. intros i j x [in_i out_i] [in_j out_j].
      destruct (Nat.lt_total i j) as [less|[equal|less]]; [|assumption|]; exfalso; eauto.
    - intros x. split; [|intros [n [inside _]]; apply (decreasing O n); [lia|assumption]].
      intros first. destruct (leaves x) as [n outside]. induction n as [|n IH]; [tauto|].
      destruct (classic (A n x)); [now exists n|auto]. }
  apply (limit_ext _ _ _ _ (CV_minus _ _ _ _ (limit_const (mu (A O))) series)); [|ring].
  induction n as [|n IH]; simpl; [rewrite (step O)|rewrite (step (S n)) in IH]; lra.
Qed.
End Additivity.
