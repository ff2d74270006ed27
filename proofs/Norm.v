(** * KR is a norm on finite signed measures *)

From Mixbound Require Export KR Semicontinuous.

Section Operations.
Context {X : measurable_space}.
Implicit Types s t : signed_measure X.

Definition signed_add s t : signed_measure X :=
  difference (weighted_sum 1 (positive_part s) 1 (positive_part t))
             (weighted_sum 1 (negative_part s) 1 (negative_part t)).

Definition signed_scale c s : signed_measure X :=
  difference (weighted_sum (Rmax c 0) (positive_part s) (Rmin c 0) (negative_part s))
             (weighted_sum (Rmin c 0) (positive_part s) (Rmax c 0) (negative_part s)).

Lemma signed_mass_add s t A : signed_mass (signed_add s t) A = signed_mass s A + signed_mass t A.
Proof. unfold signed_mass. simpl. rewrite Rabs_R1. ring. Qed.

Lemma signed_mass_scale c s A : signed_mass (signed_scale c s) A = c * signed_mass s A.
Proof.
  unfold signed_mass. simpl. replace (Rabs (Rmax c 0)) with (c + Rabs (Rmin c 0)) by piecewise. ring.
Qed.

Lemma functional_signed s : functional (signed_integral s).
Proof. unfold signed_integral. auto. Qed.

Lemma signed_integral_indicator s A :
  measurable A -> signed_integral s (indicator A) = signed_mass s A.
Proof. intros HA. unfold signed_integral. now rewrite !integral_indicator. Qed.

Lemma signed_integral_unique s E : functional E ->
  (forall A, measurable A -> signed_mass s A = E (indicator A)) ->
  forall f, bounded_measurable f -> signed_integral s f = E f.
Proof.
  intros HE same. apply functionals_agree; [apply functional_signed|assumption|].
  intros A HA. rewrite signed_integral_indicator; auto.
Qed.

Lemma signed_integral_add s t f : bounded_measurable f ->
  signed_integral (signed_add s t) f = signed_integral s f + signed_integral t f.
Proof.
  apply (signed_integral_unique _ (fun f => signed_integral s f + signed_integral t f)).
  - auto using functional_signed.
  - intros A HA. now rewrite signed_mass_add, !signed_integral_indicator.
Qed.

Lemma signed_integral_scale c s f : bounded_measurable f ->
  signed_integral (signed_scale c s) f = c * signed_integral s f.
Proof.
  apply (signed_integral_unique _ (fun f => c * signed_integral s f)).
  - auto using functional_signed.
  - intros A HA. now rewrite signed_mass_scale, signed_integral_indicator.
Qed.
End Operations.

Section Norm.
Context {M : metric_space}.
Implicit Types s t : signed_measure M.

(** KR does not depend on how a signed measure is written as a difference. *)
Theorem KR_well_defined s t :
  (forall A, measurable A -> signed_mass s A = signed_mass t A) -> KR s = KR t.
Proof.
  intros same.
  assert (integrals : forall f, bounded_measurable f -> signed_integral s f = signed_integral t f).
  { apply signed_integral_unique; [apply functional_signed|].
    intros A HA. rewrite signed_integral_indicator; auto. }
  apply Rle_antisym; apply KR_least; intros f Hf;
    [rewrite integrals|rewrite <- integrals]; auto using KR_upper.
Qed.

Theorem KR_triangle s t : KR (signed_add s t) <= KR s + KR t.
Proof.
  apply KR_least. intros f Hf. rewrite signed_integral_add by auto.
  piecewise using (KR_upper s f Hf), (KR_upper t f Hf).
Qed.

Theorem KR_homogeneous c s : KR (signed_scale c s) = Rabs c * KR s.
Proof.
  apply Rle_antisym.
  - apply KR_least. intros f Hf. rewrite signed_integral_scale, Rabs_mult by auto.
    auto using Rmult_le_compat_l, Rabs_pos, KR_upper.
  - destruct (Rabs_pos c) as [positive|<-]; [|rewrite Rmult_0_l; apply KR_nonneg].
    set (k := KR (signed_scale c s)). assert (Rabs c * (k / Rabs c) = k) by (field; lra).
    enough (KR s <= k / Rabs c) by nra. apply KR_least. intros f Hf.
    generalize (KR_upper (signed_scale c s) f Hf).
    rewrite signed_integral_scale, Rabs_mult by auto. fold k. nra.
Qed.

(** If KR vanishes, so does the mass of each open set: minus its indicator is
    a limit of Lipschitz functions. *)
Lemma KR_zero_open s U : KR s = 0 -> is_open rho U -> signed_integral s (indicator U) = 0.
Proof.
  intros zero HU. set (f x := -1 * indicator U x).
  assert (bound : forall x, Rabs (f x) <= 1).
  { intros x. unfold f. piecewise using (indicator_range U x). }
  assert (converges : converges_boundedly (majorant f) f).
  { apply (majorant_converges f 1 bound). intros x e He. unfold f.
    destruct (classic (U x)) as [inside|outside].
    - destruct (HU x inside) as (r & Hr & ball). exists r. split; [assumption|].
      intros y near. apply ball in near. indicator_cases. lra.
    - exists 1. split; [lra|]. intros y _. indicator_cases; lra. }
  assert (vanishes : signed_integral s f = 0).
  { apply (closed_limit _ (agreement_closed _ _ (functional_signed s) functional_zero) _ _ converges).
    intros n. destruct (majorant_multiple f 1 bound n) as (c & g & _ & Hg & ->).
    assert (null : signed_integral s g = 0) by (piecewise using (KR_upper s g Hg), zero).
    unfold signed_integral in *. rewrite !integral_scale by auto. nra. }
  unfold signed_integral, f in *. rewrite !integral_scale in vanishes by auto using open_measurable. lra.
Qed.

Theorem KR_definite s : KR s = 0 <-> forall A, measurable A -> signed_mass s A = 0.
Proof.
  split.
  - intros zero A HA. rewrite <- signed_integral_indicator by assumption.
    apply (monotone_class (is_open rho) (borel M)) with (P := fun f => signed_integral s f = 0);
      auto using KR_zero_open.
    + intros x _. exists 1. split; [lra|easy].
    + intros U V HU HV x [in_U in_V].
      destruct (HU x in_U) as (r & Hr & ball), (HV x in_V) as (r' & Hr' & ball').
      exists (Rmin r r'). split; [now apply Rmin_pos|].
      intros y near. split; [apply ball|apply ball']; piecewise using near.
    + exact (agreement_closed _ _ (functional_signed s) functional_zero).
  - intros null. apply Rle_antisym; [|apply KR_nonneg]. apply KR_least. intros f Hf.
    rewrite (signed_integral_unique s _ functional_zero null) by auto. piecewise.
Qed.

Theorem KR_is_norm s t c :
  ((forall A, measurable A -> signed_mass s A = signed_mass t A) -> KR s = KR t) /\
  0 <= KR s /\ (KR s = 0 <-> forall A, measurable A -> signed_mass s A = 0) /\
  KR (signed_scale c s) = Rabs c * KR s /\ KR (signed_add s t) <= KR s + KR t.
Proof. auto 7 using KR_well_defined, KR_nonneg, KR_definite, KR_homogeneous, KR_triangle. Qed.
End Norm.
