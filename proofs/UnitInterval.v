(** * The uniform law on the unit interval

    It is an equal mixture of its copies on [m] equal parts. That is all the
    calculus needed here. *)

From Mixbound Require Export RealLine Cells CouplingBound.

Definition is_uniform (u : probability real_line) := forall c, u (fun x => x <= c) = Rmax 0 (Rmin c 1).

(** [y], shrunk into part [k] of [m]. *)
Definition into_part (m k : nat) (y : R) : real_line := (INR k + y) / INR m.

Definition mean_of_parts (m : nat) (F : real_line -> R) (y : real_line) :=
  sum_over (seq 0 m) (fun k => / INR m * F (into_part m k y)).

Lemma into_part_measurable m k : @measurable_map real_line real_line (into_part m k).
Proof. apply (@measurable_map_real real_line), measurable_continuous. unfold into_part, Rdiv. reg. Qed.

Lemma in_part_measurable m k F : bounded_measurable F -> @bounded_measurable real_line (fun y => F (into_part m k y)).
Proof. intros HF. exact (bounded_measurable_comp F _ HF (into_part_measurable m k)). Qed.

Lemma mean_of_parts_measurable m F : bounded_measurable F -> bounded_measurable (mean_of_parts m F).
Proof. intros HF. apply bounded_measurable_sum. auto using in_part_measurable. Qed.
#[global] Hint Resolve in_part_measurable mean_of_parts_measurable measurable_half_line : core.

Lemma mean_of_parts_close m F y v e : (0 < m)%nat ->
  (forall k, (k < m)%nat -> Rabs (F (into_part m k y) - v k) <= e) ->
  Rabs (mean_of_parts m F y - sum_over (seq 0 m) (fun k => / INR m * v k)) <= e.
Proof.
  intros m_pos%lt_0_INR close. pose proof (Rinv_0_lt_compat _ m_pos) as share. unfold mean_of_parts.
  replace e with (INR m * (/ INR m * e)) by (field; lra). revert share close. generalize (/ INR m), (into_part m).
  intros w part w_pos. clear m_pos. induction m as [|m IH]; intros close; [simpl; piecewise|].
  rewrite seq_S, !sum_over_app, S_INR. simpl.
  assert (term : Rabs (w * (F (part m y) - v m)) <= w * e).
  { rewrite Rabs_mult, (Rabs_pos_eq w) by lra. apply Rmult_le_compat_l; [lra | auto]. }
  piecewise using term, (IH ltac:(auto)).
Qed.

Lemma mean_of_parts_const m c y : (0 < m)%nat -> mean_of_parts m (fun _ => c) y = c.
Proof.
  intros m_pos%lt_0_INR. transitivity (INR (length (seq 0 m)) * (/ INR m * c)); [|rewrite seq_length; field; lra].
  unfold mean_of_parts. induction (seq 0 m) as [|k l IH]; cbn [length sum_over]; [simpl | rewrite S_INR, IH]; ring.
Qed.

Section Uniform.
Variables (u : probability real_line) (Hu : is_uniform u).

Lemma uniform_close (F G : real_line -> R) e : bounded_measurable F -> bounded_measurable G ->
  (forall x : R, 0 < x <= 1 -> Rabs (F x - G x) <= e) -> Rabs (integral u F - integral u G) <= e.
Proof.
  intros HF HG close. destruct (proj2 (bounded_measurable_sub F G HF HG)) as [b bound].
  set (below c := @indicator real_line (fun x => x <= c)).
  assert (Hbelow : forall c, bounded_measurable (below c)) by (unfold below; auto).
  eapply Rle_trans; [apply (integral_close u F G (fun x => (b - e) * (below 0 x + (1 - below 1 x)) + e)); auto 8|].
  - intros x. specialize (close x). specialize (bound x). unfold below. indicator_cases; lra.
  - rewrite integral_linear, integral_add, integral_sub, !expectation_const by auto. unfold below.
    rewrite !integral_indicator, !Hu by auto. replace (_ + (1 - _)) with 0 by piecewise. lra.
Qed.

Lemma uniform_ext (F G : real_line -> R) : bounded_measurable F -> bounded_measurable G ->
  (forall x : R, 0 < x <= 1 -> F x = G x) -> integral u F = integral u G.
Proof.
  intros HF HG same. lapply (uniform_close F G 0 HF HG); [piecewise|]. intros x ->%same. piecewise.
Qed.

Lemma integral_mean_of_parts m F : bounded_measurable F ->
  integral u (mean_of_parts m F) = sum_over (seq 0 m) (fun k => / INR m * integral u (fun y => F (into_part m k y))).
Proof.
  intros HF. unfold mean_of_parts. rewrite integral_sum by auto.
  apply sum_over_ext. intros k _. apply integral_scale. auto.
Qed.

Lemma uniform_self_similar m F : (0 < m)%nat -> bounded_measurable F -> integral u F = integral u (mean_of_parts m F).
Proof.
  intros m_pos%lt_0_INR HF. rewrite integral_mean_of_parts by assumption. revert F HF. apply real_line_induction.
  - apply (agreement_closed (integral u)); [auto|].
    induction (seq 0 m) as [|k l IH]; cbn [sum_over]; [apply (@functional_zero real_line)|].
    apply (@functional_add real_line), IH.
    apply (@functional_scale real_line), (@functional_comp real_line real_line _ (integral u)); auto using into_part_measurable.
  - intros c. rewrite sum_over_scale.
    rewrite (sum_over_ext _ _ (fun k => Rmax 0 (Rmin (c * INR m - INR k) 1))).
    + assert (stack : forall n z, sum_over (seq 0 n) (fun k => Rmax 0 (Rmin (z - INR k) 1)) = Rmax 0 (Rmin z (INR n))).
      { induction n as [|n IH]; intros z; [simpl; piecewise|].
        rewrite seq_S, sum_over_app, IH, S_INR. simpl. piecewise using (pos_INR n). }
      rewrite stack, (@integral_indicator real_line), Hu by auto. apply Rmult_eq_reg_l with (INR m); [|lra].
      rewrite <- Rmult_assoc, Rinv_r by lra. unfold Rmin. do 2 destruct Rle_dec; unfold Rmax; do 2 destruct Rle_dec; nra.
    + intros k _. rewrite <- Hu, <- (@integral_indicator real_line) by auto. apply integral_ext. intros y.
      assert (into_part m k y * INR m = INR k + y) by (unfold into_part; field; lra). indicator_cases; nra.
Qed.

(** The mean distance between two independent uniform points is 1/3. *)
Lemma uniform_mean_distance : integral u (fun x => integral u (fun y => truncate 2 rho y x)) = 1/3.
Proof.
  set (h x := integral u (fun y => truncate 2 rho y x)).
  pose proof (@truncated_distance_measurable real_line) as distance.
  assert (Hh : bounded_measurable h).
  { apply (bounded_measurable_ext _ _ (kernel_measurable_joint (constant_kernel real_line u) _
      (truncated_cost_measurable real_line_separable))).
    intros x. apply integral_ext. intros y. unfold truncate. now rewrite rho_sym. }
  enough (integral u h = / 4 * integral u h + / 4) by lra.
  rewrite (uniform_self_similar 2 h) at 1 by auto.
  rewrite <- (expectation_const u (/ 4)) at 2. rewrite <- integral_linear by auto.
  apply uniform_ext; [auto..|]. intros x Hx. unfold mean_of_parts. cbn [seq sum_over]. unfold h.
  rewrite (uniform_self_similar 2 _ Nat.lt_0_2 (distance (into_part 2 0 x))),
    (uniform_self_similar 2 _ Nat.lt_0_2 (distance (into_part 2 1 x))).
  rewrite Rplus_0_r, <- Rmult_plus_distr_l, <- integral_add, <- integral_scale by auto.
  rewrite <- (expectation_const u (/ 4)) at 2. rewrite <- integral_linear by auto.
  apply uniform_ext; [auto..|]. intros y Hy. unfold mean_of_parts, truncate, into_part. simpl.
  rewrite !Rmin_left by piecewise using Hx, Hy. piecewise using Hx, Hy.
Qed.
End Uniform.
