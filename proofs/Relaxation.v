(** * Chains whose coordinate forgets its start at a geometric rate

    The simplest is the process that waits an exponential time and is then
    drawn afresh from [pi]. Such chains can be solved exactly, and they serve
    as examples for every theorem about processes. *)

From Mixbound Require Export Product Coordinate.

(** [nu] is [a] times the point mass at [x] plus [1 - a] times [pi]. *)
Definition relaxed {X} (pi nu : probability X) (x : X) (a : R) :=
  forall f, bounded_measurable f -> integral nu f = a * f x + (1 - a) * integral pi f.

Lemma relaxed_distance {M : metric_space} (pi nu : probability M) x a :
  relaxed pi nu x a -> KR_distance nu pi = Rabs a * KR_distance (dirac x) pi.
Proof.
  intros Hnu. assert (scaled : forall f, Lip11 rho f ->
    Rabs (integral nu f - integral pi f) = Rabs a * Rabs (integral (dirac x) f - integral pi f)).
  { intros f Hf. rewrite <- Rabs_mult, Hnu, integral_dirac by auto. f_equal. ring. }
  apply Rle_antisym.
  - apply KR_distance_least. intros f Hf. rewrite scaled by assumption.
    auto using Rmult_le_compat_l, Rabs_pos, KR_distance_upper.
  - destruct (Rabs_pos a) as [positive|<-]; [|rewrite Rmult_0_l; apply KR_nonneg].
    set (k := KR_distance nu pi). assert (Rabs a * (k / Rabs a) = k) by (field; lra).
    enough (KR_distance (dirac x) pi <= k / Rabs a) by nra. apply KR_distance_least. intros f Hf.
    generalize (KR_distance_upper nu pi f Hf). rewrite scaled by assumption. fold k. nra.
Qed.

Lemma relaxed_limit {M : metric_space} (pi nu : probability M) (mu : nat -> probability M) x a b :
  (forall n, relaxed pi (mu n) x (a n)) -> relaxed pi nu x b -> Un_cv a b -> converges_weakly mu nu.
Proof.
  intros Hmu Hnu limit f Hf. apply bounded_continuous_measurable in Hf.
  apply (limit_ext _ _ _ _ (CV_plus _ _ _ _ (limit_scale (f x - integral pi f) _ _ limit)
    (limit_const (integral pi f)))); [intros n; rewrite Hmu|rewrite Hnu]; auto; ring.
Qed.

(** [(1 - c / s)^n] tends to [exp (- c t)] if [n / s] tends to [t]. *)
Lemma compound_limit c speed n t : 0 < c -> cv_infty speed ->
  Un_cv (fun d => INR (n d) / speed d) t -> Un_cv (fun d => (1 - c / speed d) ^ n d) (exp (- c * t)).
Proof.
  intros Hc fast limit. set (slope d := ln (1 - c / speed d) / (- (c / speed d))).
  assert (small : forall e, 0 < e -> eventually (fun d => 0 < speed d /\ 0 < c / speed d < e)).
  { intros e He. apply (eventually_mono _ _ (fast (c / e))). intros d large.
    assert (0 < c / e) by now apply Rdiv_lt_0_compat. assert (c / e * e = c) by (field; lra).
    assert (c / speed d * speed d = c) by (field; lra). nra. }
  assert (slopes : Un_cv slope 1).
  { intros e He. destruct (derivable_pt_lim_ln 1 Rlt_0_1 e He) as [r near].
    apply (eventually_mono _ _ (small r (cond_pos r))). intros d [_ range].
    generalize (near (- (c / speed d)) ltac:(lra) ltac:(piecewise using range)).
    now rewrite ln_1, Rminus_0_r, Rinv_1. }
  assert (exponent := limit_scale (- c) _ _ (CV_mult _ _ _ _ limit slopes)). rewrite Rmult_1_r in exponent.
  intros e He. apply (eventually_mono _ _ (eventually_and _ _ (small 1 Rlt_0_1)
    (continuity_seq exp _ _ (derivable_continuous _ derivable_exp _) exponent e He))).
  intros d [range close]. rewrite <- Rpower_pow by lra. unfold Rpower.
  replace (INR (n d) * _) with (- c * (INR (n d) / speed d * slope d)); [assumption|].
  unfold slope. field. lra.
Qed.

Section Refresh.
Context {X : measurable_space} (pi : probability X).

Lemma clamp_range a : 0 <= Rmax 0 (Rmin 1 a) <= 1.
Proof. piecewise. Qed.

(** Stay with probability [a], and otherwise draw afresh from [pi]. *)
Definition refresh (a : R) : kernel X X :=
  mixture _ (measurable_fun_const _) (fun _ => clamp_range a)
    (deterministic _ measurable_map_id) (constant_kernel X pi).

Lemma refresh_relaxed a x : 0 <= a <= 1 -> relaxed pi (refresh a x) x a.
Proof.
  intros range f Hf. unfold refresh. rewrite integral_mixture by assumption.
  cbn [transition deterministic constant_kernel]. rewrite integral_dirac by assumption.
  now replace (Rmax 0 (Rmin 1 a)) with a by (piecewise using range).
Qed.

Lemma integral_refresh (mu : probability X) a f : 0 <= a <= 1 -> bounded_measurable f ->
  integral mu (fun x => integral (refresh a x) f) = a * integral mu f + (1 - a) * integral pi f.
Proof.
  intros range Hf. rewrite (integral_ext mu _ _ (fun x => refresh_relaxed a x range f Hf)).
  now rewrite integral_linear, expectation_const by auto.
Qed.

Lemma refresh_stationary a : 0 <= a <= 1 -> stationary pi (refresh a).
Proof.
  intros range. apply stationary_by_integrals. intros f Hf. rewrite integral_refresh by assumption. ring.
Qed.

(** The process that is refreshed at the given rate. *)
Definition refreshing (rate t : R) := refresh (exp (- rate * t)).

Lemma survival_range rate t : 0 < rate -> 0 <= t -> 0 <= exp (- rate * t) <= 1.
Proof.
  intros Hrate [Ht|<-]; [|rewrite Rmult_0_r, exp_0; lra].
  rewrite <- exp_0. split; left; [apply exp_pos|apply exp_increasing; nra].
Qed.

Lemma refreshing_relaxed rate t x : 0 < rate -> 0 <= t ->
  relaxed pi (refreshing rate t x) x (exp (- rate * t)).
Proof. intros Hrate Ht. now apply refresh_relaxed, survival_range. Qed.

Lemma refreshing_semigroup rate : 0 < rate -> semigroup pi (refreshing rate).
Proof.
  intros Hrate. split; [intros t Ht; now apply refresh_stationary, survival_range|].
  intros s t x Hs Ht. apply same_measure_by_integrals. intros f Hf.
  rewrite integral_compose by assumption. unfold refreshing at 3.
  rewrite integral_refresh by auto using survival_range.
  rewrite (refreshing_relaxed rate (s + t) x), (refreshing_relaxed rate s x) by (assumption || lra).
  rewrite (Rmult_plus_distr_l _ s t), exp_plus. ring.
Qed.
End Refresh.

Lemma refreshing_ergodic {M : metric_space} (pi : probability M) rate :
  0 < rate -> ergodic pi (refreshing pi rate).
Proof.
  intros Hrate x. apply (relaxed_limit pi _ _ x (fun n => exp (- rate * INR n)) 0).
  - intros n. apply refreshing_relaxed; auto using pos_INR.
  - intros f _. ring.
  - intros e He. apply (eventually_mono _ _ (eventually_multiple_above (- ln e) rate Hrate)).
    intros n large. generalize (exp_increasing (- rate * INR n) (ln e) ltac:(lra)).
    rewrite exp_ln by assumption. piecewise using (exp_pos (- rate * INR n)).
Qed.

Section Geometric.
Context {Z X : measurable_space} (pi : probability X) (P : kernel Z Z) (phi : observable Z X) (a : R).
Hypothesis one_step : forall z f, bounded_measurable f ->
  integral (P z) (fun y => f (phi y)) = a * f (phi z) + (1 - a) * integral pi f.

Lemma geometric_steps n f : bounded_measurable f -> forall z,
  integral (steps P n z) (fun y => f (phi y)) = a ^ n * f (phi z) + (1 - a ^ n) * integral pi f.
Proof.
  intros Hf. induction n as [|n IH]; intros z; [rewrite integral_steps_0 by auto; simpl; ring|].
  rewrite integral_steps_S, (integral_ext _ _ _ IH), integral_linear, expectation_const, one_step by auto.
  simpl. ring.
Qed.

Lemma geometric_relaxed n z : relaxed pi (observed P phi n z) (phi z) (a ^ n).
Proof. intros f Hf. rewrite integral_observed by assumption. now apply geometric_steps. Qed.
End Geometric.
