(** * Normal laws and normal proposals *)

From Mixbound Require Export Quantile.
From Mixbound Require NormalLaw.

(** The density at [y] of the normal law with mean [m] and standard deviation [s]. *)
Definition normal_pdf (m s y : R) := exp (- ((y - m) / s * ((y - m) / s)) / 2) / sqrt (2 * PI) / s.

Lemma normal_pdf_pos m s y : 0 < s -> 0 < normal_pdf m s y.
Proof. apply Rdiv_lt_0_compat, (NormalLaw.phi_pos ((y - m) / s)). Qed.

Lemma phi_continuous : continuity NormalLaw.phi.
Proof. unfold NormalLaw.phi, Rdiv. reg. Qed.

Lemma Phi_reflect x : NormalLaw.Phi x = 1 - NormalLaw.Phi (- x).
Proof.
  assert (derivative := proj1 NormalLaw.Phi_is_cdf).
  set (total := fun x => NormalLaw.Phi x + NormalLaw.Phi (- x)).
  assert (flat : forall x, derivable_pt_lim total x 0).
  { intros y. replace 0 with (NormalLaw.phi y + NormalLaw.phi (- y) * - (1))
      by (rewrite NormalLaw.phi_even; ring).
    apply (derivable_pt_lim_plus NormalLaw.Phi (comp NormalLaw.Phi Ropp)); [apply derivative|].
    apply derivable_pt_lim_comp; [apply (derivable_pt_lim_opp id), derivable_pt_lim_id|apply derivative]. }
  generalize (null_derivative_1 total (fun x => exist _ 0 (flat x)) (fun _ => eq_refl) x 0), NormalLaw.tail_0.
  unfold total, NormalLaw.tail. rewrite Ropp_0. lra.
Qed.

Lemma Phi_pos x : 0 < NormalLaw.Phi x.
Proof.
  apply Rle_lt_trans with (NormalLaw.Phi (- (Rabs x + 1))).
  - apply NormalLaw.Phi_is_cdf. piecewise.
  - apply (F_increasing _ _ (proj1 NormalLaw.Phi_is_cdf) NormalLaw.phi_pos). piecewise.
Qed.

Lemma Phi_small e : 0 < e -> exists x, NormalLaw.Phi x < e.
Proof.
  intros He. set (u := 2 + Rabs (ln e)). assert (Hu : 2 <= u /\ - u < ln e) by (unfold u; piecewise).
  exists (- u). eapply Rle_lt_trans; [apply NormalLaw.Phi_is_cdf; lra|].
  assert (small : exp (- (u * u) / 2) < e) by (rewrite <- (exp_ln e He); apply exp_increasing; nra).
  destruct NormalLaw.sqrt_2PI as [large _].
  assert (NormalLaw.phi u * sqrt (2 * PI) = exp (- (u * u) / 2)) by (unfold NormalLaw.phi; field; lra).
  generalize (NormalLaw.phi_pos u). nra.
Qed.

Lemma standard_normal_exists : { mu : probability real_line | has_pdf mu NormalLaw.phi }.
Proof.
  apply (law_with_pdf _ _ (proj1 NormalLaw.Phi_is_cdf) NormalLaw.phi_pos).
  - intros x. generalize (Phi_pos x), (Phi_pos (- x)), (Phi_reflect x). lra.
  - intros e He. destruct (Phi_small e He) as [x small]. split; [now exists x|].
    exists (- x). generalize (Phi_reflect x). lra.
Qed.

Definition standard_normal := proj1_sig standard_normal_exists.

Lemma standard_normal_pdf : has_pdf standard_normal NormalLaw.phi.
Proof. exact (proj2_sig standard_normal_exists). Qed.

Section Proposal.
Variables (mean : R -> R) (mean_continuous : continuity mean) (s : R).

Lemma shift_measurable :
  @measurable_map (product real_line real_line) real_line (fun p => mean (fst p) + s * snd p).
Proof.
  apply measurable_map_real, measurable_fun_add; [|apply measurable_fun_scale].
  - exact (measurable_fun_comp _ _ (measurable_continuous _ mean_continuous) measurable_fst).
  - exact (measurable_fun_comp _ _ measurable_identity measurable_snd).
Qed.

(** From [x], draw [mean x + s * noise], where the noise is standard normal. *)
Definition normal_kernel : kernel real_line real_line :=
  compose (with_start (constant_kernel real_line standard_normal)) (deterministic _ shift_measurable).

Theorem normal_kernel_pdf x : 0 < s -> has_pdf (normal_kernel x) (normal_pdf (mean x) s).
Proof.
  intros Hs y.
  replace (cdf (normal_kernel x)) with (comp (cdf standard_normal) (fun c => (c - mean x) / s)).
  - apply (derivable_pt_lim_comp _ _ y (/ s) (NormalLaw.phi ((y - mean x) / s)));
      [|apply standard_normal_pdf].
    intros e He. exists (mkposreal e He). intros t nonzero _.
    replace (_ - / s) with 0 by (field; lra). piecewise using He.
  - extensionality c. unfold comp, normal_kernel. rewrite !cdf_integral.
    assert (Hc := up_to_measurable c). rewrite integral_compose, integral_with_start by auto.
    apply integral_ext. intros noise. cbn [transition deterministic].
    rewrite integral_dirac by assumption. unfold up_to. simpl.
    assert ((c - mean x) / s * s = c - mean x) by (field; lra). indicator_cases; nra.
Qed.
End Proposal.
