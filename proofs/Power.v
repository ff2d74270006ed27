(** * Vectors of d coordinates

    A point of [power X d] is a nest of pairs [(x1, (x2, ... (xd, tt)))]. *)

From Mixbound Require Export Product Average.

Fixpoint power (X : measurable_space) (d : nat) : measurable_space :=
  match d with O => discrete unit | S k => product X (power X k) end.

(** The law of [d] independent draws from [pi]. *)
Fixpoint iid {X} (pi : probability X) d : probability (power X d) :=
  match d with O => @dirac (discrete unit) tt | S k => independent pi (iid pi k) end.

(** Each coordinate moves by [K], independently of the others. *)
Fixpoint coordinatewise {X} (K : kernel X X) d : kernel (power X d) (power X d) :=
  match d with
  | O => constant_kernel _ (@dirac (discrete unit) tt)
  | S k => pair_kernel (precompose K _ measurable_fst) (precompose (coordinatewise K k) _ measurable_snd)
  end.

(** The product over the coordinates of [k (z i) (y i)]. *)
Fixpoint product_over {X : measurable_space} (k : X -> X -> R) d : power X d -> power X d -> R :=
  match d with
  | O => fun _ _ => 1
  | S n => fun z y => k (fst z) (fst y) * product_over k n (snd z) (snd y)
  end.

(** Coordinate 1. In dimension 0 there is none, and [default] stands in. *)
Definition first {X : measurable_space} (default : X) d : observable (power X d) X :=
  match d with
  | O => Build_observable _ _ (fun _ => default) (measurable_map_const default)
  | S k => Build_observable _ _ _ measurable_fst
  end.

(** Coordinate 1 starts at the given point, and the others in stationarity. *)
Definition others_stationary {X} (pi : probability X) d : kernel X (power X d) :=
  match d with
  | O => constant_kernel X (iid pi 0)
  | S k => with_start (constant_kernel X (iid pi k))
  end.

Lemma others_stationary_mixes {X} (pi : probability X) d :
  same_measure (bind pi (others_stationary pi d)) (iid pi d).
Proof.
  apply same_measure_by_integrals. intros F HF. rewrite integral_bind by assumption.
  destruct d as [|d]; [apply (expectation_const pi (integral (iid pi 0) F))|].
  cbn [iid others_stationary]. rewrite (integral_independent pi (iid pi d)) by assumption.
  apply integral_ext. intros x. now apply (integral_with_start (constant_kernel X (iid pi d))).
Qed.

Lemma integral_first {X} (pi : probability X) default d f : bounded_measurable f ->
  integral (iid pi (S d)) (fun z => f (first default (S d) z)) = integral pi f.
Proof.
  intros Hf. etransitivity; [apply integral_independent, (observable_measurable (first default (S d)) f Hf)|].
  apply integral_ext. intros x. apply (expectation_const (iid pi d) (f x)).
Qed.

Section ProductOver.
Context {X : measurable_space}.

Definition measurable_fun2 {Y : measurable_space} (k : Y -> Y -> R) :=
  forall (W : measurable_space) (u v : W -> Y),
  measurable_map u -> measurable_map v -> measurable_fun (fun w => k (u w) (v w)).

Lemma product_over_measurable (k : X -> X -> R) d :
  measurable_fun2 k -> measurable_fun2 (product_over k d).
Proof.
  intros Hk. induction d as [|d IH]; intros W u v Hu Hv; simpl; [auto|].
  apply measurable_fun_mul; [apply Hk|apply IH];
    first [now apply (@measurable_map_fst X (power X d))|now apply (@measurable_map_snd X (power X d))].
Qed.

Lemma product_over_pos (k : X -> X -> R) d :
  (forall x y, 0 < k x y) -> forall z y, 0 < product_over k d z y.
Proof. intros positive. induction d; simpl; intros; [lra|auto using Rmult_lt_0_compat]. Qed.

Lemma product_over_balance (r k : X -> X -> R) d : (forall x y, r x y * k x y = k y x) ->
  forall z y, product_over r d z y * product_over k d z y = product_over k d y z.
Proof.
  intros balance. induction d as [|d IH]; simpl; intros z y; [ring|].
  destruct z as [x z], y as [x' y]. simpl. rewrite <- (balance x x'), <- (IH z y). ring.
Qed.
End ProductOver.
