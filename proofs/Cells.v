(** * Cutting a space into finitely many cells, and conditioning on them *)

From Mixbound Require Export Envelope.

(** The measure that integrates as the functional [E] does. *)
Definition measure_of {X : measurable_space} (E : (X -> R) -> R) (HE : functional E)
    (nonneg : forall A, measurable A -> 0 <= E (indicator A)) : measure X :=
  {| mass A := E (indicator A); mass_nonneg := nonneg;
     mass_additive := functional_additive _ E HE (fun _ _ => eq_refl) |}.

Lemma integral_measure_of {X : measurable_space} E HE nonneg (f : X -> R) :
  bounded_measurable f -> integral (measure_of E HE nonneg) f = E f.
Proof. now apply integral_unique. Qed.

(** The law [nu] is [mu] given [C]. If [C] is null, any law will do. *)
Lemma conditional_law_exists {X} (mu : probability X) C : measurable C ->
  exists nu : probability X, forall f, bounded_measurable f ->
    integral nu f * mu C = integral mu (fun x => f x * indicator C x).
Proof.
  intros HC. destruct (mass_nonneg mu C HC) as [positive|null].
  - set (E f := / mu C * integral mu (fun x => f x * indicator C x)).
    assert (HE : functional E) by (apply functional_scale, (functional_weight _ (integral mu)); auto).
    assert (nonneg : forall A, measurable A -> 0 <= E (indicator A)).
    { intros A HA. apply Rmult_le_pos; [left; now apply Rinv_0_lt_compat|].
      apply integral_nonneg; [auto|]. intros x. indicator_cases; lra. }
    assert (one : total (measure_of E HE nonneg) = 1).
    { unfold E. simpl. rewrite (integral_ext _ _ (indicator C)) by (intros x; indicator_cases; ring).
      rewrite integral_indicator by assumption. field. lra. }
    exists (Build_probability _ _ one). intros f Hf. simpl.
    rewrite integral_measure_of by assumption. unfold E. field. lra.
  - exists mu. intros f Hf. destruct (proj2 Hf) as [b bound].
    lapply (integral_close mu (fun x => f x * indicator C x) (fun _ => 0) (fun x => b * indicator C x)
      ltac:(auto) ltac:(auto) ltac:(auto)).
    + rewrite expectation_const, integral_scale, integral_indicator, <- null by auto. piecewise.
    + intros x. indicator_cases; rewrite ?Rmult_1_r, ?Rmult_0_r; piecewise using (bound x).
Qed.

(** [cell x] is the number, below [n], of the measurable cell that holds [x]. *)
Definition cells {X : measurable_space} (n : nat) (cell : X -> nat) :=
  (forall x, (cell x < n)%nat) /\ forall i, measurable (fun x => cell x = i).

Section Cells.
Context {X : measurable_space} (n : nat) (cell : X -> nat) (Hcells : cells n cell).
Implicit Type u : nat -> X -> R.

Lemma sum_over_cells u x :
  u (cell x) x = sum_over (seq 0 n) (fun i => u i x * indicator (fun x => cell x = i) x).
Proof.
  transitivity (u (cell x) x * indicator (fun x => cell x < n)%nat x).
  { rewrite indicator_in by apply Hcells. ring. }
  clear Hcells. induction n as [|k IH]; [simpl; indicator_cases; [lia | ring]|].
  rewrite seq_S, sum_over_app, <- IH. simpl. indicator_cases; try lia; subst; ring.
Qed.

Lemma bounded_measurable_cells u :
  (forall i, bounded_measurable (u i)) -> bounded_measurable (fun x => u (cell x) x).
Proof.
  intros Hu. destruct Hcells as [_ Hcell].
  eapply bounded_measurable_ext; [|intros x; symmetry; apply sum_over_cells].
  apply bounded_measurable_sum. auto.
Qed.

Lemma bounded_measurable_step (v : nat -> R) : bounded_measurable (fun x => v (cell x)).
Proof. apply (bounded_measurable_cells (fun i _ => v i)). auto. Qed.

Lemma integral_cells (mu : measure X) u : (forall i, bounded_measurable (u i)) ->
  integral mu (fun x => u (cell x) x) =
  sum_over (seq 0 n) (fun i => integral mu (fun x => u i x * indicator (fun x => cell x = i) x)).
Proof.
  intros Hu. destruct Hcells as [_ Hcell].
  rewrite (integral_ext mu _ _ (sum_over_cells u)). apply integral_sum. auto.
Qed.

(** The tower property: draw a cell, then a point given that cell. *)
Lemma disintegration (mu : probability X) :
  exists given : nat -> probability X, forall u, (forall i, bounded_measurable (u i)) ->
    integral mu (fun x => integral (given (cell x)) (u (cell x))) = integral mu (fun x => u (cell x) x).
Proof.
  destruct Hcells as [_ Hcell].
  destruct (choice _ (fun i => conditional_law_exists mu _ (Hcell i))) as [given conditional].
  exists given. intros u Hu.
  rewrite (integral_cells mu u), (integral_cells mu (fun i _ => integral (given i) (u i))) by auto.
  apply sum_over_ext. intros i _. rewrite integral_scale, integral_indicator; auto.
Qed.
End Cells.

(** ** Small cells in a separable space *)

Section SmallCells.
Context {M : metric_space} (q : nat -> M) (Hq : dense q).

Lemma truncated_distance_measurable (y : M) : bounded_measurable (fun x => truncate 2 rho x y).
Proof.
  apply (bounded_measurable_by 2); unfold truncate.
  - apply continuous_measurable, lipschitz_continuous. intros x x'.
    apply Rmin_close; [apply rho_lipschitz | piecewise using (rho_nonneg x x')].
  - intros x. apply Rabs_le. piecewise using (rho_nonneg x y).
Qed.

(** [first x] is the number of the first point of [q] within [e] of [x]. *)
Lemma first_near_point e : 0 < e ->
  exists first : M -> nat, (forall x, rho x (q (first x)) < e) /\ forall i, measurable (fun x => first x = i).
Proof.
  intros He. set (is_first x i := rho x (q i) < e /\ forall j, ~ (j < i)%nat \/ ~ rho x (q j) < e).
  destruct (choice is_first) as [first Hfirst].
  { intros x. destruct (Hq x e He) as [i near]. induction i as [i IH] using Wf_nat.lt_wf_ind.
    destruct (classic (exists j, (j < i)%nat /\ rho x (q j) < e)) as [(j & earlier & also)|none]; [eauto|].
    exists i. split; [assumption|]. intros j. apply not_and_or. eauto. }
  assert (ball : forall j, measurable (fun x => rho x (q j) < e)).
  { intros j. apply measurable_lt; [|auto].
    apply continuous_measurable, lipschitz_continuous. intros x y. apply rho_lipschitz. }
  exists first. split; [apply Hfirst|]. intros i. apply measurable_ext with (fun x => is_first x i).
  - apply measurable_and; [auto|]. apply measurable_forall. auto.
  - intros x. split; [|intros <-; apply Hfirst]. intros [near least]. destruct (Hfirst x) as [near' least'].
    destruct (least (first x)), (least' i); try contradiction. lia.
Qed.

(** Moving each point to the centre of its cell costs little, under both laws. *)
Lemma small_cells (mu nu : probability M) e : 0 < e ->
  exists n cell, cells n cell /\
    integral mu (fun x => truncate 2 rho x (q (cell x))) <= e /\
    integral nu (fun x => truncate 2 rho x (q (cell x))) <= e.
Proof.
  intros He. destruct (first_near_point (e / 2)) as (first & near & Hfirst); [lra|].
  set (cell n x := Nat.min (first x) n).
  assert (Hcells : forall n, cells (S n) (cell n)).
  { intros n. unfold cell. split; [lia|]. intros i.
    apply measurable_ext with (fun x => exists k, first x = k /\ Nat.min k n = i).
    - apply measurable_exists. auto.
    - split; [now intros (k & <- & ?) | eauto]. }
  assert (converges : converges_boundedly (fun n x => truncate 2 rho x (q (cell n x)))
                                          (fun x => truncate 2 rho x (q (first x)))).
  { repeat split.
    - intros n. apply (bounded_measurable_cells _ _ (Hcells n) (fun i x => truncate 2 rho x (q i))).
      intros i. apply truncated_distance_measurable.
    - exists 2. intros n x. unfold truncate. apply Rabs_le. piecewise using (rho_nonneg x (q (cell n x))).
    - intros x. apply limit_eventually_const. exists (first x). intros n Hn. unfold cell. now rewrite Nat.min_l. }
  assert (small : forall law : probability M,
    eventually (fun n => integral law (fun x => truncate 2 rho x (q (cell n x))) <= e)).
  { intros law. apply (eventually_mono _ _ (integral_limit law _ _ converges (e / 2) ltac:(lra))).
    intros n close. lapply (expectation_bound law _ (e / 2) (proj1 (bounded_measurable_limit _ _ converges))).
    - piecewise using close.
    - intros x. unfold truncate. apply Rabs_le. piecewise using (near x), (rho_nonneg x (q (first x))). }
  destruct (eventually_witness _ (eventually_and _ _ (small mu) (small nu))) as [n both]. eauto.
Qed.
End SmallCells.
