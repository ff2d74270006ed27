(** * From indicators to all bounded measurable functions

    A class of functions that is closed under linear combinations and bounded
    limits contains every bounded measurable function, once it contains the
    indicators of a generating family that is closed under intersection. *)

From Mixbound Require Export Integral.

Section MonotoneClass.
Context {X : measurable_space}.
Implicit Types (f g : X -> R) (P : (X -> R) -> Prop).

Record closed_class P : Prop := {
  closed_linear a f g : bounded_measurable f -> bounded_measurable g ->
    P f -> P g -> P (fun x => a * f x + g x);
  closed_limit u f : converges_boundedly u f -> (forall n, P (u n)) -> P f }.

Lemma class_ext P f g : P f -> (forall x, f x = g x) -> P g.
Proof. intros Pf same. now rewrite <- (functional_extensionality _ _ same). Qed.

Lemma class_simple P : closed_class P -> (forall A, measurable A -> P (indicator A)) ->
  forall s, simple s -> bounded_measurable (simple_value s) /\ P (simple_value s).
Proof.
  intros closed indicators s. unfold simple_value. induction 1 as [|term s HA _ [Hs Ps]]; simpl.
  - split; [auto|]. apply (class_ext P (indicator (fun _ => False))); [auto|].
    intros x. now apply indicator_out.
  - split; [auto|]. apply (closed_linear P closed); auto.
Qed.

Theorem bounded_measurable_induction P :
  closed_class P -> (forall A, measurable A -> P (indicator A)) ->
  forall f, bounded_measurable f -> P f.
Proof.
  intros closed indicators f Hf.
  destruct (choice _ (fun n => simple_approximation f _ Hf (inverse_pos n))) as [s Hs].
  assert (terms := fun n => class_simple P closed indicators _ (proj1 (Hs n))).
  apply (closed_limit P closed (fun n => simple_value (s n))); [repeat split|apply terms].
  - intros n. apply terms.
  - destruct Hf as [_ [b Hb]]. exists (b + 1). intros n x.
    assert (small : / (INR n + 1) <= 1).
    { rewrite <- Rinv_1 at 2. apply Rinv_le_contravar; generalize (pos_INR n); lra. }
    piecewise using (proj2 (Hs n) x), (Hb x), small.
  - intros x. apply (limit_dominated _ _ _ limit_inverse). exists O. intros n _.
    piecewise using (proj2 (Hs n) x).
Qed.

Lemma converges_boundedly_mul u f g : converges_boundedly u f -> bounded_measurable g ->
  converges_boundedly (fun n x => u n x * g x) (fun x => f x * g x).
Proof.
  intros (Hu & [b Hb] & limit) [Hg [c Hc]]. repeat split; [auto| |].
  - exists (b * c). intros n x. rewrite Rabs_mult. apply Rmult_le_compat; auto using Rabs_pos.
  - intros x. apply CV_mult; [apply limit|apply limit_const].
Qed.

Variable G : set X -> Prop.
Hypothesis G_generates : forall A, measurable A <-> generated G A.
Hypothesis G_full : G (fun _ => True).
Hypothesis G_and : forall A B, G A -> G B -> G (fun x => A x /\ B x).

(** The smallest closed class that contains the indicators of [G]. *)
Inductive spanned : (X -> R) -> Prop :=
| spanned_base A : G A -> spanned (indicator A)
| spanned_linear a f g : spanned f -> spanned g -> spanned (fun x => a * f x + g x)
| spanned_limit u f : converges_boundedly u f -> (forall n, spanned (u n)) -> spanned f.

Lemma spanned_bounded_measurable f : spanned f -> bounded_measurable f.
Proof.
  induction 1; [|auto|eauto using bounded_measurable_limit].
  now apply bounded_measurable_indicator, G_generates, generated_base.
Qed.

Lemma spanned_mul_from_base g : bounded_measurable g ->
  (forall A, G A -> spanned (fun x => indicator A x * g x)) ->
  forall f, spanned f -> spanned (fun x => f x * g x).
Proof.
  intros Hg base f. induction 1 as [|a f h _ IHf _ IHh|u f converges _ IH]; [auto| |].
  - apply (class_ext spanned _ _ (spanned_linear a _ _ IHf IHh)). intros x. ring.
  - exact (spanned_limit _ _ (converges_boundedly_mul u f g converges Hg) IH).
Qed.

Lemma spanned_mul f g : spanned f -> spanned g -> spanned (fun x => f x * g x).
Proof.
  intros Hf Hg. apply spanned_mul_from_base; auto using spanned_bounded_measurable.
  intros A HA. apply (class_ext spanned (fun x => g x * indicator A x)); [|intros x; ring].
  apply spanned_mul_from_base; auto using spanned_bounded_measurable, spanned_base.
  intros B HB. apply (class_ext spanned _ _ (spanned_base _ (G_and A B HA HB))).
  intros x. indicator_cases; ring.
Qed.

Lemma spanned_not A : spanned (indicator A) -> spanned (indicator (fun x => ~ A x)).
Proof.
  intros HA. apply (class_ext spanned _ _ (spanned_linear (-1) _ _ HA (spanned_base _ G_full))).
  intros x. indicator_cases; ring.
Qed.

Lemma spanned_or A B :
  spanned (indicator A) -> spanned (indicator B) -> spanned (indicator (fun x => A x \/ B x)).
Proof.
  intros HA HB.
  apply (class_ext spanned _ _ (spanned_linear 1 _ _ HA (spanned_mul _ _ (spanned_not A HA) HB))).
  intros x. indicator_cases; ring.
Qed.

Lemma spanned_generated A : generated G A -> spanned (indicator A).
Proof.
  induction 1 as [| | |A HA IH]; auto using spanned_base, spanned_not.
  eapply spanned_limit; [apply indicator_union_limit; intros n; apply G_generates, HA|].
  induction n as [|n IHn].
  - rewrite (set_ext (fun x => exists i, (i < 0)%nat /\ A i x) (fun _ => ~ True));
      [auto using spanned_base, spanned_not|].
    split; [intros (i & Hi & _); lia|tauto].
  - rewrite (set_ext _ (fun x => (exists i, (i < n)%nat /\ A i x) \/ A n x));
      [now apply spanned_or|].
    split; [|intros [(i & Hi & inside)|inside]; eauto].
    intros (i & Hi & inside). destruct (Nat.eq_dec i n) as [->|]; [auto|].
    left. exists i. split; [lia|assumption].
Qed.

Theorem monotone_class P : closed_class P -> (forall A, G A -> P (indicator A)) ->
  forall f, bounded_measurable f -> P f.
Proof.
  intros closed base. apply bounded_measurable_induction; [assumption|].
  intros A HA. apply G_generates, spanned_generated in HA.
  induction HA; [auto| |eapply closed_limit; eassumption].
  apply closed_linear; auto using spanned_bounded_measurable.
Qed.
End MonotoneClass.

Lemma product_induction {X Y} (P : (product X Y -> R) -> Prop) : closed_class P ->
  (forall A B, measurable A -> measurable B ->
     P (fun p => indicator A (fst p) * indicator B (snd p))) ->
  forall f, bounded_measurable f -> P f.
Proof.
  intros closed base. apply (@monotone_class (product X Y) rectangle); [easy| | |assumption|].
  - exists (fun _ => True), (fun _ => True). repeat split; auto. apply set_ext. tauto.
  - intros ? ? (A & B & HA & HB & ->) (A' & B' & HA' & HB' & ->).
    exists (fun x => A x /\ A' x), (fun y => B y /\ B' y). repeat split; auto.
    apply set_ext. tauto.
  - intros ? (A & B & HA & HB & ->). apply (class_ext P _ _ (base A B HA HB)).
    intros p. indicator_cases; ring.
Qed.
