(** * Independent pairs, Fubini's theorem and mixtures of kernels *)

From Mixbound Require Export Kernel.

(** [K] started from [phi w]. *)
Definition precompose {W X Y : measurable_space} (K : kernel X Y) (phi : W -> X)
  (Hphi : measurable_map phi) : kernel W Y :=
  {| transition w := K (phi w);
     transition_measurable B HB := measurable_fun_comp _ phi (transition_measurable _ _ K B HB) Hphi |}.

Section Pair.
Context {W X Y : measurable_space} (K : kernel W X) (L : kernel W Y).

Definition pair_mean w (F : product X Y -> R) :=
  integral (K w) (fun x => integral (L w) (fun y => F (x, y))).

Lemma slice_measurable (F : product X Y -> R) x :
  bounded_measurable F -> bounded_measurable (fun y => F (x, y)).
Proof. intros HF. apply (bounded_measurable_comp F); auto. Qed.

Lemma partial_measurable (nu : probability Y) (F : product X Y -> R) :
  bounded_measurable F -> bounded_measurable (fun x => integral nu (fun y => F (x, y))).
Proof. exact (kernel_measurable_joint (constant_kernel X nu) F). Qed.

Lemma functional_pair_mean w : functional (pair_mean w).
Proof.
  unfold pair_mean. split.
  - intros a F G HF HG. rewrite <- integral_linear by now apply partial_measurable.
    apply integral_ext. intros x. apply integral_linear; now apply slice_measurable.
  - intros u F converges. assert (terms := fun n => bounded_measurable_term u F n converges).
    apply (integral_limit _ (fun n x => integral (L w) (fun y => u n (x, y)))). repeat split.
    + intros n. now apply partial_measurable.
    + destruct converges as (_ & [b Hb] & _). exists b. intros n x.
      apply expectation_bound; [now apply slice_measurable|auto].
    + intros x. apply (functional_limit _ (@functional_comp Y (product X Y) (fun y => (x, y)) _
        ltac:(auto) (functional_integral (L w))) u F converges).
Qed.

Lemma pair_mean_nonneg w C : measurable C -> 0 <= pair_mean w (indicator C).
Proof.
  intros HC. apply integral_nonneg; [apply partial_measurable; auto|]. intros x.
  apply integral_nonneg; [apply slice_measurable; auto|]. intros y. apply indicator_range.
Qed.

Lemma pair_mean_total w : pair_mean w (indicator (fun _ => True)) = 1.
Proof.
  replace (indicator _) with (fun _ : product X Y => 1) by (extensionality p; now rewrite indicator_in).
  unfold pair_mean. now rewrite !expectation_const.
Qed.

Lemma pair_mean_measurable C : measurable C -> measurable_fun (fun w => pair_mean w (indicator C)).
Proof.
  intros HC.
  apply (kernel_measurable_joint K (fun p => integral (L (fst p)) (fun y => indicator C (snd p, y)))).
  apply (kernel_measurable_joint (precompose L _ (@measurable_fst W X))
    (fun p => indicator C (snd (fst p), snd p))).
  apply (@bounded_measurable_comp _ (product X Y) (indicator C)); [auto|].
  apply measurable_map_pair; [apply (measurable_map_snd _ measurable_fst)|apply measurable_snd].
Qed.

(** Independent draws from [K w] and from [L w]. *)
Definition pair_kernel : kernel W (product X Y) :=
  {| transition w := {|
       probability_measure := {|
         mass C := pair_mean w (indicator C);
         mass_nonneg := pair_mean_nonneg w;
         mass_additive := functional_additive _ _ (functional_pair_mean w) (fun _ _ => eq_refl) |};
       probability_total := pair_mean_total w |};
     transition_measurable := pair_mean_measurable |}.

Lemma integral_pair w F : bounded_measurable F ->
  integral (pair_kernel w) F = integral (K w) (fun x => integral (L w) (fun y => F (x, y))).
Proof. now apply (integral_unique _ _ (functional_pair_mean w)). Qed.
End Pair.

Definition independent {X Y} (mu : probability X) (nu : probability Y) : probability (product X Y) :=
  pair_kernel (constant_kernel (discrete unit) mu) (constant_kernel _ nu) tt.

Lemma integral_independent {X Y} (mu : probability X) (nu : probability Y) F : bounded_measurable F ->
  integral (independent mu nu) F = integral mu (fun x => integral nu (fun y => F (x, y))).
Proof. exact (integral_pair (constant_kernel (discrete unit) mu) (constant_kernel _ nu) tt F). Qed.

Definition swap {X Y} (p : product X Y) : product Y X := (snd p, fst p).

Lemma measurable_swap {X Y} : measurable_map (@swap X Y).
Proof. apply measurable_map_pair; [apply measurable_snd|apply measurable_fst]. Qed.

Lemma swap_measurable {X Y} (F : product Y X -> R) :
  bounded_measurable F -> bounded_measurable (fun p => F (swap p)).
Proof. intros HF. exact (bounded_measurable_comp F swap HF measurable_swap). Qed.

Theorem fubini {X Y} (mu : probability X) (nu : probability Y) F : bounded_measurable F ->
  integral (independent mu nu) F = integral (independent nu mu) (fun p => F (swap p)).
Proof.
  revert F. apply product_induction.
  - apply agreement_closed; [auto|]. exact (functional_comp swap _ measurable_swap (functional_integral _)).
  - intros A B HA HB.
    assert (HF : @bounded_measurable (product X Y) (fun p => indicator A (fst p) * indicator B (snd p))).
    { apply bounded_measurable_mul; apply bounded_measurable_comp; auto. }
    rewrite !integral_independent by first [exact HF|exact (swap_measurable _ HF)]. simpl.
    rewrite (integral_ext mu _ (fun x => integral nu (indicator B) * indicator A x)),
      (integral_ext nu (fun _ => integral mu _) (fun y => integral mu (indicator A) * indicator B y)).
    + rewrite !integral_scale by auto. ring.
    + intros y. rewrite Rmult_comm, <- integral_scale by auto. apply integral_ext. intros x. ring.
    + intros x. rewrite integral_scale by auto. ring.
Qed.

(** The start together with a draw from [K]. *)
Definition with_start {X Y} (K : kernel X Y) : kernel X (product X Y) :=
  pair_kernel (deterministic (fun x => x) measurable_map_id) K.

Lemma integral_with_start {X Y} (K : kernel X Y) x F : bounded_measurable F ->
  integral (with_start K x) F = integral (K x) (fun y => F (x, y)).
Proof.
  intros HF. unfold with_start. rewrite integral_pair by assumption.
  now apply (integral_dirac x (fun x' => integral (K x) (fun y => F (x', y)))), partial_measurable.
Qed.

Section Mixture.
Context {X Y : measurable_space} (a : X -> R) (Ha : measurable_fun a)
  (range : forall x, 0 <= a x <= 1) (K L : kernel X Y).

(** A draw from [K x] with probability [a x], and otherwise from [L x]. *)
Definition mixture : kernel X Y.
Proof.
  unshelve refine {| transition x := {| probability_measure := weighted_sum (a x) (K x) (1 - a x) (L x) |} |}.
  - abstract (simpl; rewrite !probability_total; piecewise using (range x)).
  - abstract (intros B HB; simpl; auto 6 using transition_measurable).
Defined.

Lemma integral_mixture x f : bounded_measurable f ->
  integral (mixture x) f = a x * integral (K x) f + (1 - a x) * integral (L x) f.
Proof.
  intros Hf. simpl. rewrite integral_weighted_sum, !Rabs_pos_eq; auto; generalize (range x); lra.
Qed.
End Mixture.
