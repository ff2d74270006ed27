(** * Densities

    A density need not be bounded. So [nu = p mu] is put as: [nu] integrates
    [f] as [mu] integrates [f p], whenever both are bounded. *)

From Mixbound Require Export Power.

Definition has_density {X} (nu mu : probability X) (p : X -> R) :=
  forall f g, bounded_measurable f -> bounded_measurable g -> (forall x, g x = f x * p x) ->
  integral nu f = integral mu g.

Section Cutoff.
Context {X : measurable_space} (size : X -> R) (Hsize : measurable_fun size).

Definition cutoff (n : nat) : X -> R := indicator (fun x => size x <= INR n).

Lemma cutoff_measurable n : bounded_measurable (cutoff n).
Proof. unfold cutoff. auto. Qed.

Lemma cutoff_bounds n p : measurable_fun p -> (forall x, 0 <= p x <= size x) ->
  bounded_measurable (fun x => cutoff n x * p x).
Proof.
  intros Hp range. apply (bounded_measurable_by (INR n)); [auto using cutoff_measurable|].
  intros x. unfold cutoff, indicator. destruct excluded_middle_informative as [small|].
  - piecewise using small, (range x).
  - piecewise using (pos_INR n).
Qed.

Lemma cutoff_limit (mu : measure X) f : bounded_measurable f ->
  Un_cv (fun n => integral mu (fun x => cutoff n x * f x)) (integral mu f).
Proof.
  intros Hf. rewrite (integral_ext mu f (fun x => 1 * f x)) by (intros x; ring).
  apply integral_limit, converges_boundedly_mul; [repeat split|assumption].
  - apply cutoff_measurable.
  - exists 1. intros n x. unfold cutoff. indicator_cases; piecewise.
  - intros x. apply limit_eventually_const, (eventually_mono _ _ (eventually_above (size x))).
    intros n large. apply indicator_in. lra.
Qed.

Lemma equal_by_cutoff (nu mu : measure X) f g : bounded_measurable f -> bounded_measurable g ->
  (forall n, integral nu (fun x => cutoff n x * f x) = integral mu (fun x => cutoff n x * g x)) ->
  integral nu f = integral mu g.
Proof.
  intros Hf Hg same. apply (UL_sequence _ _ _ (cutoff_limit nu f Hf)).
  now apply (limit_ext _ _ _ _ (cutoff_limit mu g Hg)).
Qed.
End Cutoff.

Lemma independent_density {X Y} (nu mu : probability X) (nu' mu' : probability Y) p q :
  measurable_fun q -> (forall y, 0 <= q y) -> has_density nu mu p -> has_density nu' mu' q ->
  has_density (independent nu nu') (independent mu mu') (fun z => p (fst z) * q (snd z)).
Proof.
  intros Hq nonneg first_density second_density F G HF HG weighted.
  set (size (z : product X Y) := q (snd z)).
  assert (Hsize : measurable_fun size) by exact (measurable_fun_comp q _ Hq measurable_snd).
  apply (equal_by_cutoff size Hsize); [assumption..|]. intros n.
  assert (Hcut := cutoff_measurable size Hsize n).
  set (H z := cutoff size n z * size z * F z).
  assert (HH : bounded_measurable H).
  { apply bounded_measurable_mul; [|assumption]. apply cutoff_bounds; auto.
    intros z. split; [apply nonneg|lra]. }
  assert (HcF := bounded_measurable_mul _ _ Hcut HF). assert (HcG := bounded_measurable_mul _ _ Hcut HG).
  rewrite !integral_independent by assumption.
  transitivity (integral nu (fun x => integral mu' (fun y => H (x, y)))).
  - apply integral_ext. intros x.
    apply second_density; [exact (slice_measurable _ x HcF)|exact (slice_measurable _ x HH)|].
    intros y. unfold H, size. simpl. ring.
  - apply first_density; [exact (partial_measurable _ _ HH)|exact (partial_measurable _ _ HcG)|].
    intros x. rewrite Rmult_comm, <- integral_scale by exact (slice_measurable _ x HH).
    apply integral_ext. intros y. rewrite weighted. unfold H, size. simpl. ring.
Qed.

Theorem coordinatewise_density {X} (pi : probability X) (K : kernel X X) k :
  measurable_fun2 k -> (forall x y, 0 < k x y) -> (forall x, has_density (K x) pi (k x)) ->
  forall d z, has_density (coordinatewise K d z) (iid pi d) (product_over k d z).
Proof.
  intros Hk positive density. induction d as [|d IH]; intros z.
  - intros f g _ _ weighted. apply integral_ext. intros y. rewrite weighted. simpl. ring.
  - apply (independent_density (K (fst z)) pi (coordinatewise K d (snd z)) (iid pi d)
      (k (fst z)) (product_over k d (snd z))); auto using Rlt_le, product_over_pos.
    apply (product_over_measurable k d Hk _ (fun _ => snd z) (fun y => y)); auto.
Qed.
