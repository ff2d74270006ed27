(** * From a fixed start, the KR distance to stationarity can rise *)

From Mixbound Require Export SmallChains.

Inductive trit := t0 | t1 | t2.
Definition trits := [t0; t1; t2].
Definition trit_value (x : trit) : R := match x with t0 => 0 | t1 => 1 | t2 => 2 end.

Definition swapping_rows (x y : trit) : R :=
  match x, y with
  | t0, t0 => 3/4 | t0, t1 => 0   | t0, t2 => 1/4
  | t1, t0 => 0   | t1, t1 => 1/4 | t1, t2 => 3/4
  | t2, t0 => 1/4 | t2, t1 => 3/4 | t2, t2 => 0
  end.

Lemma trits_complete x : In x trits.
Proof. destruct x; simpl; auto. Qed.

Lemma trits_spaced x y : Rabs (trit_value x - trit_value y) < 1 -> x = y.
Proof. intros close. destruct x, y; trivial; exfalso; revert close; simpl; piecewise. Qed.

Lemma swapping_rows_laws x : is_law trits (swapping_rows x).
Proof. split; [intros []|]; destruct x; simpl; lra. Qed.

Lemma thirds_law : is_law trits (fun _ => 1/3).
Proof. split; simpl; intros; lra. Qed.

Definition three_points : metric_space := spaced_points trit_value 1 Rlt_0_1 trits_spaced.
Definition swapping_chain : kernel three_points three_points := matrix_kernel trits _ swapping_rows_laws.
Definition thirds : probability three_points := law_of trits _ thirds_law.

Lemma integral_thirds f : integral thirds f = (f t0 + f t1 + f t2) / 3.
Proof. etransitivity; [apply (integral_law_of trits trits_complete) | simpl; lra]. Qed.

Lemma swapping_stationary : stationary thirds swapping_chain.
Proof.
  apply stationary_by_integrals. intros f _. rewrite !integral_thirds.
  do 3 setoid_rewrite (integral_law_of trits trits_complete _ (swapping_rows_laws _) f) at 1. simpl. lra.
Qed.

Lemma swapping_distance n value (best : trit -> R) :
  let gap f := Nat.iter n (fun g x => sum_over trits (fun y => swapping_rows x y * g y)) f t1 - (f t0 + f t1 + f t2) / 3 in
  (forall f, Rabs (f t0 - f t1) <= 1 -> Rabs (f t1 - f t2) <= 1 -> Rabs (gap f) <= value) ->
  @Lip11 three_points rho best -> gap best = value ->
  KR_distance (steps swapping_chain n t1) thirds = value.
Proof.
  intros gap bound Hbest attains.
  assert (gap_is : forall f, integral (steps swapping_chain n t1) f - integral thirds f = gap f).
  { intros f. rewrite integral_thirds. unfold gap. f_equal. apply (integral_matrix_steps trits trits_complete). }
  apply KR_distance_attained with best; [|assumption | now rewrite gap_is].
  intros f [_ lipschitz]. rewrite gap_is. apply bound; (eapply Rle_trans; [apply lipschitz | simpl; piecewise]).
Qed.

Theorem fixed_start_rises :
  stationary thirds swapping_chain /\
  KR_distance (steps swapping_chain 0 t1) thirds = 2/3 /\
  KR_distance (steps swapping_chain 1 t1) thirds = 3/4 /\
  KR_distance (steps swapping_chain 2 t1) thirds = 7/24.
Proof.
  pose (peak x := match x with t1 => 1 | _ => 0 end). pose (slope x := trit_value x - 1).
  assert (@Lip11 three_points rho peak /\ @Lip11 three_points rho slope) as [Hpeak Hslope].
  { unfold slope. split; (split; [intros [] | intros [] []]); simpl; piecewise. }
  split; [exact swapping_stationary|]. split; [|split].
  - apply (swapping_distance 0 _ peak); [intros f; simpl; piecewise | assumption | simpl; lra].
  - apply (swapping_distance 1 _ slope); [intros f; simpl; piecewise | assumption | unfold slope; simpl; lra].
  - apply (swapping_distance 2 _ peak); [intros f; simpl; piecewise | assumption | simpl; lra].
Qed.
