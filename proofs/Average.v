(** * The averaged distance to stationarity does not increase

    KR is convex, so mixing over an earlier step can only lower its average. *)

From Mixbound Require Export Net.

(** The mean, over starts drawn from [w], of the distance from [K z] to [pi]. *)
Definition average_distance {Z} {M : metric_space} (w : probability Z) (K : kernel Z M)
  (pi : probability M) := integral w (fun z => KR_distance (K z) pi).

(** The transition kernels of a Markov process with stationary law [pi]. *)
Definition semigroup {X} (pi : probability X) (P : R -> kernel X X) :=
  (forall t, 0 <= t -> stationary pi (P t)) /\
  forall s t x, 0 <= s -> 0 <= t -> same_measure (P (s + t) x) (compose (P s) (P t) x).

(** All that is used of the Markov property. Unlike [semigroup], it also holds
    for a discrete chain that is sped up. *)
Definition markov {X} (pi : probability X) (P : R -> kernel X X) :=
  forall s t, 0 <= s <= t ->
  exists Q, stationary pi Q /\ forall x, same_measure (P t x) (compose Q (P s) x).

Definition floor (r : R) : nat := Z.to_nat (up r - 1).

Lemma floor_spec r : 0 <= r -> INR (floor r) <= r < INR (floor r) + 1.
Proof.
  intros nonneg. destruct (archimed r). assert (0 < up r)%Z by (apply lt_IZR; lra).
  unfold floor. rewrite INR_IZR_INZ, Z2Nat.id, minus_IZR by lia. lra.
Qed.

Lemma floor_mono r s : 0 <= r <= s -> (floor r <= floor s)%nat.
Proof.
  intros range. apply Nat.lt_succ_r, INR_lt. rewrite S_INR.
  generalize (floor_spec r), (floor_spec s). lra.
Qed.

Lemma semigroup_markov {X} (pi : probability X) P : semigroup pi P -> markov pi P.
Proof.
  intros [invariant chapman] s t order. exists (P (t - s)). split; [apply invariant; lra|].
  intros x. replace t with (t - s + s) at 1 by ring. apply chapman; lra.
Qed.

Lemma steps_later {X} (P : kernel X X) m n x : (m <= n)%nat ->
  same_measure (steps P n x) (compose (steps P (n - m)) (steps P m) x).
Proof.
  intros order. apply same_measure_by_integrals. intros f Hf.
  now rewrite integral_compose, <- integral_steps_add, Nat.sub_add.
Qed.

Lemma sped_up_markov {X} (pi : probability X) P speed :
  0 <= speed -> stationary pi P -> markov pi (fun t => steps P (floor (speed * t))).
Proof.
  intros nonneg invariant s t order. eexists. split; [|intros x; apply steps_later, floor_mono; nra].
  now apply stationary_steps.
Qed.

Record observable (X Y : measurable_space) := {
  observe :> X -> Y;
  observe_measurable : measurable_map observe }.
#[global] Hint Resolve observe_measurable : core.

(** The law of [phi] of the nth state, given the whole starting state. *)
Definition observed {Z Y} (P : kernel Z Z) (phi : observable Z Y) n : kernel Z Y :=
  compose (steps P n) (deterministic phi (observe_measurable _ _ phi)).

Lemma integral_observed {Z Y} P (phi : observable Z Y) n z f : bounded_measurable f ->
  integral (observed P phi n z) f = integral (steps P n z) (fun y => f (phi y)).
Proof.
  intros Hf. unfold observed. rewrite integral_compose by assumption.
  apply integral_ext. intros y. now apply integral_dirac.
Qed.

Lemma observable_measurable {Z Y} (phi : observable Z Y) f :
  bounded_measurable f -> bounded_measurable (fun z => f (phi z)).
Proof. auto using bounded_measurable_comp. Qed.
#[global] Hint Resolve observable_measurable : core.

Section Monotone.
Context {M : metric_space} (HM : separable M) (pi : probability M).

Lemma average_distance_mixing {Y Z} (v : probability Y) (w : probability Z)
  (Q : kernel Y Z) (K : kernel Z M) (L : kernel Y M) :
  same_measure (bind v Q) w -> (forall y, same_measure (L y) (compose Q K y)) ->
  average_distance v L pi <= average_distance w K pi.
Proof.
  intros start factors. unfold average_distance.
  rewrite <- (same_measure_integral _ _ _ start), integral_bind by auto.
  apply integral_mono; auto. intros y. apply KR_distance_least. intros f Hf.
  rewrite (same_measure_integral _ _ f (factors y)), integral_compose by auto.
  rewrite <- (expectation_const (Q y) (integral pi f)).
  apply integral_close; auto using KR_distance_upper.
Qed.

Theorem markov_monotone P s t : markov pi P -> 0 <= s <= t ->
  average_distance pi (P t) pi <= average_distance pi (P s) pi.
Proof.
  intros HP order. destruct (HP s t order) as (Q & invariant & factors).
  now apply (average_distance_mixing pi pi Q).
Qed.

Corollary semigroup_monotone P s t : semigroup pi P -> 0 <= s <= t ->
  average_distance pi (P t) pi <= average_distance pi (P s) pi.
Proof. auto using markov_monotone, semigroup_markov. Qed.

Theorem chain_monotone P m n : stationary pi P -> (m <= n)%nat ->
  average_distance pi (steps P n) pi <= average_distance pi (steps P m) pi.
Proof.
  intros invariant order. apply (average_distance_mixing pi pi (steps P (n - m))).
  - now apply stationary_steps.
  - intros x. now apply steps_later.
Qed.

Theorem state_monotone {Z} (w : probability Z) P (phi : observable Z M) m n :
  stationary w P -> (m <= n)%nat ->
  average_distance w (observed P phi n) pi <= average_distance w (observed P phi m) pi.
Proof.
  intros invariant order. apply (average_distance_mixing w w (steps P (n - m))).
  - now apply stationary_steps.
  - intros z. apply same_measure_by_integrals. intros f Hf.
    rewrite integral_compose, integral_observed by assumption.
    rewrite (integral_ext _ _ _ (fun y => integral_observed P phi m y f Hf)).
    now rewrite <- integral_steps_add, Nat.sub_add by auto.
Qed.

Theorem coordinate_below_state {Z} (w : probability Z) (start : kernel M Z) (K : kernel Z M) :
  same_measure (bind pi start) w ->
  average_distance pi (compose start K) pi <= average_distance w K pi.
Proof. intros mixes. now apply (average_distance_mixing pi w start). Qed.
End Monotone.
