(** * Markov kernels *)

From Mixbound Require Export FiniteSupport.

Record kernel (X Y : measurable_space) := {
  transition :> X -> probability Y;
  transition_measurable B : measurable B -> measurable_fun (fun x => transition x B) }.

Section Action.
Context {X Y : measurable_space} (K : kernel X Y).

(** Integration against a kernel keeps a function of both points measurable. *)
Lemma kernel_measurable_joint (F : product X Y -> R) : bounded_measurable F ->
  bounded_measurable (fun x => integral (K x) (fun y => F (x, y))).
Proof.
  assert (slice : forall x, functional (fun F : product X Y -> R => integral (K x) (fun y => F (x, y)))).
  { intros x. apply (@functional_comp Y (product X Y) (fun y => (x, y))); auto. }
  intros HF. split.
  - revert F HF. apply product_induction; [split|].
    + intros a F G HF HG IHF IHG.
      eapply measurable_fun_ext; [|intros x; symmetry; apply (functional_linear _ (slice x) a F G HF HG)].
      auto.
    + intros u F converges IH. apply (measurable_fun_limit _ _ IH).
      intros x. now apply (functional_limit _ (slice x)).
    + intros A B HA HB. apply measurable_fun_ext with (fun x => indicator A x * K x B).
      * auto using transition_measurable.
      * intros x. simpl. rewrite integral_scale, integral_indicator; auto.
  - destruct HF as [HF [b Hb]]. exists b. intros x. apply expectation_bound; [|auto].
    apply (measurable_fun_comp F); auto.
Qed.

Lemma kernel_measurable f : bounded_measurable f -> bounded_measurable (fun x => integral (K x) f).
Proof.
  intros Hf. apply (kernel_measurable_joint (fun p => f (snd p))).
  apply (bounded_measurable_comp f); auto.
Qed.

Lemma kernel_mass_measurable B : measurable B -> bounded_measurable (fun x => K x B).
Proof.
  intros HB. apply (bounded_measurable_ext _ _ (kernel_measurable (indicator B) ltac:(auto))).
  intros x. now apply integral_indicator.
Qed.

Lemma functional_kernel E : functional E -> functional (fun f => E (fun x => integral (K x) f)).
Proof.
  intros [linear limit]. split.
  - intros a f g Hf Hg. rewrite <- linear by now apply kernel_measurable.
    f_equal. extensionality x. now apply integral_linear.
  - intros u f converges. apply (limit (fun n x => integral (K x) (u n))). repeat split.
    + intros n. apply kernel_measurable, (bounded_measurable_term u f n converges).
    + destruct converges as (Hu & [b Hb] & _). exists b. auto using expectation_bound.
    + intros x. now apply integral_limit.
Qed.

Lemma bind_indicator (mu : measure X) B : measurable B ->
  integral mu (fun x => K x B) = integral mu (fun x => integral (K x) (indicator B)).
Proof. intros HB. apply integral_ext. intros x. now rewrite integral_indicator. Qed.
End Action.

#[global] Hint Resolve kernel_measurable kernel_mass_measurable : core.

(** The law after one step of [K] from the law [mu]. *)
Definition bind {X Y} (mu : probability X) (K : kernel X Y) : probability Y.
Proof.
  unshelve refine {| probability_measure := {| mass B := integral mu (fun x => K x B) |} |}.
  - abstract (intros B HB; apply integral_nonneg; auto using mass_nonneg).
  - abstract exact (functional_additive _ _
      (functional_kernel K _ (functional_integral mu)) (bind_indicator K mu)).
  - abstract (simpl; rewrite <- (expectation_const mu 1); apply integral_ext;
      intros x; apply probability_total).
Defined.

Lemma integral_bind {X Y} (mu : probability X) (K : kernel X Y) f : bounded_measurable f ->
  integral (bind mu K) f = integral mu (fun x => integral (K x) f).
Proof.
  exact (integral_unique (bind mu K) _
    (functional_kernel K _ (functional_integral mu)) (bind_indicator K mu) f).
Qed.

(** A step of [K], then a step of [L]. *)
Definition compose {X Y W} (K : kernel X Y) (L : kernel Y W) : kernel X W.
Proof.
  refine {| transition x := bind (K x) L |}. abstract (intros B HB; simpl; auto).
Defined.

Lemma integral_compose {X Y W} (K : kernel X Y) (L : kernel Y W) x f : bounded_measurable f ->
  integral (compose K L x) f = integral (K x) (fun y => integral (L y) f).
Proof. apply integral_bind. Qed.

(** The kernel that moves from [x] to [phi x] for sure. *)
Definition deterministic {X Y : measurable_space} (phi : X -> Y) (Hphi : measurable_map phi) :
  kernel X Y.
Proof.
  refine {| transition x := dirac (phi x) |}.
  abstract (intros B HB; apply (measurable_fun_comp (indicator B)); auto).
Defined.

Definition constant_kernel X {Y} (nu : probability Y) : kernel X Y :=
  {| transition _ := nu; transition_measurable B _ := measurable_fun_const (nu B) |}.

(** [n] steps of [P]. *)
Fixpoint steps {X} (P : kernel X X) (n : nat) : kernel X X :=
  match n with
  | O => deterministic (fun x => x) measurable_map_id
  | S k => compose P (steps P k)
  end.

Lemma integral_steps_0 {X} (P : kernel X X) x f :
  bounded_measurable f -> integral (steps P 0 x) f = f x.
Proof. apply integral_dirac. Qed.

Lemma integral_steps_S {X} (P : kernel X X) n x f : bounded_measurable f ->
  integral (steps P (S n) x) f = integral (P x) (fun y => integral (steps P n y) f).
Proof. apply integral_bind. Qed.

Lemma integral_steps_add {X} (P : kernel X X) m n f : bounded_measurable f -> forall x,
  integral (steps P (m + n) x) f = integral (steps P m x) (fun y => integral (steps P n y) f).
Proof.
  intros Hf. induction m as [|m IH]; intros x.
  - rewrite integral_steps_0; auto.
  - rewrite Nat.add_succ_l, !integral_steps_S by auto. now apply integral_ext.
Qed.

Definition stationary {X} (pi : probability X) (P : kernel X X) := same_measure (bind pi P) pi.

Lemma stationary_integral {X} (pi : probability X) P f :
  stationary pi P -> bounded_measurable f ->
  integral pi (fun x => integral (P x) f) = integral pi f.
Proof. intros invariant Hf. rewrite <- integral_bind by assumption. now apply same_measure_integral. Qed.

Lemma stationary_by_integrals {X} (pi : probability X) (P : kernel X X) :
  (forall f, bounded_measurable f -> integral pi (fun x => integral (P x) f) = integral pi f) ->
  stationary pi P.
Proof. intros same. apply same_measure_by_integrals. intros f Hf. rewrite integral_bind; auto. Qed.

Lemma stationary_steps {X} (pi : probability X) P n : stationary pi P -> stationary pi (steps P n).
Proof.
  intros invariant. apply stationary_by_integrals. intros f Hf. induction n as [|n IH].
  - apply integral_ext. intros x. now apply integral_steps_0.
  - rewrite (integral_ext pi _ _ (fun x => integral_steps_S P n x f Hf)).
    rewrite stationary_integral; auto.
Qed.
