(** * The optimal acceptance rates 0.234 and 0.574

    Both limits have speed l^2 * 2 Phi(-c l^k): k = 1 for RWM and k = 3 for MALA.
    Its derivative in l has the sign of [balance (2/k) u] at u = c l^k. That
    function falls until u^2 = 2/k + 1, then rises but stays negative, so it
    changes sign once: the stationary point is the one global maximum. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Mixbound Require Import NormalLaw NormalBounds.
Open Scope R_scope.
Set Default Timeout 60.

Definition rwm_acceptance (I l : R) : R := 2 * Phi (- (l * sqrt I / 2)).
Definition mala_acceptance (K l : R) : R := 2 * Phi (- (K * l ^ 3 / 2)).

(** [l] is the one positive scale at which the speed l^2 a(l) is largest. *)
Definition fastest (acceptance : R -> R) (l : R) : Prop :=
  0 < l /\ forall l', 0 < l' -> l' <> l -> l' ^ 2 * acceptance l' < l ^ 2 * acceptance l.

(** ** The sign of the derivative *)

Definition balance (a u : R) : R := a * tail u - u * phi u.

Lemma balance_derive a u : is_derive (balance a) u ((u * u - (a + 1)) * phi u).
Proof.
  replace ((u * u - (a + 1)) * phi u) with (a * - phi u - (1 * phi u + u * (- u * phi u))) by ring.
  exact (is_derive_minus _ _ _ _ _ (is_derive_scal _ _ a _ (tail_derive u))
    (Derive.is_derive_mult _ _ _ _ _ (is_derive_id u) (phi_derive u))).
Qed.

Lemma balance_falls a u v : 0 <= u < v -> v * v <= a + 1 -> balance a v < balance a u.
Proof.
  intros [Hu Huv] Hv. apply (derive_neg_lt _ _ (balance_derive a) _ _ Huv).
  intros x Hx. assert (x * x < a + 1) by nra. pose proof (phi_pos x). nra.
Qed.

Lemma balance_stays_negative a u : 0 < a -> 0 < u -> a + 1 <= u * u -> balance a u < 0.
Proof.
  intros Ha Hu far. apply Rlt_trans with (balance a (u + 2 * a)).
  - apply (derive_pos_lt _ _ (balance_derive a)); [lra|].
    intros x Hx. assert (a + 1 < x * x) by nra. pose proof (phi_pos x). nra.
  - unfold balance. pose proof (tail_bounds (u + 2 * a) ltac:(lra)). pose proof (phi_pos (u + 2 * a)). nra.
Qed.

Definition changes_sign_at (f : R -> R) (root : R) : Prop :=
  (forall u, 0 <= u < root -> 0 < f u) /\ (forall u, root < u -> f u < 0).

Lemma balance_root a low high :
  0 < a -> 0 < low <= high -> high * high <= a + 1 -> 0 < balance a low -> balance a high < 0 ->
  exists root, low <= root <= high /\ changes_sign_at (balance a) root.
Proof.
  intros Ha order near positive negative.
  destruct (IVT_cor (balance a) low high) as (root & between & vanishes); [|lra|nra|].
  { intros x. apply continuity_pt_filterlim, (derive_continuous _ _ (balance_derive a)). }
  exists root. split; [exact between|]. split; intros u Hu.
  - rewrite <- vanishes. apply balance_falls; [exact Hu | nra].
  - destruct (Rle_dec (a + 1) (u * u)).
    + apply balance_stays_negative; lra.
    + rewrite <- vanishes. apply balance_falls; lra.
Qed.

(** ** The maximum, for any power *)

Lemma pow_strictly_increasing k x y : 0 < x < y -> x ^ S k < y ^ S k.
Proof.
  intros order. pose proof (pow_incr x y k ltac:(lra)). pose proof (pow_lt x k ltac:(lra)). simpl. nra.
Qed.

Section Speed.
  Variables (c : R) (k : nat).
  Hypothesis c_pos : 0 < c.
  Let power := INR (S k).

  Lemma speed_derive l :
    is_derive (fun l => l ^ 2 * (2 * tail (c * l ^ S k))) l (2 * power * l * balance (2 / power) (c * l ^ S k)).
  Proof.
    assert (0 < power) by apply lt_0_INR, Nat.lt_0_succ.
    auto_derive; [eexists; apply tail_derive|].
    rewrite (is_derive_unique (fun x : R => tail x) _ _ (tail_derive _)).
    change (match k with O => 1 | S _ => INR k + 1 end) with power.
    unfold balance. cbn [pow]. field. lra.
  Qed.

  Lemma fastest_at_root root :
    0 < root -> changes_sign_at (balance (2 / power)) root ->
    exists l, c * l ^ S k = root /\ fastest (fun l => 2 * tail (c * l ^ S k)) l.
  Proof.
    intros root_pos [before after]. assert (0 < power) by apply lt_0_INR, Nat.lt_0_succ.
    set (l := Rpower (root / c) (/ power)).
    assert (l_pos : 0 < l) by apply exp_pos.
    assert (at_root : c * l ^ S k = root).
    { rewrite <- (Rpower_pow _ _ l_pos). unfold l. fold power.
      rewrite Rpower_mult, Rinv_l, Rpower_1 by (try apply Rdiv_lt_0_compat; lra). field. lra. }
    exists l. split; [exact at_root|]. split; [exact l_pos|].
    intros l' l'_pos differs. destruct (Rdichotomy _ _ differs) as [less | greater].
    - apply (derive_pos_lt _ _ speed_derive _ _ less). intros x Hx.
      pose proof (pow_strictly_increasing k x l ltac:(lra)). pose proof (pow_lt x (S k) ltac:(lra)).
      apply Rmult_lt_0_compat; [nra | apply before; nra].
    - apply (derive_neg_lt _ _ speed_derive _ _ greater). intros x Hx.
      pose proof (pow_strictly_increasing k l x ltac:(lra)).
      assert (0 < 2 * power * x) by nra. specialize (after (c * x ^ S k) ltac:(nra)). nra.
  Qed.
End Speed.

Lemma fastest_ext a b l : (forall x, a x = b x) -> fastest a l -> fastest b l.
Proof. intros same [l_pos best]. split; [exact l_pos|]. intros l'. rewrite <- !same. apply best. Qed.

(** ** The two numbers *)

(** Proves a linear inequality between [tail u] and [phi u] at the numeral [u]. *)
Ltac enclose u :=
  generalize (normal_enclosure u ltac:(lra)); unfold balance, bell_horner, area_horner;
  cbn [horner taylor_coefficient INR]; lra.

Lemma rwm_low : 0 < balance 2 1.1906 /\ 2 * tail 1.1906 <= 0.2339.
Proof. enclose 1.1906. Qed.

Lemma rwm_high : balance 2 1.19061 < 0 /\ 0.2338 <= 2 * tail 1.19061.
Proof. enclose 1.19061. Qed.

Lemma mala_low : 0 < balance (2 / 3) 0.5618 /\ 2 * tail 0.5618 <= 0.5743.
Proof. enclose 0.5618. Qed.

Lemma mala_high : balance (2 / 3) 0.56185 < 0 /\ 0.5742 <= 2 * tail 0.56185.
Proof. enclose 0.56185. Qed.

Theorem rwm_optimum I : 0 < I ->
  exists l, fastest (rwm_acceptance I) l /\
    0.2338 <= rwm_acceptance I l <= 0.2339 /\ 2.3812 <= l * sqrt I <= 2.3813.
Proof.
  intros I_pos. pose proof (sqrt_lt_R0 I I_pos). pose proof rwm_low. pose proof rwm_high.
  destruct (balance_root 2 1.1906 1.19061) as (root & [low high] & sign); try lra.
  destruct (fastest_at_root (sqrt I / 2) 0 ltac:(lra) root) as (l & at_root & best); [lra | |].
  { replace (2 / INR 1) with 2 by (simpl; lra). exact sign. }
  assert (same : forall x, 2 * tail (sqrt I / 2 * x ^ 1) = rwm_acceptance I x).
  { intros x. unfold tail, rwm_acceptance. do 3 f_equal. field. }
  exists l. split; [exact (fastest_ext _ _ l same best)|]. rewrite <- same, at_root.
  pose proof (tail_antitone _ _ low). pose proof (tail_antitone _ _ high). lra.
Qed.

Theorem mala_optimum K : 0 < K ->
  exists l, fastest (mala_acceptance K) l /\
    0.5742 <= mala_acceptance K l <= 0.5743 /\ 1.1236 <= K * l ^ 3 <= 1.1237.
Proof.
  intros K_pos. pose proof mala_low. pose proof mala_high.
  destruct (balance_root (2 / 3) 0.5618 0.56185) as (root & [low high] & sign); try lra.
  destruct (fastest_at_root (K / 2) 2 ltac:(lra) root) as (l & at_root & best); [lra | |].
  { replace (INR 3) with 3 by (simpl; lra). exact sign. }
  assert (same : forall x, 2 * tail (K / 2 * x ^ 3) = mala_acceptance K x).
  { intros x. unfold tail, mala_acceptance. do 3 f_equal. field. }
  exists l. split; [exact (fastest_ext _ _ l same best)|]. rewrite <- same, at_root.
  pose proof (tail_antitone _ _ low). pose proof (tail_antitone _ _ high). lra.
Qed.
