(** * Convergence from a stationary start is not enough

    From a uniform start, the chain x -> d x mod 1 tends to iid uniforms as d
    grows. But it is deterministic, so it never forgets its start. *)

From Mixbound Require Export UnitInterval Average PointMasses.
From Mixbound Require Uniform.

(** [x] modulo 1, in (0, 1]. *)
Definition wrap (x : R) : R := x + IZR (up (- x)).

Lemma wrap_unique x k : 0 < x + IZR k <= 1 -> wrap x = x + IZR k.
Proof. intros inside. unfold wrap. rewrite <- (tech_up (- x) k); lra. Qed.

Lemma wrap_range x : 0 < wrap x <= 1.
Proof. unfold wrap. generalize (archimed (- x)). lra. Qed.

Lemma times_measurable d : @measurable_map real_line real_line (fun x => wrap (INR d * x)).
Proof.
  apply (@measurable_map_real real_line). intros c. set (shifted a b (x : real_line) := INR d * x + IZR (Z.of_nat a - Z.of_nat b)).
  apply measurable_ext with (fun x => exists a b, (0 < shifted a b x /\ shifted a b x <= 1) /\ c < shifted a b x).
  - apply measurable_exists. intros a. apply measurable_exists. intros b.
    assert (measurable_fun (shifted a b)) by (apply measurable_continuous; unfold shifted; reg). auto.
  - intros x. unfold shifted. split; [now intros (a & b & ->%wrap_unique & above)|].
    set (k := up (- (INR d * x))). exists (Z.to_nat k), (Z.to_nat (- k)).
    replace (Z.of_nat _ - Z.of_nat _)%Z with k by lia. split; [apply wrap_range | assumption].
Qed.

Definition times_chain (d : nat) : kernel real_line real_line := deterministic _ (times_measurable d).

(** The mean of f0(X 0) * f1(X 1) * ..., given X 0 = x. *)
Fixpoint path_moment {X} (P : kernel X X) (fs : list (X -> R)) (x : X) : R :=
  match fs with [] => 1 | f :: later => f x * integral (P x) (path_moment P later) end.

Lemma path_moment_measurable {X} (P : kernel X X) fs :
  Forall bounded_measurable fs -> bounded_measurable (path_moment P fs).
Proof. induction 1; simpl; auto. Qed.

Lemma path_moment_bound {X : measurable_space} (fs : list (X -> R)) : Forall bounded_measurable fs ->
  exists b, 0 < b /\ forall P x, Rabs (path_moment P fs x) <= b.
Proof.
  induction 1 as [|f fs [_ [a Ha]] Hfs (b & b_pos & Hb)]; simpl; [exists 1; split; [lra | intros; piecewise]|].
  exists (Rmax a 1 * b). split; [generalize (Rmax_r a 1); nra|]. intros P x. rewrite Rabs_mult.
  apply Rmult_le_compat; auto using Rabs_pos; [piecewise using (Ha x)|].
  apply expectation_bound; [now apply path_moment_measurable | auto].
Qed.

(** Heine's theorem: on fine enough parts, a continuous function is nearly constant. *)
Lemma flat_on_parts (f : real_line -> R) e : continuous_fun f -> 0 < e ->
  eventually (fun d => forall k y y', (k < d)%nat -> 0 < y <= 1 -> 0 < y' <= 1 ->
    Rabs (f (into_part d k y) - f (into_part d k y')) <= e).
Proof.
  intros continuous He. destruct (Heine f _ (compact_P3 0 1)) with (eps := mkposreal e He) as [r near].
  { intros x _ e' He'. destruct (continuous x e' He') as (r & Hr & near). exists r. split; [assumption|].
    intros y [_ close]. simpl in *. unfold R_dist in *. rewrite Rabs_minus_sym in *. auto. }
  apply (eventually_mono _ _ (eventually_multiple_above 1 r (cond_pos r))). intros d fine k y y' less Hy Hy'.
  apply le_INR in less. rewrite S_INR in less. pose proof (pos_INR k).
  assert (scaled : forall z, into_part d k z * INR d = INR k + z) by (intros; unfold into_part; field; lra).
  pose proof (scaled y). pose proof (scaled y'). left. apply near; [split | split | apply Rabs_def1]; nra.
Qed.

Lemma uniform_law_exists : exists u, is_uniform u.
Proof.
  destruct Uniform.uniform_exists as [u length]. exists u. intros c.
  assert (capped : forall b, 0 < b -> u (fun x => x <= b) = Rmin b 1).
  { intros b b_pos. apply length; [piecewise using b_pos..|]. intros x low high. piecewise using high. }
  destruct (Rlt_le_dec 0 c) as [positive|negative]; [rewrite capped by assumption; piecewise using positive|].
  replace (Rmax 0 _) with 0 by piecewise using negative. apply Rle_antisym; [|apply mass_nonneg; auto].
  apply le_by_epsilon with 1. intros e He. apply Rle_trans with (u (fun x => x <= e)).
  - apply mass_mono; auto. intros x. lra.
  - rewrite capped by assumption. piecewise.
Qed.

Section Uniform.
Variables (u : probability real_line) (Hu : is_uniform u).

(** The next point is the position within a part, and the start is about that part. *)
Lemma integral_times d f g : (0 < d)%nat -> bounded_measurable f -> bounded_measurable g ->
  integral u (fun x => f x * integral (times_chain d x) g) = integral u (fun y => mean_of_parts d f y * g y).
Proof.
  intros d_pos Hf Hg. rewrite (uniform_self_similar u Hu d) by auto. apply (uniform_ext u Hu); [auto..|].
  intros y Hy. unfold mean_of_parts. rewrite Rmult_comm, <- sum_over_scale. apply sum_over_ext. intros k _.
  replace (integral _ g) with (g y); [ring|]. etransitivity; [|symmetry; now apply integral_dirac]. f_equal.
  apply lt_0_INR in d_pos. cbv beta. replace (INR d * into_part d k y) with (INR k + y) by (unfold into_part; field; lra).
  rewrite (wrap_unique _ (- Z.of_nat k)); rewrite opp_IZR, <- INR_IZR_INZ; simpl; lra.
Qed.

Lemma times_stationary d : (0 < d)%nat -> stationary u (times_chain d).
Proof.
  intros d_pos. apply stationary_by_integrals. intros g Hg.
  transitivity (integral u (fun x => 1 * integral (times_chain d x) g)); [apply integral_ext; intros; ring|].
  rewrite (integral_times d (fun _ => 1)) by auto. apply integral_ext. intros y. rewrite mean_of_parts_const by assumption. ring.
Qed.

Lemma times_decorrelates f e : bounded_continuous f -> 0 < e ->
  eventually (fun d => forall g b, measurable_fun g -> (forall x, Rabs (g x) <= b) ->
    Rabs (integral u (fun x => f x * integral (times_chain d x) g) - integral u f * integral u g) <= e * b).
Proof.
  intros Hf He. pose proof (bounded_continuous_measurable f Hf).
  apply (eventually_mono _ _ (eventually_and _ _ (eventually_above 0) (flat_on_parts f e (proj2 Hf) He))).
  intros d [d_pos%(INR_lt 0) flat] g b Hg bound. pose proof (bounded_measurable_by b g Hg bound).
  rewrite integral_times, <- integral_scale by assumption. apply (uniform_close u Hu); [auto..|]. intros y Hy.
  rewrite <- Rmult_minus_distr_r, Rabs_mult. apply Rmult_le_compat; auto using Rabs_pos.
  rewrite (uniform_self_similar u Hu d f), <- (expectation_const u (mean_of_parts d f y)) by assumption.
  apply (uniform_close u Hu); [auto..|]. intros y' Hy'.
  apply (mean_of_parts_close d f y (fun k => f (into_part d k y'))); auto.
Qed.

Theorem times_tends_to_iid fs : Forall bounded_continuous fs ->
  Un_cv (fun d => integral u (path_moment (times_chain d) fs)) (fold_right (fun f => Rmult (integral u f)) 1 fs).
Proof.
  induction 1 as [|f fs Hf Hfs IH]; cbn [fold_right].
  - apply limit_eventually_const. exists O. intros d _. apply expectation_const.
  - apply (Forall_impl _ bounded_continuous_measurable) in Hfs.
    destruct (path_moment_bound fs Hfs) as (b & b_pos & bound). intros e He.
    assert (small : 0 < e / 2 / b) by (apply Rdiv_lt_0_compat; lra).
    apply (eventually_mono _ _ (eventually_and _ _ (limit_scale (integral u f) _ _ IH (e / 2) ltac:(lra))
      (times_decorrelates f _ Hf small))).
    intros d [later first]. specialize (first _ b (proj1 (path_moment_measurable (times_chain d) fs Hfs)) (bound _)).
    replace (e / 2 / b * b) with (e / 2) in first by (field; lra). cbn [path_moment]. piecewise using later, first.
Qed.

Theorem times_never_mixes d n : (0 < d)%nat -> average_distance u (steps (times_chain d) n) u = 1/3.
Proof.
  intros d_pos. set (K n := steps (times_chain d) n). change (average_distance u (K n) u = 1/3).
  induction n as [|n IH]; unfold average_distance in *.
  - rewrite <- (uniform_mean_distance u Hu). apply integral_ext. intros x. apply KR_point_mass.
  - rewrite <- IH, <- (stationary_integral u _ (fun x => KR_distance (K n x) u) (times_stationary d d_pos))
      by auto using real_line_separable.
    apply integral_ext. intros x. etransitivity; [|symmetry; apply integral_dirac; auto using real_line_separable].
    apply KR_distance_ext. intros f Hf. unfold K. rewrite integral_steps_S by auto.
    apply (@integral_dirac real_line _ (fun y => integral (K n y) f)). auto.
Qed.
End Uniform.

Theorem stationary_start_not_enough : exists u, is_uniform u /\
  (forall d, (0 < d)%nat -> stationary u (times_chain d)) /\
  (forall fs, Forall bounded_continuous fs ->
     Un_cv (fun d => integral u (path_moment (times_chain d) fs)) (fold_right (fun f => Rmult (integral u f)) 1 fs)) /\
  (forall d n, (0 < d)%nat -> average_distance u (steps (times_chain d) n) u = 1/3).
Proof.
  destruct uniform_law_exists as [u Hu]. exists u.
  auto 6 using times_stationary, times_tends_to_iid, times_never_mixes.
Qed.
