(** * Random-walk Metropolis and MALA on product targets

    Both propose each coordinate from a normal law, and differ in its mean.
    Both are reversible, so a diffusion limit bounds their complexity. *)

From Mixbound Require Export Gaussian Metropolis Coordinate.

(** A law on the line with a positive density [h] and a continuous [score] = h'/h. *)
Record target := {
  target_law :> probability real_line;
  pdf : R -> R;
  score : R -> R;
  pdf_pos x : 0 < pdf x;
  target_pdf : has_pdf target_law pdf;
  pdf_derivative x : derivable_pt_lim pdf x (score x * pdf x);
  score_continuous : continuity score }.

Lemma pdf_continuous pi : continuity (pdf pi).
Proof. exact (derivable_continuous _ (fun x => exist _ _ (pdf_derivative pi x))). Qed.

Section NormalProposal.
Variables (pi : target) (mean : R -> R) (mean_continuous : continuity mean) (s : R).

(** The proposal's density, less its constant factor. *)
Definition bump (x y : real_line) := exp (- ((y - mean x) / s) ^ 2 / 2).

(** One coordinate's factor in the Hastings ratio. *)
Definition hastings (x y : real_line) := pdf pi y * bump y x / (pdf pi x * bump x y).

Lemma hastings_pos x y : 0 < hastings x y.
Proof. apply Rdiv_lt_0_compat; apply Rmult_lt_0_compat; auto using pdf_pos; apply exp_pos. Qed.

Lemma continuous_after {W : measurable_space} (f : R -> R) (u : W -> real_line) :
  continuity f -> measurable_map u -> measurable_fun (fun w => f (u w)).
Proof. intros Hf. exact (measurable_fun_comp _ u (measurable_continuous f Hf)). Qed.

Lemma bump_measurable : measurable_fun2 bump.
Proof.
  intros W u v Hu Hv. apply (measurable_fun_continuous (fun t => exp (- (t / s) ^ 2 / 2))).
  - intros w. unfold Rdiv. reg.
  - apply measurable_fun_sub; [exact (measurable_fun_comp _ v measurable_identity Hv)|].
    now apply continuous_after.
Qed.

Lemma hastings_measurable : measurable_fun2 hastings.
Proof.
  intros W u v Hu Hv. apply measurable_fun_div.
  - intros w. apply Rmult_lt_0_compat; [apply pdf_pos|apply exp_pos].
  - apply measurable_fun_mul; [apply continuous_after|apply bump_measurable]; auto using pdf_continuous.
  - apply measurable_fun_mul; [apply continuous_after|apply bump_measurable]; auto using pdf_continuous.
Qed.

Definition normal_metropolis d : kernel (power real_line d) (power real_line d) :=
  metropolis (coordinatewise (normal_kernel mean mean_continuous s) d) (product_over hastings d)
    (product_over_measurable _ d hastings_measurable) (product_over_pos _ d hastings_pos).

Theorem normal_metropolis_reversible d : 0 < s -> reversible (iid pi d) (normal_metropolis d).
Proof.
  intros Hs. set (c := / sqrt (2 * PI) / s). set (k (x y : real_line) := c * bump x y / pdf pi y).
  assert (root : 0 < sqrt (2 * PI)) by (generalize NormalLaw.sqrt_2PI; lra).
  assert (Hc : 0 < c) by (apply Rdiv_lt_0_compat; auto using Rinv_0_lt_compat).
  assert (bump_pos : forall x y, 0 < bump x y) by (intros; apply exp_pos).
  assert (positive : forall x y, 0 < k x y)
    by (intros; apply Rdiv_lt_0_compat; auto using Rmult_lt_0_compat, pdf_pos).
  assert (Hk : measurable_fun2 k).
  { intros W u v Hu Hv. apply measurable_fun_div; [intros; apply pdf_pos| |].
    - now apply measurable_fun_scale, bump_measurable.
    - apply continuous_after; auto using pdf_continuous. }
  apply metropolis_reversible with (q := product_over k d).
  - now apply product_over_measurable.
  - now apply product_over_pos.
  - apply coordinatewise_density; [assumption..|]. intros x.
    apply (pdf_ratio_density _ _ _ _ _ (normal_kernel_pdf mean mean_continuous s x Hs) (target_pdf pi)).
    + apply (continuity_div (fun y => c * bump x y) (pdf pi));
        [|apply pdf_continuous|intros y; apply Rgt_not_eq, pdf_pos].
      unfold bump. generalize (mean x). intros m. unfold Rdiv. simpl carrier. reg.
    + apply positive.
    + intros y. unfold k, c, bump, normal_pdf. rewrite <- Rsqr_pow2. unfold Rsqr.
      generalize (pdf_pos pi y). intros. field. lra.
  - apply product_over_balance. intros x y. unfold hastings, k.
    generalize (pdf_pos pi x), (pdf_pos pi y), (bump_pos x y). intros. field. lra.
Qed.
End NormalProposal.

Lemma identity_continuous : continuity (fun x => x).
Proof. reg. Qed.

Definition langevin_mean (pi : target) (s x : R) := x + s ^ 2 / 2 * score pi x.

Lemma langevin_mean_continuous pi s : continuity (langevin_mean pi s).
Proof.
  apply (continuity_plus (fun x => x) (fun x => s ^ 2 / 2 * score pi x));
    [apply identity_continuous|apply (continuity_scal (score pi)), score_continuous].
Qed.

(** Proposal variance l^2 / (d - 1). *)
Definition rwm_sd l d := l / sqrt (INR d - 1).
Definition rwm pi l d := normal_metropolis pi _ identity_continuous (rwm_sd l d) d.

(** Proposal variance l^2 d^(-1/3). *)
Definition mala_sd l d := l / sqrt (Rpower (INR d) (1 / 3)).
Definition mala pi l d := normal_metropolis pi _ (langevin_mean_continuous pi (mala_sd l d)) (mala_sd l d) d.

(** RWM's proposal is symmetric, so its Hastings ratio is that of the densities. *)
Lemma rwm_hastings pi s x y : hastings pi (fun x => x) s x y = pdf pi y / pdf pi x.
Proof.
  unfold hastings, bump. replace (((x - y) / s) ^ 2) with (((y - x) / s) ^ 2) by (unfold Rdiv; ring).
  field. split; apply Rgt_not_eq; [apply pdf_pos|apply exp_pos].
Qed.

Lemma rwm_sd_pos l d : 0 < l -> (d >= 2)%nat -> 0 < rwm_sd l d.
Proof.
  intros Hl Hd. apply (Rdiv_lt_0_compat l _ Hl), sqrt_lt_R0. apply le_INR in Hd. simpl in Hd. lra.
Qed.

Lemma mala_sd_pos l d : 0 < l -> 0 < mala_sd l d.
Proof. intros Hl. exact (Rdiv_lt_0_compat l _ Hl (sqrt_lt_R0 _ (exp_pos _))). Qed.

Lemma rwm_described (pi : target) l d : 0 < l -> (d >= 2)%nat ->
  exists K : kernel real_line real_line,
  (forall x, has_pdf (K x) (normal_pdf x (rwm_sd l d))) /\
  is_metropolis (rwm pi l d) (coordinatewise K d)
    (@product_over real_line (fun x y => pdf pi y / pdf pi x) d).
Proof.
  intros Hl Hd. exists (normal_kernel _ identity_continuous (rwm_sd l d)). split.
  - intros x. exact (normal_kernel_pdf _ identity_continuous _ x (rwm_sd_pos l d Hl Hd)).
  - replace (fun x y : real_line => pdf pi y / pdf pi x) with (hastings pi (fun x => x) (rwm_sd l d)).
    + exact (integral_metropolis _ _ _ _).
    + extensionality x. extensionality y. apply rwm_hastings.
Qed.

Lemma mala_described (pi : target) l d : 0 < l ->
  let q x := normal_pdf (langevin_mean pi (mala_sd l d) x) (mala_sd l d) in
  exists K : kernel real_line real_line, (forall x, has_pdf (K x) (q x)) /\
  is_metropolis (mala pi l d) (coordinatewise K d)
    (@product_over real_line (fun x y => pdf pi y * q y x / (pdf pi x * q x y)) d).
Proof.
  intros Hl q. assert (Hs := mala_sd_pos l d Hl).
  exists (normal_kernel _ (langevin_mean_continuous pi (mala_sd l d)) (mala_sd l d)). split.
  - intros x. exact (normal_kernel_pdf _ _ _ x Hs).
  - replace (fun x y : real_line => pdf pi y * q y x / (pdf pi x * q x y))
      with (hastings pi (langevin_mean pi (mala_sd l d)) (mala_sd l d)).
    + exact (integral_metropolis _ _ _ _).
    + extensionality x. extensionality y. unfold hastings, bump, q, normal_pdf. rewrite <- !Rsqr_pow2.
      unfold Rsqr. field. generalize NormalLaw.sqrt_2PI, (pdf_pos pi x). intros.
      repeat split; try lra. apply Rgt_not_eq, exp_pos.
Qed.

Theorem rwm_is_reversible (pi : target) l d : 0 < l -> (d >= 2)%nat -> reversible (iid pi d) (rwm pi l d).
Proof.
  intros Hl Hd. exact (normal_metropolis_reversible pi _ _ _ d (rwm_sd_pos l d Hl Hd)).
Qed.

Theorem mala_is_reversible (pi : target) l d : 0 < l -> reversible (iid pi d) (mala pi l d).
Proof.
  intros Hl. exact (normal_metropolis_reversible pi _ _ _ d (mala_sd_pos l d Hl)).
Qed.

Lemma cube_root_unbounded : cv_infty (fun d => Rpower (INR d) (1 / 3)).
Proof.
  intros b. apply (eventually_mono _ _ (eventually_above (exp (3 * b)))). intros d large.
  apply (ln_increasing _ _ (exp_pos _)) in large. rewrite ln_exp in large.
  unfold Rpower. generalize (exp_ineq1_le (1 / 3 * ln (INR d))). lra.
Qed.

Notation coordinate_1 := (@first real_line 0).

Theorem product_complexity (pi : target) P speed U :
  eventually (fun d => reversible (iid pi d) (P d)) -> cv_infty speed ->
  stationary_limit pi (iid pi) P coordinate_1 speed U -> ergodic pi U ->
  forall e, 0 < e -> exists D T, 0 < T /\ forall d t, (d >= D)%nat -> t >= T ->
  average_distance pi
    (compose (others_stationary pi d) (observed (P d) (coordinate_1 d) (floor (speed d * t)))) pi < e.
Proof.
  intros balance fast limit HU e He.
  destruct (coordinate_convergence real_line_separable pi _ _ _ _ U balance fast limit HU e He)
    as (D & T & HT & close).
  exists D, T. split; [assumption|]. intros d t Hd Ht. refine (Rle_lt_trans _ _ _ _ (close d t Hd Ht)).
  apply (coordinate_below_state real_line_separable), others_stationary_mixes.
Qed.

Definition rwm_bound (pi : target) l U (Hl : 0 < l) :=
  product_complexity pi (rwm pi l) INR U
    (ex_intro _ 2%nat (fun d => rwm_is_reversible pi l d Hl)) eventually_above.

Definition mala_bound (pi : target) l U (Hl : 0 < l) :=
  product_complexity pi (mala pi l) _ U
    (ex_intro _ 0%nat (fun d _ => mala_is_reversible pi l d Hl)) cube_root_unbounded.

(** The standard normal law is a target. *)
Definition normal_target : target.
Proof.
  refine (Build_target standard_normal NormalLaw.phi Ropp NormalLaw.phi_pos standard_normal_pdf _ _).
  - intros x. apply Coquelicot.Derive.is_derive_Reals, NormalLaw.phi_derive.
  - exact (continuity_opp _ identity_continuous).
Defined.
