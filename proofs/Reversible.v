(** * Reversible chains

    A reversible kernel is self-adjoint, so the mean square of [P^n g] is the
    stationary covariance of [g] at lag [2 n]. *)

From Mixbound Require Export Average.

Section Reversible.
Context {Z : measurable_space} (w : probability Z).
Implicit Types (P : kernel Z Z) (f g : Z -> R).

(** Detailed balance: the flow from [A] to [B] is that from [B] to [A]. *)
Definition reversible P := forall A B, measurable A -> measurable B ->
  integral w (fun x => indicator A x * P x B) = integral w (fun x => indicator B x * P x A).

(** The mean of [f] at the start times [g] one step later. *)
Definition pairing P f g := integral w (fun x => f x * integral (P x) g).

Lemma pairing_functional_left P g : bounded_measurable g -> functional (fun f => pairing P f g).
Proof. intros Hg. apply (functional_weight _ (integral w)); auto. Qed.

Lemma pairing_functional_right P f : bounded_measurable f -> functional (pairing P f).
Proof.
  intros Hf. replace (pairing P f) with (fun g => integral w (fun x => integral (P x) g * f x)).
  - exact (functional_kernel P _ (functional_weight f _ Hf (functional_integral w))).
  - extensionality g. apply integral_ext. intros x. ring.
Qed.

Lemma pairing_indicator P f B : measurable B ->
  pairing P f (indicator B) = integral w (fun x => f x * P x B).
Proof. intros HB. apply integral_ext. intros x. now rewrite integral_indicator. Qed.

Lemma reversible_iff P : reversible P <->
  forall f g, bounded_measurable f -> bounded_measurable g -> pairing P f g = pairing P g f.
Proof.
  split; [|intros symmetric A B HA HB; rewrite <- !pairing_indicator; auto].
  intros balance f g Hf Hg. revert f Hf.
  apply functionals_agree; auto using pairing_functional_left, pairing_functional_right.
  intros A HA. revert g Hg.
  apply functionals_agree; auto using pairing_functional_left, pairing_functional_right.
  intros B HB. rewrite !pairing_indicator; auto.
Qed.

Lemma reversible_stationary P : reversible P -> stationary w P.
Proof.
  intros balance. apply stationary_by_integrals. intros f Hf.
  transitivity (pairing P (fun _ => 1) f); [apply integral_ext; intros x; ring|].
  rewrite (proj1 (reversible_iff P) balance) by auto.
  apply integral_ext. intros x. rewrite expectation_const. ring.
Qed.

Lemma reversible_shift P g : reversible P -> bounded_measurable g -> forall m n,
  integral w (fun x => integral (steps P m x) g * integral (steps P n x) g)
  = pairing (steps P (m + n)) g g.
Proof.
  intros balance Hg. induction m as [|m IH]; intros n.
  - apply integral_ext. intros x. now rewrite integral_steps_0.
  - rewrite Nat.add_succ_comm, <- IH.
    transitivity (pairing P (fun x => integral (steps P n x) g) (fun x => integral (steps P m x) g));
      [|rewrite (proj1 (reversible_iff P) balance) by auto];
      apply integral_ext; intros x; rewrite integral_steps_S by assumption; ring.
Qed.

Lemma mean_le_root_mean_square f : bounded_measurable f ->
  integral w (fun x => Rabs (f x)) <= sqrt (integral w (fun x => f x * f x)).
Proof.
  intros Hf. set (m := integral w (fun x => Rabs (f x))).
  rewrite <- (sqrt_square m) by (apply integral_nonneg; auto using Rabs_pos). apply sqrt_le_1_alt.
  apply Rle_trans with (integral w (fun x => 2 * m * Rabs (f x) + - (m * m))).
  - rewrite integral_linear, expectation_const by auto. fold m. lra.
  - apply integral_mono; auto. intros x.
    generalize (Rle_0_sqr (Rabs (f x) - m)), (Rsqr_abs (f x)). unfold Rsqr. lra.
Qed.

Lemma reversible_mean_bound P g n : reversible P -> bounded_measurable g ->
  integral w (fun x => Rabs (integral (steps P n x) g)) <= sqrt (pairing (steps P (2 * n)) g g).
Proof.
  intros balance Hg. replace (2 * n)%nat with (n + n)%nat by lia.
  rewrite <- reversible_shift by assumption. apply mean_le_root_mean_square. auto.
Qed.
End Reversible.
