(** * The standard normal law

    The density [phi], the distribution function [Phi], and the Gaussian
    integral, which shows that [Phi] really runs from 0 to 1. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
Open Scope R_scope.
Set Default Timeout 60.

(** ** The sign of a derivative *)

Section Monotone.
  Variables f f' : R -> R.
  Hypothesis derivative : forall x, is_derive f x (f' x).

  Lemma mean_value a b : a < b -> exists c, f b - f a = f' c * (b - a) /\ a < c < b.
  Proof. intros Hab. apply MVT_cor2; [exact Hab|]. intros x _. apply is_derive_Reals, derivative. Qed.

  Lemma derive_pos_lt a b : a < b -> (forall x, a < x < b -> 0 < f' x) -> f a < f b.
  Proof. intros Hab sign. destruct (mean_value a b Hab) as (c & E & Hc). specialize (sign c Hc). nra. Qed.

  Lemma derive_neg_lt a b : a < b -> (forall x, a < x < b -> f' x < 0) -> f b < f a.
  Proof. intros Hab sign. destruct (mean_value a b Hab) as (c & E & Hc). specialize (sign c Hc). nra. Qed.

  Lemma derive_nonneg_le a b : a <= b -> (forall x, a < x < b -> 0 <= f' x) -> f a <= f b.
  Proof.
    intros [Hab | ->] sign; [|lra].
    destruct (mean_value a b Hab) as (c & E & Hc). specialize (sign c Hc). nra.
  Qed.

  Lemma derive_continuous x : continuous f x.
  Proof. apply (ex_derive_continuous f). exists (f' x). apply derivative. Qed.
End Monotone.

(** ** The bell curve and the area under it *)

Definition bell (x : R) : R := exp (- (x * x) / 2).
Definition area (u : R) : R := RInt bell 0 u.

Lemma bell_pos x : 0 < bell x.
Proof. apply exp_pos. Qed.

Lemma bell_0 : bell 0 = 1.
Proof. unfold bell. rewrite <- exp_0. f_equal. field. Qed.

Lemma bell_derive x : is_derive bell x (- x * bell x).
Proof. unfold bell. auto_derive; [exact I|]. unfold Rdiv. field. Qed.

Lemma bell_integrable a b : ex_RInt bell a b.
Proof. apply (ex_RInt_continuous bell). intros x _. exact (derive_continuous _ _ bell_derive x). Qed.

Lemma area_0 : area 0 = 0.
Proof. apply (RInt_point 0 bell). Qed.

Lemma area_derive u : is_derive area u (bell u).
Proof.
  apply (is_derive_RInt bell area 0).
  - apply filter_forall. intros x. apply (RInt_correct bell), bell_integrable.
  - exact (derive_continuous _ _ bell_derive u).
Qed.

Lemma area_nonneg u : 0 <= u -> 0 <= area u.
Proof.
  intros Hu. rewrite <- area_0 at 1. apply (derive_nonneg_le _ _ area_derive _ _ Hu).
  intros x _. left. apply bell_pos.
Qed.

(** ** The Gaussian integral

    [area u ^ 2 + rest u] has derivative 0, so it keeps its value at 0, which is
    [2 atan 1]. The term [rest u] vanishes as [u] grows. *)

Definition rest_integrand (u t : R) : R := 2 * exp (- (u * u * (1 + t * t)) / 2) / (1 + t * t).
Definition rest (u : R) : R := RInt (rest_integrand u) 0 1.

Lemma rest_integrand_continuous u t : continuous (rest_integrand u) t.
Proof. apply (ex_derive_continuous (rest_integrand u)). unfold rest_integrand. auto_derive. nra. Qed.

Lemma rest_integrable u : ex_RInt (rest_integrand u) 0 1.
Proof. apply (ex_RInt_continuous (rest_integrand u)). intros t _. apply rest_integrand_continuous. Qed.

Lemma rest_integrand_derive u t :
  is_derive (fun u => rest_integrand u t) u (-2 * bell u * (u * bell (u * t))).
Proof.
  unfold rest_integrand, bell. auto_derive; [exact I|].
  replace (- (u * u * (1 + t * t)) * / 2) with (- (u * u) / 2 + - (u * t * (u * t)) / 2) by field.
  rewrite exp_plus. field. nra.
Qed.

Lemma rest_derive u : is_derive rest u (-2 * bell u * area u).
Proof.
  replace (-2 * bell u * area u) with (RInt (fun t => Derive (fun u => rest_integrand u t) u) 0 1).
  - (* Differentiate under the integral sign. *)
    apply (is_derive_RInt_param rest_integrand).
    + apply filter_forall. intros x t _. eexists. apply rest_integrand_derive.
    + intros t _. apply continuity_2d_pt_ext with (fun u t => -2 * bell u * (u * bell (u * t))).
      { intros x y. symmetry. apply is_derive_unique, rest_integrand_derive. }
      assert (smooth : forall x, continuity_pt bell x).
      { intros x. apply continuity_pt_filterlim, (derive_continuous _ _ bell_derive). }
      repeat first
        [ apply continuity_2d_pt_const | apply continuity_2d_pt_id1 | apply continuity_2d_pt_id2
        | apply continuity_2d_pt_mult | apply (continuity_1d_2d_pt_comp bell); [apply smooth|] ].
    + apply filter_forall, rest_integrable.
  - (* Substitute x = u t. *)
    apply is_RInt_unique, is_RInt_ext with (fun t => scal (-2 * bell u) (scal u (bell (u * t + 0)))).
    { intros t _. rewrite Rplus_0_r. symmetry. apply is_derive_unique, rest_integrand_derive. }
    apply (is_RInt_scal (V := R_NormedModule)), (is_RInt_comp_lin bell).
    rewrite !Rplus_0_r, Rmult_0_r, Rmult_1_r. apply (RInt_correct bell), bell_integrable.
Qed.

Lemma rest_0 : rest 0 = PI / 2.
Proof.
  replace (PI / 2) with (2 * atan 1 - 2 * atan 0) by (rewrite atan_1, atan_0; lra).
  apply is_RInt_unique, (is_RInt_derive (fun t => 2 * atan t)); intros t _.
  - unfold rest_integrand. auto_derive; [exact I|].
    replace (- (0 * 0 * (1 + t * t)) / 2) with 0 by field. rewrite exp_0. field. nra.
  - apply rest_integrand_continuous.
Qed.

Lemma rest_bounds u : 0 <= rest u <= 2 * bell u.
Proof.
  split.
  - apply RInt_ge_0; [lra | apply rest_integrable |]. intros t _. left.
    apply Rdiv_lt_0_compat; [|nra]. apply Rmult_lt_0_compat; [lra | apply exp_pos].
  - replace (2 * bell u) with (RInt (fun _ => 2 * bell u) 0 1)
      by (rewrite RInt_const; change ((1 - 0) * (2 * bell u) = 2 * bell u); ring).
    apply RInt_le; [lra | apply rest_integrable | apply ex_RInt_const |].
    intros t _. apply Rle_div_l; [nra|].
    assert (exp (- (u * u * (1 + t * t)) / 2) <= bell u).
    { apply Rnot_lt_le. intros larger. apply exp_lt_inv in larger. nra. }
    pose proof (bell_pos u). nra.
Qed.

Lemma gaussian_integral u : 0 < u -> area u * area u + rest u = PI / 2.
Proof.
  intros Hu.
  assert (flat : forall x, is_derive (fun u => area u * area u + rest u) x 0).
  { intros x. replace 0 with (bell x * area x + area x * bell x + -2 * bell x * area x) by ring.
    exact (is_derive_plus _ _ _ _ _
      (Derive.is_derive_mult _ _ _ _ _ (area_derive x) (area_derive x)) (rest_derive x)). }
  destruct (mean_value _ _ flat 0 u Hu) as (_ & E & _). rewrite area_0, rest_0 in E. lra.
Qed.

(** ** The density and the distribution function *)

Definition phi (x : R) : R := exp (- (x * x) / 2) / sqrt (2 * PI).
Definition Phi (x : R) : R := 1 / 2 + RInt phi 0 x.

Lemma sqrt_2PI : 2 < sqrt (2 * PI) /\ sqrt (2 * PI) * sqrt (2 * PI) = 2 * PI.
Proof.
  pose proof PI2_1. pose proof (sqrt_pos (2 * PI)). pose proof (sqrt_sqrt (2 * PI) ltac:(lra)).
  split; nra.
Qed.

Lemma phi_bell x : phi x = bell x / sqrt (2 * PI).
Proof. reflexivity. Qed.

Lemma phi_pos x : 0 < phi x.
Proof. apply Rdiv_lt_0_compat; [apply exp_pos | pose proof sqrt_2PI; lra]. Qed.

Lemma phi_even x : phi (- x) = phi x.
Proof. unfold phi. do 2 f_equal. field. Qed.

Lemma phi_derive x : is_derive phi x (- x * phi x).
Proof. unfold phi. auto_derive; [exact I|]. unfold Rdiv. field. pose proof sqrt_2PI. lra. Qed.

Lemma Phi_derive x : is_derive Phi x (phi x).
Proof.
  pose proof (derive_continuous _ _ phi_derive) as smooth.
  unfold Phi. auto_derive; [|ring]. repeat split.
  - apply (ex_RInt_continuous phi). intros y _. apply smooth.
  - apply filter_forall. intros y. apply continuity_pt_filterlim, smooth.
Qed.

(** The upper tail, P(Z > u). *)
Definition tail (u : R) : R := Phi (- u).

Lemma tail_0 : tail 0 = 1 / 2.
Proof. unfold tail, Phi. rewrite Ropp_0, (RInt_point 0 phi). apply Rplus_0_r. Qed.

Lemma tail_derive u : is_derive tail u (- phi u).
Proof.
  replace (- phi u) with (-1 * phi (- u)) by (rewrite phi_even; ring).
  apply (is_derive_comp Phi (fun u => - u) u _ _ (Phi_derive (- u))). auto_derive; [exact I | ring].
Qed.

Lemma tail_antitone u v : u <= v -> tail v <= tail u.
Proof.
  intros [less | ->]; [left | lra].
  apply (derive_neg_lt _ _ tail_derive _ _ less). intros x _. pose proof (phi_pos x). lra.
Qed.

Lemma tail_area u : 0 < u -> tail u = 1 / 2 - area u / sqrt (2 * PI).
Proof.
  intros Hu.
  assert (flat : forall x, is_derive (fun u => tail u + / sqrt (2 * PI) * area u) x 0).
  { intros x. replace 0 with (- phi x + / sqrt (2 * PI) * bell x) by (rewrite phi_bell; lra).
    exact (is_derive_plus _ _ _ _ _ (tail_derive x) (is_derive_scal _ _ _ _ (area_derive x))). }
  destruct (mean_value _ _ flat 0 u Hu) as (_ & E & _). rewrite tail_0, area_0 in E. lra.
Qed.

(** The tail vanishes at least as fast as the density. *)
Lemma tail_bounds u : 0 < u -> 0 <= tail u <= 2 * phi u.
Proof.
  intros Hu. rewrite (tail_area u Hu), phi_bell.
  pose proof (gaussian_integral u Hu) as total. pose proof (rest_bounds u) as small.
  pose proof (area_nonneg u ltac:(lra)) as positive. destruct sqrt_2PI as [large square].
  revert total small positive large square. generalize (sqrt (2 * PI)) (area u) (rest u) (bell u).
  intros s a r b total small positive large square.
  assert (below : 0 <= s / 2 - a) by nra.
  assert (above : s / 2 - a <= 2 * b) by nra.
  replace (1 / 2 - a / s) with ((s / 2 - a) / s) by (field; lra).
  assert (0 < / s) by (apply Rinv_0_lt_compat; lra). unfold Rdiv in *. nra.
Qed.

(** [Phi] has derivative [phi] and vanishes at minus infinity, so it is the
    integral of [phi] from minus infinity. *)
Theorem Phi_is_cdf :
  (forall x, derivable_pt_lim Phi x (phi x)) /\ (forall u, 0 < u -> 0 <= Phi (- u) <= 2 * phi u).
Proof. split; [intros x; apply is_derive_Reals, Phi_derive | exact tail_bounds]. Qed.
