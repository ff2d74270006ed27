(** * KR is at most the cost of any coupling under the truncated metric *)

From Mixbound Require Export KR.

Lemma integral_image {X Y} (mu : measure X) (nu : measure Y) (phi : X -> Y) :
  measurable_map phi -> (forall B, measurable B -> mu (fun x => B (phi x)) = nu B) ->
  forall f, bounded_measurable f -> integral nu f = integral mu (fun x => f (phi x)).
Proof.
  intros Hphi image. apply (integral_unique _ _ (functional_comp phi _ Hphi (functional_integral mu))).
  intros B HB. now rewrite <- image, <- integral_indicator by auto.
Qed.

Section Coupling.
Context {M : metric_space} (HM : separable M).

(** Separability makes the metric measurable as a function of both points. *)
Lemma rho_measurable_jointly : @measurable_fun (product M M) (fun p => rho (fst p) (snd p)).
Proof.
  destruct HM as [q Hq]. intros c.
  apply (@measurable_ext (product M M) (fun p => exists i, c + rho (fst p) (q i) < rho (snd p) (q i))).
  - apply measurable_exists. intros i.
    assert (Hrho := continuous_measurable _ (lipschitz_continuous _ (fun x y => rho_lipschitz x y (q i)))).
    apply measurable_lt; [apply measurable_fun_add; [auto|]|];
      apply (measurable_fun_comp _ _ Hrho); auto.
  - intros [x y]. simpl. split.
    + intros [i apart]. piecewise using apart, (rho_lipschitz x y (q i)).
    + intros apart. destruct (Hq x ((rho x y - c) / 2)) as [i near]; [lra|]. exists i.
      generalize (rho_triangle x (q i) y). rewrite (rho_sym (q i) y). lra.
Qed.

Lemma truncated_cost_measurable :
  @bounded_measurable (product M M) (fun p => truncate 2 rho (fst p) (snd p)).
Proof.
  unfold truncate. apply (bounded_measurable_by 2).
  - apply measurable_fun_min; [apply rho_measurable_jointly|auto].
  - intros p. piecewise using (rho_nonneg (fst p) (snd p)).
Qed.

Theorem KR_le_coupling_cost gamma (mu nu : measure M) : coupling gamma mu nu ->
  KR_distance mu nu <= integral gamma (fun p => truncate 2 rho (fst p) (snd p)).
Proof.
  intros marginals. apply KR_distance_least. intros f Hf.
  rewrite (integral_image gamma mu fst), (integral_image gamma nu snd); auto; try apply marginals.
  apply integral_close; try (apply (bounded_measurable_comp f); auto).
  - apply truncated_cost_measurable.
  - intros p. now apply Lip11_truncate.
Qed.
End Coupling.
