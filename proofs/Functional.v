(** * Measures from linear functionals

    The easy way to build a measure is to say how it integrates. A functional
    that is linear and respects bounded limits is determined by its values on
    indicators, and if these are not negative they form a measure. *)

From Mixbound Require Export MonotoneClass.

Section Functional.
Context {X : measurable_space}.
Implicit Types (E F : (X -> R) -> R) (mu nu : measure X).

Record functional E : Prop := {
  functional_linear a f g : bounded_measurable f -> bounded_measurable g ->
    E (fun x => a * f x + g x) = a * E f + E g;
  functional_limit u f : converges_boundedly u f -> Un_cv (fun n => E (u n)) (E f) }.

Lemma functional_integral mu : functional (integral mu).
Proof. split; [apply integral_linear|apply integral_limit]. Qed.

Lemma functional_point x : functional (fun f => f x).
Proof. split; [reflexivity|]. intros u f converges. apply converges. Qed.

Lemma functional_zero : functional (fun _ => 0).
Proof. split; intros; [ring|apply limit_const]. Qed.

Lemma functional_scale c E : functional E -> functional (fun f => c * E f).
Proof.
  intros [linear limit]. split; intros; [rewrite linear by assumption; ring|].
  auto using limit_scale.
Qed.

Lemma functional_add E F : functional E -> functional F -> functional (fun f => E f + F f).
Proof.
  intros [linear limit] [linear' limit']. split; intros; [|auto using CV_plus].
  rewrite linear, linear' by assumption. ring.
Qed.

Lemma functional_sub E F : functional E -> functional F -> functional (fun f => E f - F f).
Proof.
  intros [linear limit] [linear' limit']. split; intros; [|auto using CV_minus].
  rewrite linear, linear' by assumption. ring.
Qed.

Lemma functional_weight g E :
  bounded_measurable g -> functional E -> functional (fun f => E (fun x => f x * g x)).
Proof.
  intros Hg [linear limit]. split.
  - intros a f h Hf Hh. rewrite <- linear by auto. f_equal. extensionality x. ring.
  - intros u f converges. now apply (limit (fun n x => u n x * g x)), converges_boundedly_mul.
Qed.

Lemma agreement_closed E F : functional E -> functional F -> closed_class (fun f => E f = F f).
Proof.
  intros [linear limit] [linear' limit']. split.
  - intros a f g Hf Hg same_f same_g. now rewrite linear, linear', same_f, same_g.
  - intros u f converges same. apply (UL_sequence (fun n => F (u n))); [|auto].
    now apply (limit_ext _ _ _ _ (limit u f converges)).
Qed.

Lemma functionals_agree E F : functional E -> functional F ->
  (forall A, measurable A -> E (indicator A) = F (indicator A)) ->
  forall f, bounded_measurable f -> E f = F f.
Proof. intros HE HF. now apply (bounded_measurable_induction (fun f => E f = F f)), agreement_closed. Qed.

Lemma integral_unique mu E : functional E ->
  (forall A, measurable A -> mu A = E (indicator A)) ->
  forall f, bounded_measurable f -> integral mu f = E f.
Proof.
  intros HE same. apply functionals_agree; [apply functional_integral|assumption|].
  intros A HA. rewrite integral_indicator; auto.
Qed.

Lemma same_measure_integral mu nu f :
  same_measure mu nu -> bounded_measurable f -> integral mu f = integral nu f.
Proof.
  intros same. apply integral_unique; [apply functional_integral|].
  intros A HA. rewrite integral_indicator; auto.
Qed.

Lemma same_measure_by_integrals mu nu :
  (forall f, bounded_measurable f -> integral mu f = integral nu f) -> same_measure mu nu.
Proof. intros same A HA. rewrite <- !integral_indicator; auto. Qed.

Lemma functional_additive (m : set X -> R) E : functional E ->
  (forall A, measurable A -> m A = E (indicator A)) ->
  forall A : nat -> set X, (forall n, measurable (A n)) -> disjoint A ->
  Un_cv (sum_f_R0 (fun n => m (A n))) (m (fun x => exists n, A n x)).
Proof.
  intros [linear limit] same A HA apart.
  set (first n x := exists i, (i < n)%nat /\ A i x).
  assert (Hfirst : forall n, measurable (first n)) by (intros n; apply measurable_exists; auto).
  apply (limit_ext _ _ _ _ (CV_shift' _ 1 _ (limit _ _ (indicator_union_limit A HA))));
    [|symmetry; now apply same, measurable_exists].
  intros n. rewrite Nat.add_1_r. fold (first (S n)).
  induction n as [|n IH]; simpl; rewrite same by auto.
  - do 2 f_equal. apply set_ext. split; [|now exists O; split; [lia|]].
    intros (i & Hi & inside). now replace O with i by lia.
  - rewrite <- IH, <- (Rmult_1_l (E (indicator (first (S n))))), <- linear by auto.
    f_equal. extensionality x. destruct (classic (A (S n) x)) as [inside|outside].
    + rewrite (indicator_out (first (S n))), !indicator_in; [ring|easy|exists (S n); auto|].
      intros (i & Hi & also). generalize (apart _ _ _ inside also). lia.
    + rewrite (indicator_out (A (S n))) by assumption.
      enough (first (S (S n)) x <-> first (S n) x) by (indicator_cases; ring).
      split; intros (i & Hi & inside); exists i; split; auto.
      assert (i <> S n) by congruence. lia.
Qed.
End Functional.

Lemma functional_comp {X Y : measurable_space} (phi : X -> Y) E :
  measurable_map phi -> functional E -> functional (fun f : Y -> R => E (fun x => f (phi x))).
Proof.
  intros Hphi [linear limit]. split.
  - intros a f g Hf Hg. apply linear; now apply bounded_measurable_comp.
  - intros u f (Hu & [b Hb] & converges). apply (limit (fun n x => u n (phi x))).
    repeat split; [auto using measurable_fun_comp|now exists b|auto].
Qed.

#[global] Hint Resolve functional_integral functional_point functional_zero functional_scale
  functional_add functional_sub : core.
