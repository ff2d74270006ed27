(** * The Metropolis-Hastings kernel and its reversibility *)

From Mixbound Require Export Density Reversible.

(** [P] proposes [y] from [Q x], and moves there with probability [min (1, ratio x y)]. *)
Definition is_metropolis {Z} (P Q : kernel Z Z) (ratio : Z -> Z -> R) :=
  forall x f, bounded_measurable f -> integral (P x) f
  = integral (Q x) (fun y => Rmin 1 (ratio x y) * f y + (1 - Rmin 1 (ratio x y)) * f x).

Section Metropolis.
Context {Z : measurable_space} (Q : kernel Z Z) (ratio : Z -> Z -> R).
Hypothesis ratio_measurable : measurable_fun2 ratio.
Hypothesis ratio_pos : forall x y, 0 < ratio x y.

Definition acceptance (p : product Z Z) := Rmin 1 (ratio (fst p) (snd p)).

Lemma acceptance_range p : 0 <= acceptance p <= 1.
Proof. unfold acceptance. piecewise using (ratio_pos (fst p) (snd p)). Qed.

Lemma acceptance_measurable : bounded_measurable acceptance.
Proof.
  apply (bounded_measurable_by 1); [|intros p; piecewise using (acceptance_range p)].
  apply measurable_fun_min; [auto|]. exact (ratio_measurable _ _ _ measurable_fst measurable_snd).
Qed.

Definition metropolis : kernel Z Z :=
  compose (with_start Q) (mixture acceptance (proj1 acceptance_measurable) acceptance_range
    (deterministic _ measurable_snd) (deterministic _ measurable_fst)).

Lemma integral_metropolis x f : bounded_measurable f ->
  integral (metropolis x) f
  = integral (Q x) (fun y => Rmin 1 (ratio x y) * f y + (1 - Rmin 1 (ratio x y)) * f x).
Proof.
  intros Hf. unfold metropolis. rewrite integral_compose, integral_with_start by auto.
  apply integral_ext. intros y. rewrite integral_mixture by assumption.
  cbn [transition deterministic]. now rewrite !integral_dirac.
Qed.

Variable w : probability Z.

(** The joint law of a stationary state and its proposal. *)
Definition proposed := bind w (with_start Q).

Lemma integral_proposed F : bounded_measurable F ->
  integral proposed F = integral w (fun x => integral (Q x) (fun y => F (x, y))).
Proof.
  intros HF. unfold proposed. rewrite integral_bind by assumption.
  apply integral_ext. intros x. now apply integral_with_start.
Qed.

(** Accepted moves are as likely one way as the other. *)
Definition balanced := forall F, bounded_measurable F ->
  integral proposed (fun p => acceptance p * F p) = integral proposed (fun p => acceptance p * F (swap p)).

(** A rejection stays put, and so is symmetric of itself. *)
Lemma balanced_reversible : balanced -> reversible w metropolis.
Proof.
  intros balance. apply reversible_iff. assert (Ha := acceptance_measurable).
  assert (both : forall f g (u v : product Z Z -> Z), bounded_measurable f -> bounded_measurable g ->
    measurable_map u -> measurable_map v -> bounded_measurable (fun p => f (u p) * g (v p))).
  { auto using bounded_measurable_comp. }
  assert (parts : forall f g, bounded_measurable f -> bounded_measurable g -> pairing w metropolis f g
    = integral proposed (fun p => acceptance p * (f (fst p) * g (snd p)))
    + integral proposed (fun p => (1 - acceptance p) * (f (fst p) * g (fst p)))).
  { intros f g Hf Hg.
    assert (move := both f g _ _ Hf Hg measurable_fst measurable_snd).
    assert (stay := both f g _ _ Hf Hg measurable_fst measurable_fst).
    rewrite <- integral_add, integral_proposed by auto. apply integral_ext. intros x.
    assert (Hx := slice_measurable acceptance x Ha). unfold acceptance in *. simpl in Hx.
    rewrite integral_metropolis, <- integral_scale by auto. apply integral_ext. intros y. simpl. ring. }
  intros f g Hf Hg. rewrite !parts by assumption.
  rewrite (balance _ (both f g _ _ Hf Hg measurable_fst measurable_snd)).
  f_equal; apply integral_ext; intros p; simpl; ring.
Qed.

(** With the Hastings ratio, accepted moves have the symmetric density
    [min (q x y) (q y x)]. Cut it off where it is large, and apply Fubini. *)
Theorem metropolis_reversible q : measurable_fun2 q -> (forall x y, 0 < q x y) ->
  (forall x, has_density (Q x) w (q x)) -> (forall x y, ratio x y * q x y = q y x) ->
  reversible w metropolis.
Proof.
  intros Hq positive density hastings. apply balanced_reversible. intros F HF.
  assert (Ha := acceptance_measurable). assert (HF' := swap_measurable F HF).
  set (size (p : product Z Z) := Rmin (q (fst p) (snd p)) (q (snd p) (fst p))).
  assert (Hsize : measurable_fun size) by (apply measurable_fun_min; apply Hq; auto).
  apply (equal_by_cutoff size Hsize); [auto..|]. intros n.
  assert (Hcut := cutoff_measurable size Hsize n). set (flow p := cutoff size n p * size p).
  assert (Hflow : bounded_measurable flow).
  { apply cutoff_bounds; auto. intros p. split; [now apply Rlt_le, Rmin_pos|lra]. }
  assert (by_density : forall G, bounded_measurable G ->
    integral proposed (fun p => cutoff size n p * (acceptance p * G p))
    = integral (independent w w) (fun p => flow p * G p)).
  { intros G HG. rewrite integral_proposed, integral_independent by auto.
    apply integral_ext. intros x. apply density.
    - apply (slice_measurable (fun p => cutoff size n p * (acceptance p * G p))). auto.
    - apply (slice_measurable (fun p => flow p * G p)). auto.
    - intros y. unfold flow. replace (size (x, y)) with (acceptance (x, y) * q x y); [ring|].
      unfold size, acceptance. simpl. rewrite <- (hastings x y). generalize (positive x y).
      split_piecewise; nra. }
  rewrite (by_density F HF), (by_density _ HF'), fubini by auto. apply integral_ext. intros p.
  unfold flow, cutoff, indicator, size. simpl. now rewrite (Rmin_comm (q (snd p) _)).
Qed.
End Metropolis.
