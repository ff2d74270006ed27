(** * Without the Markov property the main theorem fails

    Rotate d fair bits by one place at each step, and watch the first. Its first
    d values are the starting bits, so it tends to an iid sequence as d grows.
    Yet it repeats with period d. *)

From Mixbound Require Export Coins.

Definition rotate (l : list bool) := match l with [] => [] | b :: rest => rest ++ [b] end.

Fixpoint words (d : nat) : list (list bool) :=
  match d with O => [[]] | S k => map (cons true) (words k) ++ map (cons false) (words k) end.

(** ** Means over words *)

Definition word_mean d (F : list bool -> R) := sum_over (words d) (fun l => (/ 2) ^ d * F l).

Lemma word_mean_0 F : word_mean 0 F = F [].
Proof. unfold word_mean. simpl. ring. Qed.

Lemma word_mean_first d F :
  word_mean (S d) F = (word_mean d (fun l => F (true :: l)) + word_mean d (fun l => F (false :: l))) / 2.
Proof. unfold word_mean. simpl. rewrite sum_over_app, !sum_over_map, !sum_over_scale. lra. Qed.

Lemma word_mean_last d F :
  word_mean (S d) F = (word_mean d (fun l => F (l ++ [true])) + word_mean d (fun l => F (l ++ [false]))) / 2.
Proof.
  revert F. induction d as [|d IH]; intros F; rewrite word_mean_first.
  - now rewrite !word_mean_0.
  - rewrite (IH (fun l => F (true :: l))), (IH (fun l => F (false :: l))), !word_mean_first. simpl. lra.
Qed.

Lemma word_mean_const d F c : (forall l, length l = d -> F l = c) -> word_mean d F = c.
Proof.
  revert F. induction d as [|d IH]; intros F constant; [rewrite word_mean_0; auto|].
  rewrite word_mean_first, !IH; [lra|..]; intros l <-; now apply constant.
Qed.

Lemma word_mean_nth d n F f : (n < d)%nat -> (forall l, length l = d -> F l = f (nth n l false)) ->
  word_mean d F = (f true + f false) / 2.
Proof.
  revert n F. induction d as [|d IH]; intros [|n] F less reads; try lia; rewrite word_mean_first.
  - rewrite (word_mean_const _ _ (f true)), (word_mean_const _ _ (f false)); [lra|..]; intros l <-; now apply reads.
  - rewrite !(IH n); try lia; [lra|..]; intros l <-; now apply reads.
Qed.

(** ** Rotations *)

Lemma rotate_prefix a b : Nat.iter (length a) rotate (a ++ b) = b ++ a.
Proof.
  revert b. induction a as [|x a IH] using rev_ind; intros b; [now rewrite app_nil_r|].
  rewrite app_length, Nat.add_1_r, <- app_assoc. simpl. rewrite IH. symmetry. apply app_assoc.
Qed.

Theorem rotate_reads_in_order l n : (n < length l)%nat -> hd false (Nat.iter n rotate l) = nth n l false.
Proof.
  intros less. destruct (nth_split l false less) as (a & b & split & <-).
  rewrite split at 1. now rewrite rotate_prefix.
Qed.

Lemma rotate_period l m : Nat.iter (m * length l) rotate l = l.
Proof.
  induction m as [|m IH]; [reflexivity|]. simpl. unfold Nat.iter in *. rewrite nat_rect_plus, IH.
  generalize (rotate_prefix l []). now rewrite app_nil_r.
Qed.

(** ** The chain *)

Definition bit_lists := discrete (list bool).

(** The law of [prefix] followed by [d] fair bits. *)
Definition fair_bits (prefix : list bool) (d : nat) : probability bit_lists.
Proof.
  refine (@finite_law bit_lists _ (words d) (fun _ => (/ 2) ^ d) (app prefix) _ _).
  - abstract (intros; apply pow_le; lra).
  - abstract (rewrite <- (word_mean_const d (fun _ => 1) 1) by easy; apply sum_over_ext; intros; ring).
Defined.

Lemma half_range : 0 < 1/2 < 1.
Proof. lra. Qed.

Definition fair_coin := bernoulli (1/2) half_range.
Definition shift_chain : kernel bit_lists bit_lists := @deterministic bit_lists bit_lists rotate (fun _ _ => I).
Definition shift_first : observable bit_lists bit := @observe_discrete _ bit (hd false).
Definition shift_start (d : nat) : kernel bit bit_lists := discrete_kernel (fun x => fair_bits [x] (d - 1)).

Lemma integral_fair_bits prefix d f : bounded_measurable f ->
  integral (fair_bits prefix d) f = word_mean d (fun l => f (prefix ++ l)).
Proof. apply (@integral_atoms bit_lists). Qed.

Lemma integral_shift_steps n l f : bounded_measurable f ->
  integral (steps shift_chain n l) f = f (Nat.iter n rotate l).
Proof.
  intros Hf. revert l. induction n as [|n IH]; intros l; [now apply integral_steps_0|].
  rewrite integral_steps_S by assumption. etransitivity; [apply integral_dirac; auto|].
  rewrite IH. f_equal. symmetry. apply nat_rect_succ_r.
Qed.

Lemma shift_stationary d : stationary (fair_bits [] (S d)) shift_chain.
Proof.
  intros A HA. etransitivity; [apply integral_fair_bits; auto|].
  change (word_mean (S d) (fun l => indicator A (rotate l)) = word_mean (S d) (indicator A)).
  now rewrite word_mean_first, word_mean_last.
Qed.

Lemma shift_start_conditional d : conditional_start (fair_bits [] (S d)) shift_first fair_coin (shift_start (S d)).
Proof.
  unfold shift_start. replace (S d - 1)%nat with d by lia. split.
  - intros A _. etransitivity; [apply integral_bernoulli|].
    change (1/2 * word_mean d (fun l => indicator A (true :: l)) +
      (1 - 1/2) * word_mean d (fun l => indicator A (false :: l)) = word_mean (S d) (indicator A)).
    rewrite word_mean_first. lra.
  - intros x. apply (word_mean_const d (fun l => indicator (fun z => hd false z = x) (x :: l))).
    intros l _. now apply indicator_in.
Qed.

Lemma integral_shift_observed d n x f :
  integral (compose (shift_start (S d)) (observed shift_chain shift_first n) x) f =
  word_mean d (fun l => f (hd false (Nat.iter n rotate (x :: l)))).
Proof.
  rewrite integral_compose by auto. unfold shift_start. replace (S d - 1)%nat with d by lia.
  etransitivity; [apply integral_fair_bits; auto|]. f_equal. extensionality l.
  now rewrite integral_observed, integral_shift_steps by auto.
Qed.

Theorem shift_never_mixes d : (d >= 1)%nat ->
  let K n := compose (shift_start d) (observed shift_chain shift_first n) in
  stationary (fair_bits [] d) shift_chain /\
  conditional_start (fair_bits [] d) shift_first fair_coin (shift_start d) /\
  (forall n x, (0 < n < d)%nat -> same_measure (K n x) fair_coin) /\
  (forall m, average_distance fair_coin (K (m * d)%nat) fair_coin = 1/2).
Proof.
  destruct d as [|d]; [lia|]. intros _ K.
  split; [apply shift_stationary|]. split; [apply shift_start_conditional|]. split.
  - intros [|n] x early; [lia|]. apply same_measure_by_integrals. intros f _. unfold K, fair_coin.
    rewrite integral_shift_observed, integral_bernoulli, (word_mean_nth d n _ f); [lra | lia |].
    intros l <-. now rewrite rotate_reads_in_order by (simpl; lia).
  - intros m. assert (returns : forall x, integral (K (m * S d)%nat x) bit_value = bit_value x).
    { intros x. unfold K. rewrite integral_shift_observed. apply word_mean_const. intros l <-.
      now rewrite (rotate_period (x :: l)). }
    rewrite average_distance_one_bit. unfold fair_coin. rewrite !integral_bernoulli, !returns. simpl. piecewise.
Qed.
