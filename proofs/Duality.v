(** * Kantorovich-Rubinstein duality on separable spaces

    Every coupling costs at least KR. For the converse, cut the space into
    finitely many small cells. Farkas' lemma gives a plan that moves mass between
    cells at a cost close to KR. Spreading each move over its two cells, by the
    conditional laws, turns the plan into a coupling. Completeness of the space
    is not needed, since the infimum is not claimed to be attained. *)

From Mixbound Require Export Cells Farkas Product.

Lemma functional_combination {X : measurable_space} {I} (l : list I) w (E : I -> (X -> R) -> R) :
  (forall i, functional (E i)) -> functional (fun f => sum_over l (fun i => w i * E i f)).
Proof. intros HE. induction l; simpl; auto. Qed.

Section Duality.
Context {M : metric_space} (mu nu : probability M).
Notation d := (truncate 2 (@rho M)).

(** A function that is t-Lipschitz for the truncated metric varies by at most
    2 t, so it is t times a member of Lip11, plus a constant. *)
Lemma rescale_to_Lip11 (x0 : M) t f : 0 <= t -> (forall x y, Rabs (f x - f y) <= t * d x y) ->
  exists g m, Lip11 rho g /\ f = fun x => t * g x + m.
Proof.
  intros [t_pos | <-] lipschitz.
  - assert (spread : forall x y, f x <= f y + t * 2).
    { intros x y. assert (t * d x y <= t * 2) as capped by (apply Rmult_le_compat_l, Rmin_r; lra).
      piecewise using (lipschitz x y), capped. }
    set (top := sup (fun r => exists x, r = f x)).
    assert (range : forall x, f x <= top <= f x + t * 2).
    { intros x. split; [apply sup_upper with (f x + t * 2) | apply sup_least; [exists (f x)|]];
        try (now exists x); now intros r [y ->]. }
    pose proof (Rinv_0_lt_compat t t_pos). pose proof (Rinv_r t ltac:(lra)).
    exists (fun x => (f x - top) / t + 1), (top - t). split; [|extensionality x; field; lra].
    apply Lip11_truncate. split.
    + intros x. specialize (range x). apply Rabs_le. nra.
    + intros x y. replace (_ - _) with (/ t * (f x - f y)) by (field; lra).
      rewrite Rabs_mult, (Rabs_pos_eq (/ t)) by lra.
      replace (d x y) with (/ t * (t * d x y)) by (field; lra). apply Rmult_le_compat_l; [lra | apply lipschitz].
  - exists (fun _ => 0), (f x0). split; [auto|]. extensionality x. piecewise using (lipschitz x x0).
Qed.

Section Plan.
Variables (centre : nat -> M) (n : nat) (cell : M -> nat).
Hypothesis Hcells : cells n cell.

(** The mean distance from a point to the centre of its cell. *)
Definition rounding (law : probability M) := integral law (fun x => d x (centre (cell x))).
Let budget := KR_distance mu nu + rounding mu + rounding nu.

Let step_measurable := bounded_measurable_step n cell Hcells.
Let rounding_measurable : bounded_measurable (fun x => d x (centre (cell x))) :=
  bounded_measurable_cells n cell Hcells _ (fun i => truncated_distance_measurable (centre i)).

(** Prices [u] and [v] that no move between centres can beat have a Lipschitz
    function between them, and so gain little more than KR. *)
Lemma prices_gain_little (u v : nat -> R) t : 0 <= t ->
  (forall i j, (i < n)%nat -> (j < n)%nat -> u i - v j <= t * d (centre i) (centre j)) ->
  integral mu (fun x => u (cell x)) - integral nu (fun x => v (cell x)) <= t * budget.
Proof.
  intros t_nonneg fair. destruct (proj2 (step_measurable u)) as [top below_top].
  set (f x := lowest top (seq 0 n) (fun j => v j + t * d x (centre j))).
  assert (lipschitz : forall x y, Rabs (f x - f y) <= t * d x y).
  { intros x y. apply lowest_close; [apply Rmult_le_pos; [lra | apply Rmin_glb; [apply rho_nonneg | lra]]|].
    intros j. replace (_ - _) with (t * (d x (centre j) - d y (centre j))) by ring.
    rewrite Rabs_mult, (Rabs_pos_eq t) by lra. apply Rmult_le_compat_l; [lra|]. unfold truncate.
    apply Rabs_le. generalize (rho_triangle x y (centre j)), (rho_triangle y x (centre j)), (rho_sym x y),
      (rho_nonneg x (centre j)), (rho_nonneg y (centre j)). piecewise. }
  assert (above_u : forall x, u (cell x) <= t * d x (centre (cell x)) + f x).
  { intros x. enough (u (cell x) <= f (centre (cell x))) as at_centre
      by piecewise using at_centre, (lipschitz x (centre (cell x))).
    apply lowest_ge; [piecewise using (below_top x)|]. intros j Hj%in_seq.
    generalize (fair (cell x) j (proj1 Hcells x) ltac:(lia)). lra. }
  assert (below_v : forall x, f x <= t * d x (centre (cell x)) + v (cell x)).
  { intros x. rewrite Rplus_comm. apply (lowest_le top _ (fun j => v j + t * d x (centre j))), in_seq.
    generalize (proj1 Hcells x). lia. }
  destruct (rescale_to_Lip11 (centre O) t f t_nonneg lipschitz) as (g & m & Hg & same).
  clearbody f. subst f. cbv beta in *.
  apply (integral_mono mu) in above_u; [|auto 6..]. apply (integral_mono nu) in below_v; [|auto 6..].
  rewrite !integral_linear, expectation_const in above_u, below_v by auto.
  pose proof (Rle_trans _ _ _ (Rle_abs _) (KR_distance_upper mu nu g Hg)). unfold budget, rounding. nra.
Qed.

(** A plan lists moves: a mass, and the cells that it leaves and enters. *)
Definition plan_sum (plan : list (R * (nat * nat))) (F : nat -> nat -> R) :=
  sum_over plan (fun move => fst move * F (fst (snd move)) (snd (snd move))).

Lemma plan_exists : exists plan, (forall move, In move plan -> 0 <= fst move) /\
  (forall u v, plan_sum plan (fun i j => u i + v j) =
               integral mu (fun x => u (cell x)) + integral nu (fun x => v (cell x))) /\
  plan_sum plan (fun i j => d (centre i) (centre j)) <= budget.
Proof.
  (* The unknowns are u, v and t. The constraint [None] says that t >= 0. *)
  pose (u (z : option (nat + nat) -> R) i := z (Some (inl i))).
  pose (v (z : option (nat + nat) -> R) j := z (Some (inr j))).
  pose (constraint k z := match k with
    | None => - z None | Some (i, j) => u z i - v z j - z None * d (centre i) (centre j) end).
  pose (gain z := integral mu (fun x => u z (cell x)) - integral nu (fun x => v z (cell x)) - z None * budget).
  destruct (farkas (None :: map Some (list_prod (seq 0 n) (seq 0 n))) constraint gain) as (terms & valid & combination).
  - intros [[i j]|] z z' c; unfold constraint, u, v; ring.
  - assert (linear : forall (law : probability M) a b c, integral law (fun x => a (cell x) - c * b (cell x)) =
      integral law (fun x => a (cell x)) - c * integral law (fun x => b (cell x))).
    { intros law a b c. rewrite integral_sub, integral_scale; auto. }
    intros z z' c. unfold gain. generalize (linear mu (u z) (u z') c), (linear nu (v z) (v z') c).
    unfold u, v. intros -> ->. ring.
  - intros z feasible. apply Rle_minus, prices_gain_little.
    + generalize (feasible None (in_eq _ _)). simpl. lra.
    + intros i j Hi Hj. apply Rminus_le, (feasible (Some (i, j))), in_cons, in_map, in_prod; apply in_seq; lia.
  - (* The multipliers of the constraints [Some (i, j)] are the masses to move. *)
    assert (exists plan slack, (forall move, In move plan -> 0 <= fst move) /\ 0 <= slack /\
      forall z, sum_over terms (fun term => fst term * constraint (snd term) z) =
        plan_sum plan (fun i j => u z i - v z j) - z None * (plan_sum plan (fun i j => d (centre i) (centre j)) + slack))
      as (plan & slack & nonneg & slack_nonneg & split_terms).
    { clear combination. unfold plan_sum. induction terms as [|[w k] terms IH].
      - exists [], 0. repeat split; [easy | lra | intros; simpl; ring].
      - destruct IH as (plan & slack & nonneg & ? & IH); [auto using in_cons|].
        destruct (valid _ (in_eq _ _)) as [w_nonneg _]. simpl in w_nonneg. destruct k as [[i j]|].
        + exists ((w, (i, j)) :: plan), slack.
          repeat split; [intros move [<-|?]; auto | lra | intros z; simpl; rewrite IH; ring].
        + exists plan, (w + slack). repeat split; [auto | lra | intros z; simpl; rewrite IH; ring]. }
    pose (unknowns (a b : nat -> R) t k := match k with None => t | Some (inl i) => a i | Some (inr j) => b j end).
    pose proof (fun a b t => eq_trans (combination (unknowns a b t)) (split_terms _)) as identity.
    unfold gain, u, v in identity. simpl in identity. exists plan. repeat split; [assumption| |].
    + intros a b. specialize (identity a (fun j => -1 * b j) 0). cbv beta in identity.
      rewrite integral_scale in identity by auto.
      replace (fun i j => a i + b j) with (fun i j => a i - -1 * b j) by (extensionality i; extensionality j; ring).
      lra.
    + specialize (identity (fun _ => 0) (fun _ => 0) 1). cbv beta in identity.
      replace (plan_sum plan (fun _ _ => 0 - 0)) with 0 in identity
        by (clear; unfold plan_sum; induction plan; simpl; lra).
      rewrite !expectation_const in identity. lra.
Qed.

(** ** From a plan to a coupling *)

Hypothesis cost_measurable : bounded_measurable (fun p : product M M => d (fst p) (snd p)).

Lemma independent_pair_cost (a b : probability M) x0 y0 :
  integral a (fun x => integral b (fun y => d x y)) <=
  d x0 y0 + (integral a (fun x => d x x0) + integral b (fun y => d y y0)).
Proof.
  pose proof (@truncated_distance_measurable M) as distance.
  replace (d x0 y0 + _) with (integral a (fun x => integral b (fun y => d x0 y0 + d x x0 + d y y0))).
  - assert (detour : forall x, integral b (fun y => d x0 y0 + d x x0 + d y y0) =
                               d x0 y0 + d x x0 + integral b (fun y => d y y0)).
    { intros x. rewrite integral_add, expectation_const; auto. }
    apply integral_mono.
    + exact (kernel_measurable_joint (constant_kernel M b) _ cost_measurable).
    + eapply bounded_measurable_ext; [|intros x; symmetry; apply detour]. auto.
    + intros x. apply integral_mono; [|auto|].
      * apply (bounded_measurable_ext _ _ (distance x)). intros y. unfold truncate. now rewrite rho_sym.
      * intros y. unfold truncate. generalize (rho_triangle x x0 y), (rho_triangle x0 y0 y), (rho_sym y y0),
          (rho_nonneg x x0), (rho_nonneg x0 y0), (rho_nonneg y y0). piecewise.
  - erewrite integral_ext by (intros x; rewrite integral_add, expectation_const by auto; reflexivity).
    rewrite !integral_add, !expectation_const by auto. ring.
Qed.

Lemma cheap_coupling : exists gamma, coupling gamma mu nu /\
  integral gamma (fun p => d (fst p) (snd p)) <= KR_distance mu nu + 2 * (rounding mu + rounding nu).
Proof.
  destruct plan_exists as (plan & nonneg & marginals & cheap).
  destruct (disintegration n cell Hcells mu) as [mu_given mu_tower].
  destruct (disintegration n cell Hcells nu) as [nu_given nu_tower].
  set (E (F : product M M -> R) :=
    plan_sum plan (fun i j => integral (mu_given i) (fun x => integral (nu_given j) (fun y => F (x, y))))).
  assert (HE : functional E).
  { apply functional_combination. intros move.
    exact (functional_pair_mean (constant_kernel (discrete unit) _) (constant_kernel _ _) tt). }
  assert (E_nonneg : forall A, measurable A -> 0 <= E (indicator A)).
  { intros A HA. apply sum_over_nonneg. intros move Hmove. apply Rmult_le_pos; [auto|].
    exact (pair_mean_nonneg (constant_kernel (discrete unit) _) (constant_kernel _ _) tt A HA). }
  assert (separated : forall f g, bounded_measurable f -> bounded_measurable g ->
    E (fun p => f (fst p) + g (snd p)) = integral mu f + integral nu g).
  { intros f g Hf Hg. transitivity (plan_sum plan (fun i j => integral (mu_given i) f + integral (nu_given j) g)).
    - apply sum_over_ext. intros move _. f_equal. simpl.
      erewrite integral_ext by (intros x; rewrite integral_add, expectation_const by auto; reflexivity).
      rewrite integral_add, expectation_const; auto.
    - rewrite marginals, (mu_tower (fun _ => f)), (nu_tower (fun _ => g)); auto. }
  exists (measure_of E HE E_nonneg). split.
  - intros A HA. simpl. split.
    + transitivity (E (fun p => indicator A (fst p) + 0)); [f_equal; extensionality p; now rewrite Rplus_0_r|].
      rewrite (separated (indicator A) (fun _ => 0)), integral_indicator, expectation_const by auto. ring.
    + transitivity (E (fun p => 0 + indicator A (snd p))); [f_equal; extensionality p; now rewrite Rplus_0_l|].
      rewrite (separated (fun _ => 0) (indicator A)), integral_indicator, expectation_const by auto. ring.
  - rewrite integral_measure_of by assumption.
    set (spread (given : nat -> probability M) i := integral (given i) (fun x => d x (centre i))).
    apply Rle_trans with (plan_sum plan (fun i j => d (centre i) (centre j)) +
                          plan_sum plan (fun i j => spread mu_given i + spread nu_given j)).
    + unfold E, plan_sum. rewrite <- sum_over_add. apply sum_over_mono. intros move Hmove.
      rewrite <- Rmult_plus_distr_l. apply Rmult_le_compat_l; [auto | apply independent_pair_cost].
    + rewrite marginals. unfold spread.
      rewrite (mu_tower (fun i x => d x (centre i))), (nu_tower (fun i x => d x (centre i)))
        by (intros i; apply truncated_distance_measurable).
      unfold budget, rounding in *. lra.
Qed.
End Plan.

Theorem nearly_optimal_coupling e : separable M ->
  bounded_measurable (fun p : product M M => d (fst p) (snd p)) -> 0 < e ->
  exists gamma, coupling gamma mu nu /\ integral gamma (fun p => d (fst p) (snd p)) <= KR_distance mu nu + 4 * e.
Proof.
  intros [q Hq] cost_measurable He. destruct (small_cells q Hq mu nu e He) as (n & cell & Hcells & small).
  destruct (cheap_coupling q n cell Hcells cost_measurable) as (gamma & couples & cheap).
  exists gamma. split; [assumption|]. unfold rounding in cheap. lra.
Qed.
End Duality.
