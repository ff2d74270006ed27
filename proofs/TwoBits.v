(** * For one coordinate of a Metropolis chain, the averaged distance can rise

    The target is two independent bits, each 1 with probability 1/3, and the
    proposal is uniform on the other three states. *)

From Mixbound Require Export Coins Reversible.

Definition bit_pairs := [(true, true); (true, false); (false, true); (false, false)].
Definition same_pair (x y : bool * bool) := (Bool.eqb (fst x) (fst y) && Bool.eqb (snd x) (snd y))%bool.

Definition pair_target (z : bool * bool) := bit_weight (1/3) (fst z) * bit_weight (1/3) (snd z).

Definition pair_move x y := if same_pair x y then 0 else 1/3 * Rmin 1 (pair_target y / pair_target x).
Definition pair_metropolis x y := if same_pair x y then 1 - sum_over bit_pairs (pair_move x) else pair_move x y.

Definition pair_given (x : bool) (z : bool * bool) := if Bool.eqb (fst z) x then bit_weight (1/3) (snd z) else 0.

Definition pair_table (x y : bool * bool) :=
  match x, y with
  | (true, true), (true, true) => 0
  | (true, true), _ => 1/3
  | (false, false), (false, false) => 7/12
  | (false, false), (true, true) => 1/12
  | (false, false), _ => 1/6
  | _, (true, true) => 1/6
  | _, _ => if same_pair x y then 1/6 else 1/3
  end.

Lemma pair_metropolis_table : pair_metropolis = pair_table.
Proof.
  extensionality x. extensionality y. unfold pair_metropolis, pair_move, pair_target.
  destruct x as [[] []], y as [[] []]; simpl; unfold Rmin; repeat destruct Rle_dec; lra.
Qed.

Lemma bit_pairs_complete z : In z bit_pairs.
Proof. destruct z as [[] []]; simpl; auto. Qed.

Lemma pair_target_law : is_law bit_pairs pair_target.
Proof. unfold pair_target. split; [intros [[] []]|]; simpl; lra. Qed.

Lemma pair_metropolis_laws x : is_law bit_pairs (pair_metropolis x).
Proof. rewrite pair_metropolis_table. split; [intros [[] []]|]; destruct x as [[] []]; simpl; lra. Qed.

Lemma pair_given_laws x : is_law bit_pairs (pair_given x).
Proof. unfold pair_given. split; [intros [[] []]|]; destruct x; simpl; lra. Qed.

Lemma third_range : 0 < 1/3 < 1.
Proof. lra. Qed.

Definition pair_law := law_of bit_pairs _ pair_target_law.
Definition pair_chain := matrix_kernel bit_pairs _ pair_metropolis_laws.
Definition pair_first : observable (discrete (bool * bool)) bit := @observe_discrete _ bit fst.
Definition pair_marginal := bernoulli (1/3) third_range.
Definition pair_start : kernel bit (discrete (bool * bool)) :=
  discrete_kernel (fun x => law_of bit_pairs _ (pair_given_laws x)).

Local Notation mean w f := (sum_over bit_pairs (fun z => w z * f z)).
Local Notation integral_pairs := (integral_law_of bit_pairs bit_pairs_complete).
#[local] Hint Resolve bit_pairs_complete : core.
#[local] Hint Extern 1 (bounded_measurable _) => apply (bounded_measurable_finite _ bit_pairs_complete) : core.

Lemma pair_reversible : reversible pair_law pair_chain.
Proof.
  intros A B _ _. unfold pair_law. rewrite !integral_pairs. simpl.
  rewrite pair_metropolis_table. unfold pair_target. simpl. field.
Qed.

Lemma pair_start_conditional : conditional_start pair_law pair_first pair_marginal pair_start.
Proof.
  split.
  - intros A _. etransitivity; [apply integral_bernoulli|]. simpl. unfold pair_given, pair_target. simpl. field.
  - intros []; simpl; unfold pair_given; simpl; indicator_cases; try easy; lra.
Qed.

(** The probability that the first bit is 1 after [n] steps from [z]. *)
Definition pair_forecast n : bool * bool -> R :=
  Nat.iter n (fun g x => mean (pair_table x) g) (fun z => bit_value (fst z)).

Lemma integral_pair_observed n z : integral (observed pair_chain pair_first n z) bit_value = pair_forecast n z.
Proof.
  rewrite integral_observed by auto. unfold pair_chain, pair_forecast.
  now rewrite (integral_matrix_steps _ bit_pairs_complete), pair_metropolis_table.
Qed.

Lemma pair_marginal_mean : integral pair_marginal bit_value = 1/3.
Proof. unfold pair_marginal. rewrite integral_bernoulli. simpl. lra. Qed.

Lemma pair_coordinate_distance n :
  average_distance pair_marginal (compose pair_start (observed pair_chain pair_first n)) pair_marginal =
  1/3 * Rabs (mean (pair_given true) (pair_forecast n) - 1/3) +
  (1 - 1/3) * Rabs (mean (pair_given false) (pair_forecast n) - 1/3).
Proof.
  rewrite average_distance_one_bit, pair_marginal_mean. etransitivity; [apply integral_bernoulli|]. cbv beta.
  rewrite !integral_compose, !(integral_ext _ _ _ (integral_pair_observed n)) by auto.
  now rewrite <- !(integral_pairs _ (pair_given_laws _)).
Qed.

Lemma pair_state_distance n :
  average_distance pair_law (observed pair_chain pair_first n) pair_marginal =
  sum_over bit_pairs (fun z => pair_target z * Rabs (pair_forecast n z - 1/3)).
Proof.
  rewrite average_distance_one_bit, pair_marginal_mean. etransitivity; [apply integral_pairs|].
  apply sum_over_ext. intros z _. now rewrite integral_pair_observed.
Qed.

Theorem coordinate_distance_rises :
  let a n := average_distance pair_marginal (compose pair_start (observed pair_chain pair_first n)) pair_marginal in
  let A n := average_distance pair_law (observed pair_chain pair_first n) pair_marginal in
  reversible pair_law pair_chain /\ conditional_start pair_law pair_first pair_marginal pair_start /\
  (a 0%nat = 4/9 /\ a 1%nat = 0 /\ a 2%nat = 1/54) /\ (A 0%nat = 4/9 /\ A 1%nat = 2/27 /\ A 2%nat = 1/54).
Proof.
  split; [exact pair_reversible|]. split; [exact pair_start_conditional|].
  rewrite !pair_coordinate_distance, !pair_state_distance. unfold pair_given, pair_target.
  repeat split; simpl; piecewise.
Qed.
