(** * Continuous densities on the line

    A law has the density [h] if [h] is the derivative of its distribution
    function. If two laws have continuous densities, then the ratio of these is
    the density of one with respect to the other. *)

From Mixbound Require Export RealLine Density.

Definition cdf (mu : probability real_line) (c : R) := mu (fun x => x <= c).

Definition has_pdf (mu : probability real_line) (h : R -> R) :=
  forall x, derivable_pt_lim (cdf mu) x (h x).

Definition up_to (c : R) : real_line -> R := indicator (fun x => x <= c).

Lemma up_to_measurable c : bounded_measurable (up_to c).
Proof. apply bounded_measurable_indicator, measurable_half_line. Qed.
#[local] Hint Resolve up_to_measurable : core.

Lemma cdf_integral mu c : cdf mu c = integral mu (up_to c).
Proof. symmetry. apply integral_indicator, measurable_half_line. Qed.

Section Weighted.
Variables (mu : probability real_line) (h : R -> R) (u : real_line -> R).
Hypotheses (Hh : has_pdf mu h) (Hu : bounded_measurable u) (u_continuous : continuity u).

Definition weighted_cdf c := integral mu (fun x => up_to c x * u x).

Lemma weighted_increment a b v e : a <= b -> (forall x, a <= x <= b -> Rabs (u x - v) <= e) ->
  Rabs (weighted_cdf b - weighted_cdf a - v * (cdf mu b - cdf mu a)) <= e * (cdf mu b - cdf mu a).
Proof.
  intros order close. unfold weighted_cdf.
  rewrite !cdf_integral.
  rewrite <- (integral_sub mu (up_to b) (up_to a)) by auto.
  rewrite <- (integral_scale mu v), <- (integral_scale mu e) by auto.
  rewrite <- (integral_sub mu (fun x => up_to b x * u x)) by auto.
  apply integral_close; auto. intros x. generalize (close x), order. unfold up_to.
  indicator_cases; split_piecewise; lra.
Qed.

Lemma weighted_cdf_derivative x : derivable_pt_lim weighted_cdf x (u x * h x).
Proof.
  intros e He. set (r := Rmin 1 (e / 2 / (Rabs (h x) + 1 + Rabs (u x)))).
  assert (sizes := conj (Rabs_pos (h x)) (Rabs_pos (u x))).
  assert (Hr : 0 < r) by (apply Rmin_pos; [|apply Rdiv_lt_0_compat]; lra).
  assert (budget : r * (Rabs (h x) + 1 + Rabs (u x)) <= e / 2).
  { eapply Rle_trans; [apply Rmult_le_compat_r; [lra|apply Rmin_r]|right; field; lra]. }
  assert (r_small : r <= 1) by apply Rmin_l. clearbody r.
  destruct (Hh x r Hr) as [d slope]. destruct (u_continuous x r Hr) as (d' & Hd' & near).
  exists (mkposreal _ (Rmin_pos _ _ (cond_pos d) Hd')). simpl. intros t nonzero small.
  specialize (slope t nonzero ltac:(piecewise using small)).
  assert (close : forall y, Rabs (y - x) <= Rabs t -> Rabs (u y - u x) <= r).
  { intros y Hy. destruct (Req_dec x y) as [<-|other]; [piecewise using Hr|].
    apply Rlt_le, near. split; [now split|]. simpl. piecewise using Hy, small. }
  set (s := (cdf mu (x + t) - cdf mu x) / t) in *. set (g := (weighted_cdf (x + t) - weighted_cdf x) / t).
  assert (Es : cdf mu (x + t) = cdf mu x + s * t) by (unfold s; now field).
  assert (Eg : weighted_cdf (x + t) = weighted_cdf x + g * t) by (unfold g; now field).
  clearbody s g. assert (error : Rabs (g - u x * s) <= r * s).
  { apply Rabs_le. destruct (Rlt_dec 0 t) as [forward|backward].
    - lapply (weighted_increment x (x + t) (u x) r ltac:(lra));
        [|intros y Hy; apply close; piecewise using Hy].
      rewrite Es, Eg. clear - forward. split_piecewise; nra.
    - lapply (weighted_increment (x + t) x (u x) r ltac:(lra));
        [|intros y Hy; apply close; piecewise using Hy].
      rewrite Es, Eg. assert (negative : t < 0) by lra. clear - negative. split_piecewise; nra. }
  assert (drift : Rabs (u x * (s - h x)) <= Rabs (u x) * r)
    by (rewrite Rabs_mult; apply Rmult_le_compat_l; lra).
  assert (steep : r * s <= r * (Rabs (h x) + 1))
    by (apply Rmult_le_compat_l; [lra|piecewise using slope, r_small]).
  replace (g - u x * h x) with (g - u x * s + u x * (s - h x)) by ring.
  eapply Rle_lt_trans; [apply Rabs_triang|lra].
Qed.

Lemma weighted_cdf_vanishes : Un_cv (fun n => weighted_cdf (- INR n)) 0.
Proof.
  replace 0 with (integral mu (fun x => 0 * u x)) by (rewrite integral_scale; [ring|assumption]).
  apply integral_limit, converges_boundedly_mul; [repeat split|assumption]; [auto| |].
  - exists 1. intros n x. unfold up_to. indicator_cases; piecewise.
  - intros x. apply limit_eventually_const, (eventually_mono _ _ (eventually_above (- x))).
    intros n large. apply indicator_out. lra.
Qed.
End Weighted.

(** The weights [1 / (1 + k)] on [nu] and [k / (1 + k)] on [mu] are bounded,
    and give distribution functions with the same derivative. *)
Theorem pdf_ratio_density nu mu p h (k : R -> R) : has_pdf nu p -> has_pdf mu h ->
  continuity k -> (forall x, 0 < k x) -> (forall x, p x = k x * h x) -> has_density nu mu k.
Proof.
  intros Hp Hh Hk positive ratio. set (u (x : real_line) := / (1 + k x)). set (v x := 1 - u x).
  assert (inverse : forall x, u x * (1 + k x) = 1).
  { intros x. unfold u. generalize (positive x). intros. field. lra. }
  assert (Cu : continuity u).
  { apply (continuity_inv (fun x => 1 + k x)); [|intros x; generalize (positive x); lra].
    apply (continuity_plus (fun _ => 1) k); [reg|assumption]. }
  assert (Cv : continuity v) by (apply (continuity_minus (fun _ => 1) u); [reg|assumption]).
  assert (Hu : bounded_measurable u).
  { apply (bounded_measurable_by 1); [now apply measurable_continuous|].
    intros x. apply Rabs_le. generalize (inverse x), (positive x). nra. }
  assert (Hv : bounded_measurable v) by (unfold v; auto).
  assert (same : forall f, bounded_measurable f ->
    integral nu (fun x => f x * u x) = integral mu (fun x => f x * v x)).
  { apply real_line_induction; [apply agreement_closed; apply (functional_weight _ (integral _)); auto|].
    set (gap := minus_fct (weighted_cdf nu u) (weighted_cdf mu v)).
    assert (flat : forall x, derivable_pt_lim gap x 0).
    { intros x. replace 0 with (u x * p x - v x * h x).
      - apply derivable_pt_lim_minus; now apply weighted_cdf_derivative.
      - unfold v. rewrite ratio, <- (inverse x). ring. }
    assert (level := null_derivative_1 gap (fun x => exist _ 0 (flat x)) (fun _ => eq_refl)).
    intros c. apply Rminus_diag_uniq, (UL_sequence _ _ _ (limit_const (gap c))).
    apply (limit_ext _ _ _ _ (CV_minus _ _ _ _ (weighted_cdf_vanishes nu u Hu)
      (weighted_cdf_vanishes mu v Hv)));
      [intros n; apply (level (- INR n) c)|ring]. }
  intros f g Hf Hg weighted.
  transitivity (integral nu (fun x => (f x + g x) * u x)); [|rewrite same by auto];
    apply integral_ext; intros x; unfold v, u; rewrite weighted; field; generalize (positive x); lra.
Qed.
