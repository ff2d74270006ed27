(** * A law on the line for every positive density

    It is the image of the uniform law under the quantile function. *)

From Mixbound Require Export LineDensity.
From Mixbound Require Uniform.

Section Quantile.
Variables F h : R -> R.
Hypothesis F_derivative : forall x, derivable_pt_lim F x (h x).
Hypothesis h_pos : forall x, 0 < h x.
Hypothesis F_range : forall x, 0 < F x < 1.
Hypothesis F_tails : forall e, 0 < e -> (exists x, F x < e) /\ exists x, 1 - e < F x.

Lemma F_increasing x y : x < y -> F x < F y.
Proof. apply (positive_derivative F (fun x => exist _ (h x) (F_derivative x)) h_pos). Qed.

Lemma F_order x y : x <= y <-> F x <= F y.
Proof.
  generalize (F_increasing x y), (F_increasing y x). destruct (Req_dec x y) as [->|]; lra.
Qed.

Lemma F_onto u : 0 < u < 1 -> exists x, F x = u.
Proof.
  intros range. destruct (F_tails u) as [[a low] _]; [lra|].
  destruct (F_tails (1 - u)) as [_ [b high]]; [lra|].
  assert (continuous : continuity (fun x => F x - u)).
  { apply (continuity_minus F (fun _ => u)); [|reg].
    exact (derivable_continuous F (fun x => exist _ (h x) (F_derivative x))). }
  destruct (IVT _ a b continuous) as (x & _ & root); [generalize (F_order b a); lra|lra..|].
  exists x. lra.
Qed.

Definition quantile u := if excluded_middle_informative (0 < u < 1)
  then epsilon (inhabits 0) (fun x => F x = u) else 0.

Lemma quantile_le u c : quantile u <= c <-> 0 < u < 1 /\ u <= F c \/ ~ 0 < u < 1 /\ 0 <= c.
Proof.
  unfold quantile. destruct excluded_middle_informative as [range|]; [|tauto].
  rewrite F_order, (epsilon_spec _ _ (F_onto u range)). tauto.
Qed.

Lemma quantile_measurable : @measurable_map real_line real_line quantile.
Proof.
  apply measurable_map_real. intros c.
  apply (@measurable_ext real_line (fun u => ~ (0 < u < 1 /\ u <= F c \/ ~ 0 < u < 1 /\ 0 <= c))).
  - assert (inside : @measurable real_line (fun u => 0 < u < 1)).
    { apply measurable_and; [apply measurable_identity|].
      exact (measurable_lt _ _ measurable_identity (measurable_fun_const 1)). }
    apply measurable_not, measurable_or; apply measurable_and;
      [exact inside|apply measurable_half_line|now apply measurable_not|apply measurable_const].
  - intros u. rewrite <- quantile_le. lra.
Qed.

(** The point 1 has no quantile, but it has no mass either. *)
Theorem law_with_cdf : { mu : probability real_line | forall c, cdf mu c = F c }.
Proof.
  destruct Uniform.uniform_exists as [uniform length].
  exists (bind uniform (deterministic _ quantile_measurable)). intros c.
  set (A := fun u : real_line => quantile u <= c).
  assert (HA : measurable A) by exact (quantile_measurable _ (measurable_half_line c)).
  transitivity (uniform A); [exact (integral_indicator uniform A HA)|].
  assert (Hc := F_range c). assert (below := measurable_half_line).
  assert (inside : forall v, F c <= v < 1 -> uniform (fun u => A u /\ u <= v) = F c).
  { intros v Hv. apply length; [lra..|]. intros u ? ?. unfold A. rewrite quantile_le. lra. }
  apply Rle_antisym.
  - apply le_by_epsilon with 1. intros e He. set (v := Rmax (F c) (1 - e)).
    assert (Hv : F c <= v < 1 /\ 1 - e <= v) by (unfold v; piecewise using Hc, He).
    assert (whole := mass_split uniform _ _ (below v) (measurable_full _)).
    rewrite probability_total in whole. rewrite (length _ v) in whole by (intros; lra).
    rewrite (mass_split uniform _ A (below v) HA), inside by lra.
    enough (uniform (fun u => A u /\ ~ u <= v) <= uniform (fun u => True /\ ~ u <= v)) by lra.
    apply mass_mono; [| |tauto]; apply measurable_and; auto; apply measurable_not, below.
  - rewrite <- (inside (F c)) by lra. apply mass_mono; [|assumption|tauto].
    apply measurable_and; [assumption|apply below].
Qed.

Corollary law_with_pdf : { mu : probability real_line | has_pdf mu h }.
Proof.
  destruct law_with_cdf as [mu same]. exists mu. intros x.
  rewrite (functional_extensionality _ _ same). apply F_derivative.
Qed.
End Quantile.
