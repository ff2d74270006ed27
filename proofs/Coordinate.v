(** * The main theorem for one coordinate of a reversible chain

    One coordinate of a chain is not Markov, and its diffusion limit is known
    from a stationary start only. Reversibility bridges both gaps: it bounds
    the distance at step [n] by covariances at lag [2 n].

    The lag must be even, which [floor (speed * t)] need not be. So the limit
    is assumed along every sequence of steps [n d] with [n d / speed d -> t].
    Weak convergence to a process with continuous paths gives that. *)

From Mixbound Require Export MainTheorem Reversible.

(** The mean of [f (X 0) * g (X n)], for [X = phi (Z)] and [Z] started from [w]. *)
Definition two_time {Z Y} (w : probability Z) (P : kernel Z Z) (phi : observable Z Y) n
  (f g : Y -> R) := pairing w (steps P n) (fun z => f (phi z)) (fun z => g (phi z)).

Definition centred {X} (pi : probability X) (g : X -> R) x := integral pi g - g x.

Lemma observed_mean_bound {Z Y} w P (phi : observable Z Y) (pi : probability Y) n g :
  reversible w P -> bounded_measurable g ->
  integral w (fun z => Rabs (integral (observed P phi n z) g - integral pi g))
  <= sqrt (two_time w P phi (2 * n) (centred pi g) (centred pi g)).
Proof.
  intros balance Hg. unfold two_time, centred.
  eapply Rle_trans; [right|apply reversible_mean_bound; auto]. apply integral_ext. intros z.
  rewrite integral_observed, integral_sub, expectation_const by auto. apply Rabs_minus_sym.
Qed.

Lemma limit_root_abs u l : Un_cv u l -> Un_cv (fun n => sqrt (Rabs (u n))) (sqrt (Rabs l)).
Proof.
  intros limit. apply (continuity_seq sqrt); [apply continuity_pt_sqrt, Rabs_pos|now apply cv_cvabs].
Qed.

Lemma limit_floor speed t : cv_infty speed -> 0 <= t ->
  Un_cv (fun d => INR (floor (speed d * t)) / speed d) t.
Proof.
  intros fast Ht e He. apply (eventually_mono _ _ (fast (/ e))). intros d large.
  assert (0 < / e) by now apply Rinv_0_lt_compat. assert (e * / e = 1) by (field; lra).
  assert (range := floor_spec (speed d * t) ltac:(nra)).
  set (k := INR _) in *. assert (k / speed d * speed d = k) by (field; lra).
  assert (1 < e * speed d) by nra. apply Rabs_def1; apply Rmult_lt_reg_r with (speed d); lra.
Qed.

Section Coordinate.
Context {M : metric_space} (HM : separable M) (pi : probability M).

(** The test functions depend on [pi] and [e], and not on the chain. *)
Theorem covariance_bound e : 0 < e -> exists G, (forall g, In g G -> Lip11 rho g) /\
  forall Z (w : probability Z) P (phi : observable Z M) n, reversible w P ->
  average_distance w (observed P phi n) pi
  <= sum_over G (fun g => sqrt (two_time w P phi (2 * n) (centred pi g) (centred pi g))) + e.
Proof.
  intros He. destruct (finitely_many_tests HM pi e He) as (G & HG & bound).
  exists G. split; [assumption|]. intros Z w P phi n balance.
  set (gap g z := Rabs (integral (observed P phi n z) g - integral pi g)).
  assert (Hgap : forall g, In g G -> bounded_measurable (gap g)) by (unfold gap; auto 6).
  assert (Hsum := bounded_measurable_sum G gap Hgap).
  apply Rle_trans with (integral w (fun z => sum_over G (fun g => gap g z) + e)).
  - apply integral_mono; auto. intros z. apply bound.
  - rewrite integral_add, expectation_const, integral_sum by auto.
    apply Rplus_le_compat_r, sum_over_mono. intros g member. apply observed_mean_bound; auto.
Qed.

Lemma ergodic_decorrelates U g : ergodic pi U -> Lip11 rho g ->
  Un_cv (fun k => pairing pi (U (INR k)) (centred pi g) (centred pi g)) 0.
Proof.
  intros HU Hg. assert (Hc : bounded_continuous (centred pi g))
    by now apply bounded_continuous_reflect, Lip11_bounded_continuous.
  assert (Hc' := bounded_continuous_measurable _ Hc).
  assert (converges : converges_boundedly (fun k x => integral (U (INR k) x) (centred pi g)) (fun _ => 0)).
  { repeat split; [auto| |].
    - destruct Hc' as [Hm [b Hb]]. exists b. auto using expectation_bound.
    - intros x. apply (limit_ext _ _ _ _ (HU x _ Hc)); [easy|].
      unfold centred. rewrite integral_sub, expectation_const by auto. now apply Rminus_diag_eq. }
  apply (limit_ext _ _ _ _ (integral_limit pi _ _ (converges_boundedly_mul _ _ _ converges Hc'))).
  - intros k. apply integral_ext. intros x. ring.
  - rewrite integral_scale by assumption. ring.
Qed.

Context {Z : nat -> measurable_space} (w : forall d, probability (Z d))
  (P : forall d, kernel (Z d) (Z d)) (phi : forall d, observable (Z d) M) (speed : nat -> R).

(** In stationarity, the law at two times of the sped-up coordinate tends to that of [U]. *)
Definition stationary_limit (U : R -> kernel M M) :=
  forall t n, 0 < t -> Un_cv (fun d => INR (n d) / speed d) t ->
  forall f g, bounded_continuous f -> bounded_continuous g ->
  Un_cv (fun d => two_time (w d) (P d) (phi d) (n d) f g) (pairing pi (U t) f g).

Theorem coordinate_convergence U :
  eventually (fun d => reversible (w d) (P d)) -> cv_infty speed ->
  stationary_limit U -> ergodic pi U ->
  forall e, 0 < e -> exists D T, 0 < T /\ forall d t, (d >= D)%nat -> t >= T ->
  average_distance (w d) (observed (P d) (phi d) (floor (speed d * t))) pi < e.
Proof.
  intros balanced fast limit HU e He.
  destruct (covariance_bound (e / 3)) as (G & HG & bound); [lra|].
  (* A time [2 T] at which the limit's covariances are small. *)
  set (size (cov : (M -> R) -> (M -> R) -> R) :=
    sum_over G (fun g => sqrt (Rabs (cov (centred pi g) (centred pi g))))).
  assert (decays : Un_cv (fun k => size (pairing pi (U (INR k)))) 0).
  { apply limit_sum_over_zero. intros g member. rewrite <- sqrt_0, <- Rabs_R0.
    apply limit_root_abs, ergodic_decorrelates; auto. }
  destruct (decays (e / 3)) as [k small]; [lra|]. specialize (small (S k) ltac:(lia)).
  assert (Hk : 0 < INR (S k)) by (apply lt_0_INR; lia). set (T := INR (S k) / 2).
  assert (HT : 0 < T) by (unfold T; lra).
  (* The chains' covariances at that time tend to the limit's. *)
  set (n d := floor (speed d * T)).
  assert (follows : Un_cv (fun d => size (two_time (w d) (P d) (phi d) (2 * n d)))
                          (size (pairing pi (U (INR (S k)))))).
  { apply limit_sum_over. intros g member. apply limit_root_abs.
    assert (Hc := bounded_continuous_reflect (integral pi g) g (Lip11_bounded_continuous g (HG g member))).
    apply (limit _ (fun d => 2 * n d)%nat Hk); [|exact Hc|exact Hc].
    apply (limit_ext _ _ _ _ (limit_scale 2 _ _ (limit_floor speed T fast ltac:(lra)))); [|unfold T; lra].
    intros d. rewrite mult_INR. unfold n. simpl (INR 2). lra. }
  destruct (eventually_and _ _ (follows (e / 3) ltac:(lra))
    (eventually_and _ _ (fast 0) balanced)) as [D close].
  exists D, T. split; [assumption|]. intros d t Hd Ht. destruct (close d Hd) as (near & positive & balance).
  (* Later steps are no worse. *)
  apply Rle_lt_trans with (size (two_time (w d) (P d) (phi d) (2 * n d)) + e / 3);
    [|piecewise using small, near].
  eapply Rle_trans; [apply (state_monotone HM) with (m := n d)|eapply Rle_trans; [now apply bound|]].
  - now apply reversible_stationary.
  - apply floor_mono. nra.
  - apply Rplus_le_compat_r, sum_over_mono. intros g _. apply sqrt_le_1_alt, Rle_abs.
Qed.
End Coordinate.
