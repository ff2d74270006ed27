(** * The reversibility bound, with indicators of small cells for test functions

    A function in Lip11 is within [delta] of a constant on each cell, so KR is
    nearly at most the sum over the cells of the differences in mass. By
    reversibility, the mean square of each difference is a covariance. *)

From Mixbound Require Export Coordinate.

(** Disjoint measurable sets [C 0], ..., [C (k-1)] of diameter at most [delta],
    which leave out a mass of at most [delta]. *)
Definition fine_cells {M : metric_space} (pi : probability M) (k : nat) (C : nat -> set M) (delta : R) :=
  (forall j, measurable (C j)) /\ disjoint C /\ (forall j x y, C j x -> C j y -> rho x y <= delta) /\
  pi (fun x => ~ exists j, (j < k)%nat /\ C j x) <= delta.

Section CellBound.
Context {M : metric_space} (HM : separable M) (pi : probability M) (k : nat) (C : nat -> set M) (delta : R).
Hypothesis fine : fine_cells pi k C delta.

Let outside x := ~ exists j, (j < k)%nat /\ C j x.
Let cell_measurable : forall j, measurable (C j) := proj1 fine.

Lemma outside_measurable : measurable outside.
Proof. apply measurable_not, measurable_exists. auto. Qed.
#[local] Hint Resolve outside_measurable : core.

Lemma step_function_at (v : nat -> R) x n :
  let value := sum_over (seq 0 n) (fun j => v j * indicator (C j) x) in
  (forall j, (j < n)%nat -> C j x -> value = v j) /\ ((forall j, (j < n)%nat -> ~ C j x) -> value = 0).
Proof.
  pose proof fine as (_ & apart & _). induction n as [|n [inside none]]; [split; [lia | reflexivity]|].
  cbv zeta. rewrite seq_S, sum_over_app. simpl. split.
  - intros j Hj member. destruct (Nat.eq_dec j n) as [->|other].
    + rewrite none, indicator_in; [ring | assumption |]. intros i Hi also. specialize (apart _ _ _ member also). lia.
    + rewrite (inside j), indicator_out by (eauto; lia). ring.
  - intros nowhere. rewrite none, indicator_out by auto. ring.
Qed.

Lemma near_step_function f : Lip11 rho f -> exists v : nat -> R, (forall j, Rabs (v j) <= 1) /\
  forall x, Rabs (f x - sum_over (seq 0 k) (fun j => v j * indicator (C j) x)) <= delta + indicator outside x.
Proof.
  intros [bound lipschitz]. pose proof fine as (_ & _ & small & rest).
  assert (0 <= delta) as nonneg by exact (Rle_trans _ _ _ (mass_nonneg pi _ outside_measurable) rest).
  destruct (choice (fun j v => Rabs v <= 1 /\ forall x, C j x -> Rabs (f x - v) <= delta)) as [v close].
  { intros j. destruct (classic (exists y, C j y)) as [[y Hy]|empty].
    - exists (f y). split; [apply bound|]. intros x Hx. exact (Rle_trans _ _ _ (lipschitz x y) (small j x y Hx Hy)).
    - exists 0. split; [piecewise|]. intros x Hx. exfalso. eauto. }
  exists v. split; [apply close|]. intros x. destruct (step_function_at v x k) as [inside none].
  destruct (classic (exists j, (j < k)%nat /\ C j x)) as [(j & Hj & member)|nowhere].
  - rewrite (inside j Hj member). generalize (proj2 (close j) x member), (indicator_range outside x). lra.
  - rewrite none, indicator_in by (try assumption; intros j ? ?; eauto). piecewise using (bound x), nonneg.
Qed.

Lemma KR_by_cells (mu : probability M) :
  KR_distance mu pi <=
  sum_over (seq 0 k) (fun j => Rabs (integral mu (indicator (C j)) - integral pi (indicator (C j)))) +
  (3 * delta + integral mu (indicator outside)).
Proof.
  apply KR_distance_least. intros f Hf. destruct (near_step_function f Hf) as (v & bound & close).
  set (step (law : probability M) l := sum_over l (fun j => v j * integral law (indicator (C j)))).
  assert (near : forall law : probability M,
    Rabs (integral law f - step law (seq 0 k)) <= delta + integral law (indicator outside)).
  { intros law. apply (integral_close law) in close; [|auto using bounded_measurable_sum..].
    rewrite integral_sum, integral_add, expectation_const in close by auto.
    erewrite sum_over_ext in close by (intros j _; apply integral_scale; auto). exact close. }
  assert (gap : forall l, Rabs (step mu l - step pi l) <=
    sum_over l (fun j => Rabs (integral mu (indicator (C j)) - integral pi (indicator (C j))))).
  { unfold step. induction l as [|j l IH]; simpl; [piecewise|].
    set (a := integral mu (indicator (C j))). set (b := integral pi (indicator (C j))).
    assert (Rabs (v j * (a - b)) <= Rabs (a - b)) as term.
    { rewrite Rabs_mult. generalize (bound j), (Rabs_pos (a - b)). nra. }
    piecewise using term, IH. }
  assert (rest : integral pi (indicator outside) <= delta) by (rewrite integral_indicator by auto; apply fine).
  piecewise using (near mu), (near pi), (gap (seq 0 k)), rest.
Qed.

Theorem cell_bound {Z} (w : probability Z) P (phi : observable Z M) n :
  reversible w P -> (forall B, measurable B -> w (fun z => B (phi z)) = pi B) ->
  average_distance w (observed P phi n) pi <=
  sum_over (seq 0 k) (fun j =>
    sqrt (two_time w P phi (2 * n) (centred pi (indicator (C j))) (centred pi (indicator (C j))))) + 4 * delta.
Proof.
  intros balance law. set (K := observed P phi n).
  set (gap j z := Rabs (integral (K z) (indicator (C j)) - integral pi (indicator (C j)))).
  assert (Hgap : forall j, bounded_measurable (gap j)) by (unfold gap; auto 6).
  assert (rest : integral w (fun z => integral (K z) (indicator outside)) <= delta).
  { unfold K. rewrite (integral_ext w _ _ (fun z => integral_observed P phi n z (indicator outside) ltac:(auto))).
    rewrite stationary_integral by auto using stationary_steps, reversible_stationary.
    change (integral w (indicator (fun z => outside (phi z))) <= delta).
    rewrite integral_indicator, law by (try apply (observe_measurable _ _ phi); auto). apply fine. }
  eapply Rle_trans; [apply integral_mono; [| |intros z; apply KR_by_cells]|].
  - auto.
  - apply bounded_measurable_add; [apply (bounded_measurable_sum _ gap)|]; auto.
  - rewrite (integral_add w (fun z => sum_over (seq 0 k) (fun j => gap j z))), integral_sum, integral_add, expectation_const
      by auto using bounded_measurable_sum.
    apply Rplus_le_compat; [|lra]. apply sum_over_mono. intros j _. apply observed_mean_bound; auto.
Qed.
End CellBound.
