(** * Laws on one bit *)

From Mixbound Require Export Average Hypercube SmallChains.

Definition bit_value (b : bool) : R := if b then 1 else 0.

#[global] Hint Resolve bit_fun : core.

Lemma integral_one_bit (mu : probability bit) f :
  integral mu f = (f true - f false) * integral mu bit_value + f false.
Proof.
  rewrite <- (expectation_const mu (f false)) at 2. rewrite <- integral_linear by auto.
  apply integral_ext. intros []; simpl; ring.
Qed.

Lemma KR_one_bit (mu nu : probability bit) :
  KR_distance mu nu = Rabs (integral mu bit_value - integral nu bit_value).
Proof.
  apply Rle_antisym.
  - apply KR_distance_least. intros f [_ lipschitz]. rewrite (integral_one_bit mu f), (integral_one_bit nu f).
    set (gap := integral mu bit_value - integral nu bit_value).
    replace (_ + f false - _) with ((f true - f false) * gap) by (unfold gap; ring).
    assert (Rabs (f true - f false) <= 1) by (apply (lipschitz true false)).
    rewrite Rabs_mult. generalize (Rabs_pos gap). nra.
  - apply KR_distance_upper. split; [intros [] | intros [] []]; simpl; unfold bit_distance; simpl; piecewise.
Qed.

Lemma average_distance_one_bit {Z} (w : probability Z) (K : kernel Z bit) (pi : probability bit) :
  average_distance w K pi = integral w (fun z => Rabs (integral (K z) bit_value - integral pi bit_value)).
Proof. apply integral_ext. intros z. apply KR_one_bit. Qed.

(** Every function on a discrete space can be observed. *)
Definition observe_discrete {T} {Y : measurable_space} (phi : T -> Y) : observable (discrete T) Y :=
  Build_observable (discrete T) Y phi (fun _ _ => I).

Definition discrete_kernel {T} {Y : measurable_space} (K : T -> probability Y) : kernel (discrete T) Y :=
  Build_kernel (discrete T) Y K (fun _ _ => measurable_fun_discrete _).

(** [start x] is the law of Z given that [phi Z = x], where Z has law [w] and [phi Z] has law [pi]. *)
Definition conditional_start {Z Y} (w : probability Z) (phi : observable Z Y) (pi : probability Y)
    (start : kernel Y Z) :=
  same_measure (bind pi start) w /\ forall x, start x (fun z => phi z = x) = 1.
