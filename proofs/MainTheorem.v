(** * The main theorem

    Choose a time at which the limit is close to stationarity. By bounded
    convergence the processes are close too at that time, for large [d], and
    by monotonicity they stay so. *)

From Mixbound Require Export Average WeakConvergence.

Section Main.
Context {M : metric_space} (HM : separable M) (pi : probability M).

(** The process [U] converges to [pi] from each start, at least along whole times. *)
Definition ergodic (U : R -> kernel M M) := forall x, converges_weakly (fun n => U (INR n) x) pi.

Lemma average_distance_limit (K : nat -> kernel M M) (L : kernel M M) :
  (forall x, converges_weakly (fun n => K n x) (L x)) ->
  Un_cv (fun n => average_distance pi (K n) pi) (average_distance pi L pi).
Proof.
  intros weak. apply integral_limit. repeat split; [auto| |].
  - exists 2. intros n x. piecewise using (KR_distance_range (K n x) pi).
  - intros x. apply (limit_dominated _ _ _ (weak_implies_KR _ _ HM (weak x))). exists O. intros n _.
    piecewise using (KR_distance_triangle (K n x) (L x) pi), (KR_distance_triangle (L x) (K n x) pi),
      (KR_distance_sym (L x) (K n x)).
Qed.

Lemma average_distance_stationary : average_distance pi (constant_kernel M pi) pi = 0.
Proof.
  unfold average_distance. simpl. rewrite expectation_const.
  apply Rle_antisym; [|apply KR_nonneg]. apply KR_distance_least. intros f _. piecewise.
Qed.

Theorem uniform_convergence (P : nat -> R -> kernel M M) (U : R -> kernel M M) :
  (forall d, markov pi (P d)) ->
  (forall t x, 0 <= t -> converges_weakly (fun d => P d t x) (U t x)) -> ergodic U ->
  forall e, 0 < e -> exists D T, 0 < T /\
  forall d t, (d >= D)%nat -> t >= T -> average_distance pi (P d t) pi < e.
Proof.
  intros HP limit HU e He.
  destruct (average_distance_limit _ (constant_kernel M pi) HU (e / 2)) as [N mixed]; [lra|].
  specialize (mixed (S N) ltac:(lia)). rewrite average_distance_stationary in mixed.
  assert (HT : 0 < INR (S N)) by (apply lt_0_INR; lia). set (T := INR (S N)) in *.
  destruct (average_distance_limit (fun d => P d T) (U T) (fun x => limit T x ltac:(lra)) (e / 2))
    as [D close]; [lra|].
  exists D, T. split; [assumption|]. intros d t Hd Ht.
  piecewise using mixed, (close d Hd), (markov_monotone HM pi (P d) T t (HP d) ltac:(lra)).
Qed.

Corollary uniform_convergence_semigroups (P : nat -> R -> kernel M M) (U : R -> kernel M M) :
  (forall d, semigroup pi (P d)) ->
  (forall t x, 0 <= t -> converges_weakly (fun d => P d t x) (U t x)) -> ergodic U ->
  forall e, 0 < e -> exists D T, 0 < T /\
  forall d t, (d >= D)%nat -> t >= T -> average_distance pi (P d t) pi < e.
Proof. intros HP. apply uniform_convergence. auto using semigroup_markov. Qed.

Corollary uniform_convergence_chains (P : nat -> kernel M M) (speed : nat -> R)
  (U : R -> kernel M M) :
  (forall d, stationary pi (P d)) -> (forall d, 0 <= speed d) ->
  (forall t x, 0 <= t -> converges_weakly (fun d => steps (P d) (floor (speed d * t)) x) (U t x)) ->
  ergodic U ->
  forall e, 0 < e -> exists D T, 0 < T /\ forall d t, (d >= D)%nat -> t >= T ->
  average_distance pi (steps (P d) (floor (speed d * t))) pi < e.
Proof.
  intros HP Hspeed. apply (uniform_convergence (fun d t => steps (P d) (floor (speed d * t)))).
  auto using sped_up_markov.
Qed.
End Main.
