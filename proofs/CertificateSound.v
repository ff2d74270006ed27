(** * The certificate checker is sound *)

From Coq Require Import ZArith Bool.
From Mixbound Require Export Certificate.

Lemma IZR_zsum {I} (l : list I) f : IZR (zsum l f) = sum_over l (fun i => IZR (f i)).
Proof. induction l as [|i l IH]; simpl; [reflexivity | now rewrite plus_IZR, IH]. Qed.

Lemma sum_over_amount_if n j a (f : nat -> R) :
  sum_over (seq 0 n) (fun i => IZR (amount_if j i a) * f i) = if j <? n then IZR a * f j else 0.
Proof.
  induction n as [|n IH]; [reflexivity|]. rewrite seq_S, sum_over_app, IH. simpl. unfold amount_if.
  destruct (Nat.eqb_spec j n), (Nat.ltb_spec j n), (Nat.ltb_spec j (S n)); subst; try lia; ring.
Qed.

(** Summation by parts: what a flow takes from the sites, it carries along its transfers. *)
Lemma flow_by_parts n (transfers : list transfer) (f : nat -> R) :
  (forall t, In t transfers -> (source t < n /\ sink t < n)%nat) ->
  sum_over (seq 0 n) (fun i =>
    IZR (zsum transfers (fun t => amount_if (source t) i (amount t) - amount_if (sink t) i (amount t))%Z) * f i) =
  sum_over transfers (fun t => IZR (amount t) * (f (source t) - f (sink t))).
Proof.
  induction transfers as [|t rest IH]; intros inside; simpl.
  - rewrite sum_over_scale. ring.
  - erewrite sum_over_ext by (intros i _; rewrite plus_IZR, minus_IZR, Rmult_plus_distr_r; reflexivity).
    rewrite sum_over_add, IH by auto using in_cons. f_equal.
    rewrite (sum_over_ext _ _ (fun i => IZR (amount_if (source t) i (amount t)) * f i +
      -1 * (IZR (amount_if (sink t) i (amount t)) * f i))) by (intros; ring).
    rewrite sum_over_add, sum_over_scale, !sum_over_amount_if.
    destruct (inside t (in_eq _ _)) as [->%Nat.ltb_lt ->%Nat.ltb_lt]. ring.
Qed.

Section Accepted.
Variable c : certificate.
Hypothesis accepted : check c = true.
Let C := IZR (length_unit c).
Let D := IZR (mass_unit c).

(** ** What acceptance says *)

Lemma accepted_parts :
  units_ok c = true /\ lengths_ok c = true /\ metric_ok c = true /\ potential_ok c = true /\ flow_ok c = true /\
  upper_bound c = lower_bound c /\
  (lower_bound c * value_denominator c = value_numerator c * length_unit c * mass_unit c)%Z.
Proof. unfold check in accepted. rewrite !andb_true_iff, !Z.eqb_eq in accepted. tauto. Qed.

Lemma accepted_units : 0 < C /\ 0 < D /\ 0 < IZR (value_denominator c).
Proof.
  destruct accepted_parts as [ok _]. unfold units_ok in ok.
  rewrite !andb_true_iff, !Z.ltb_lt in ok. repeat split; now apply IZR_lt.
Qed.

Lemma accepted_site : In O (sites c).
Proof.
  destruct accepted_parts as (_ & ok & _). unfold lengths_ok in ok.
  rewrite !andb_true_iff, Nat.ltb_lt in ok. apply in_seq. lia.
Qed.

Lemma accepted_metric i j k : In i (sites c) -> In j (sites c) -> In k (sites c) ->
  ((distance_at c i j = 0 <-> i = j) /\ distance_at c i j = distance_at c j i /\
   distance_at c i k <= distance_at c i j + distance_at c j k)%Z.
Proof.
  intros Hi Hj Hk. destruct accepted_parts as (_ & _ & ok & _).
  eapply forallb_forall in ok; [|exact Hi]. eapply forallb_forall in ok; [|exact Hj].
  rewrite !andb_true_iff, eqb_true_iff, forallb_forall in ok. destruct ok as [[zero symmetric] triangle].
  now rewrite <- Z.leb_le, <- !Z.eqb_eq, <- Nat.eqb_eq, zero, triangle.
Qed.

Lemma accepted_potential i j : In i (sites c) -> In j (sites c) ->
  Rabs (IZR (potential_at c i)) <= C /\
  IZR (potential_at c i) - IZR (potential_at c j) <= IZR (distance_at c i j).
Proof.
  intros Hi Hj. destruct accepted_parts as (_ & _ & _ & ok & _).
  eapply forallb_forall in ok; [|exact Hi]. rewrite andb_true_iff, forallb_forall in ok.
  rewrite <- abs_IZR, <- minus_IZR. split; apply IZR_le, Z.leb_le; now apply ok.
Qed.

Lemma accepted_transfer t : In t (flow c) ->
  (source t < site_count c /\ sink t < site_count c)%nat /\ 0 <= IZR (amount t).
Proof.
  intros Ht. destruct accepted_parts as (_ & _ & _ & _ & ok & _).
  eapply forallb_forall in ok; [|exact Ht]. rewrite !andb_true_iff, !Nat.ltb_lt, Z.leb_le in ok.
  split; [tauto | now apply IZR_le].
Qed.

Lemma accepted_value : claimed_value c = / (C * D) * IZR (lower_bound c).
Proof.
  destruct accepted_parts as (_ & _ & _ & _ & _ & _ & same%(f_equal IZR)). rewrite !mult_IZR in same.
  pose proof accepted_units. unfold claimed_value. fold C D in same. field_simplify_eq; lra.
Qed.

(** ** The two bounds *)

(** [g] is a test function on the sites, in units of 1/C. *)
Lemma weak_duality (g : nat -> R) :
  (forall i, Rabs (g i) <= C) ->
  (forall i j, In i (sites c) -> In j (sites c) -> g i - g j <= IZR (distance_at c i j)) ->
  sum_over (sites c) (fun i => IZR (mass_at c i) * g i) <= IZR (upper_bound c).
Proof.
  intros bound lipschitz.
  replace (sum_over _ _) with (sum_over (flow c) (fun t => IZR (amount t) * (g (source t) - g (sink t))) +
                               sum_over (sites c) (fun i => IZR (left_over c i) * g i)).
  - unfold upper_bound. rewrite plus_IZR, mult_IZR, !IZR_zsum, <- sum_over_scale.
    apply Rplus_le_compat; apply sum_over_mono.
    + intros t [inside nonneg]%accepted_transfer. rewrite mult_IZR.
      apply Rmult_le_compat_l; [assumption|]. apply lipschitz; apply in_seq; lia.
    + intros i _. eapply Rle_trans; [apply Rle_abs|]. rewrite abs_IZR, Rabs_mult, Rmult_comm.
      apply Rmult_le_compat_r; [apply Rabs_pos | apply bound].
  - rewrite <- (flow_by_parts (site_count c)), <- sum_over_add by apply accepted_transfer.
    apply sum_over_ext. intros i _. unfold left_over. rewrite minus_IZR. ring.
Qed.

Section Described.
Context {M : metric_space} (point : nat -> M) (s : signed_measure M).
Hypothesis described : describes c point s.

Lemma described_integral f : bounded_measurable f ->
  signed_integral s f = / (C * D) * sum_over (sites c) (fun i => IZR (mass_at c i) * (C * f (point i))).
Proof.
  intros Hf. pose proof accepted_units. rewrite <- sum_over_scale.
  rewrite (sum_over_ext _ _ (fun i => IZR (mass_at c i) / D * f (point i))) by (intros; field; lra).
  revert f Hf. apply functionals_agree; [unfold signed_integral; auto | apply functional_atoms |].
  intros A HA. unfold signed_integral. rewrite !integral_indicator by assumption. now apply described.
Qed.

Lemma flow_bounds_KR : KR s <= claimed_value c.
Proof.
  destruct accepted_units as (C_pos & D_pos & _).
  assert (one_sided : forall f, Lip11 rho f -> signed_integral s f <= claimed_value c).
  { intros f Hf. rewrite described_integral, accepted_value by auto. destruct Hf as [bound lipschitz].
    apply Rmult_le_compat_l; [left; apply Rinv_0_lt_compat; nra|].
    destruct accepted_parts as (_ & _ & _ & _ & _ & <- & _). apply weak_duality.
    - intros i. rewrite Rabs_mult, (Rabs_pos_eq C) by lra. specialize (bound (point i)). nra.
    - intros i j Hi Hj. pose proof (Rle_trans _ _ _ (Rle_abs _) (lipschitz (point i) (point j))) as close.
      rewrite (proj1 described i j Hi Hj) in close. fold C in close.
      replace (IZR (distance_at c i j)) with (C * (IZR (distance_at c i j) / C)) by (field; lra). nra. }
  apply KR_least. intros f Hf. lapply (one_sided (fun x => -1 * f x)).
  - generalize (one_sided f Hf). unfold signed_integral. rewrite !integral_scale by auto. piecewise.
  - destruct Hf as [bound lipschitz].
    split; [intros x; piecewise using (bound x) | intros x y; piecewise using (lipschitz x y)].
Qed.

Lemma potential_bounds_KR : claimed_value c <= KR s.
Proof.
  destruct accepted_units as (C_pos & _). pose proof (Rinv_0_lt_compat C C_pos) as inverse_pos.
  destruct (Lip11_extension (sites c) point (fun i => IZR (potential_at c i) / C)) as (f & Hf & extends).
  - intros i Hi. destruct (accepted_potential i i Hi Hi) as [bound _]. unfold Rdiv.
    rewrite Rabs_mult, (Rabs_pos_eq (/ C)), <- (Rinv_r C) by lra. nra.
  - intros i j Hi Hj. destruct (accepted_potential i j Hi Hj) as [_ lipschitz].
    rewrite (proj1 described i j Hi Hj). fold C. nra.
  - eapply Rle_trans; [|apply (KR_upper s f Hf)]. eapply Rle_trans; [right | apply Rle_abs].
    rewrite described_integral, accepted_value by auto. unfold lower_bound. rewrite IZR_zsum.
    f_equal. apply sum_over_ext. intros i Hi. rewrite mult_IZR, (extends i Hi). field. lra.
Qed.

Theorem check_sound : KR s = claimed_value c.
Proof. exact (Rle_antisym _ _ flow_bounds_KR potential_bounds_KR). Qed.
End Described.

(** ** An accepted certificate describes some measure, on the space of its sites *)

Let site := {i | In i (sites c)}.
Let site_distance (x y : site) := IZR (distance_at c (proj1_sig x) (proj1_sig y)) / C.

Lemma site_distance_metric : is_metric site_distance.
Proof.
  destruct accepted_units as (C_pos & _). pose proof (Rinv_0_lt_compat C C_pos).
  unfold site_distance. split; [|split].
  - intros [i Hi] [j Hj]. destruct (accepted_metric i j j Hi Hj Hj) as [zero _]. simpl. split.
    + intros vanishes. assert (i = j) as <- by (apply zero, eq_IZR; nra). f_equal. apply proof_irrelevance.
    + intros [= same]. rewrite (proj2 zero same). lra.
  - intros [i Hi] [j Hj]. simpl. now destruct (accepted_metric i j j Hi Hj Hj) as (_ & -> & _).
  - intros [i Hi] [j Hj] [k Hk]. destruct (accepted_metric i j k Hi Hj Hk) as (_ & _ & triangle%IZR_le).
    rewrite plus_IZR in triangle. simpl. nra.
Qed.

Theorem accepted_describes : exists (M : metric_space) (point : nat -> M) s, describes c point s.
Proof.
  set (M := borel_space _ site_distance_metric).
  set (point i := match in_dec Nat.eq_dec i (sites c) return M with
                  | left Hi => exist _ i Hi | right _ => exist _ O accepted_site end).
  set (w i := IZR (mass_at c i) / D).
  exists M, point, (difference
    (atoms (sites c) (fun i => Rmax (w i) 0) point (fun i _ => Rmax_r _ _))
    (atoms (sites c) (fun i => Rmax (- w i) 0) point (fun i _ => Rmax_r _ _))).
  split.
  - intros i j Hi Hj. unfold point. now do 2 destruct in_dec.
  - intros A _. unfold signed_mass. cbn [positive_part negative_part atoms mass].
    enough (sum_over (sites c) (fun i => Rmax (w i) 0 * indicator A (point i)) =
            sum_over (sites c) (fun i => Rmax (- w i) 0 * indicator A (point i) + w i * indicator A (point i)))
      as -> by (rewrite sum_over_add; unfold w, D; ring).
    apply sum_over_ext. intros i _. rewrite <- Rmult_plus_distr_r. f_equal. piecewise.
Qed.
End Accepted.
