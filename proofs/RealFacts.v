(** * Facts about real numbers: suprema, limits and a dense sequence *)

From Coq Require Export Reals Lra Lia List Classical ClassicalEpsilon.
From Coq Require Export FunctionalExtensionality.
From Coq Require Cantor.
Export ListNotations.
#[global] Open Scope R_scope.

(** ** Piecewise linear arithmetic

    [piecewise] proves a linear inequality that involves [Rabs], [Rmin] and
    [Rmax], by cases. [piecewise using a, b] uses the facts listed and no
    others, which keeps the number of cases small. *)

Lemma Rabs_cases a : 0 <= a /\ Rabs a = a \/ a < 0 /\ Rabs a = - a.
Proof. unfold Rabs. destruct (Rcase_abs a); lra. Qed.

Lemma Rmin_cases a b : a <= b /\ Rmin a b = a \/ b < a /\ Rmin a b = b.
Proof. unfold Rmin. destruct (Rle_dec a b); lra. Qed.

Lemma Rmax_cases a b : a <= b /\ Rmax a b = b \/ b < a /\ Rmax a b = a.
Proof. unfold Rmax. destruct (Rle_dec a b); lra. Qed.

Ltac split_on term cases :=
  let value := fresh "value" in let side := fresh "side" in
  generalize cases; generalize term; intros value [[side ->]|[side ->]]; revert side.

Ltac split_piecewise :=
  repeat match goal with
  | |- context [Rabs ?a] => split_on (Rabs a) (Rabs_cases a)
  | |- context [Rmin ?a ?b] => split_on (Rmin a b) (Rmin_cases a b)
  | |- context [Rmax ?a ?b] => split_on (Rmax a b) (Rmax_cases a b)
  end.

Ltac piecewise_goal :=
  clear; unfold R_dist; cbv beta; split_piecewise; intros; lra.

Tactic Notation "piecewise" := piecewise_goal.
Tactic Notation "piecewise" "using" constr(a) := generalize a; piecewise.
Tactic Notation "piecewise" "using" constr(a) "," constr(b) :=
  generalize a b; piecewise.
Tactic Notation "piecewise" "using" constr(a) "," constr(b) "," constr(c) :=
  generalize a b c; piecewise.
Tactic Notation "piecewise" "using" constr(a) "," constr(b) "," constr(c) ","
  constr(d) := generalize a b c d; piecewise.
Tactic Notation "piecewise" "using" constr(a) "," constr(b) "," constr(c) ","
  constr(d) "," constr(e) := generalize a b c d e; piecewise.

Lemma le_by_epsilon a b c : (forall e, 0 < e -> a <= b + c * e) -> a <= b.
Proof.
  intros close. destruct (Rle_lt_dec c 0) as [negative|positive].
  - specialize (close 1 Rlt_0_1). lra.
  - apply le_epsilon. intros e He.
    replace e with (c * (e / c)) by (field; lra).
    now apply close, Rdiv_lt_0_compat.
Qed.

(** ** Suprema and infima

    [sup E] is the least upper bound of [E]. It is unspecified if there is
    none, and nothing can then be proved about it. *)

Definition sup (E : R -> Prop) : R := epsilon (inhabits 0) (is_lub E).
Definition inf (E : R -> Prop) : R := - sup (fun r => E (- r)).

Lemma sup_is_lub (E : R -> Prop) r b :
  E r -> (forall s, E s -> s <= b) -> is_lub E (sup E).
Proof.
  intros member upper. unfold sup. apply epsilon_spec.
  destruct (completeness E) as [l lub]; [exists b|exists r|exists l]; assumption.
Qed.

Lemma sup_upper (E : R -> Prop) r b :
  E r -> (forall s, E s -> s <= b) -> r <= sup E.
Proof. intros member upper. now apply (sup_is_lub E r b). Qed.

Lemma sup_least (E : R -> Prop) b :
  (exists r, E r) -> (forall s, E s -> s <= b) -> sup E <= b.
Proof. intros [r member] upper. now apply (sup_is_lub E r b). Qed.

Lemma inf_lower (E : R -> Prop) r b :
  E r -> (forall s, E s -> b <= s) -> inf E <= r.
Proof.
  intros member lower. enough (- r <= sup (fun s => E (- s))) by (unfold inf; lra).
  apply sup_upper with (- b).
  - now rewrite Ropp_involutive.
  - intros s Hs. apply lower in Hs. lra.
Qed.

Lemma inf_greatest (E : R -> Prop) b :
  (exists r, E r) -> (forall s, E s -> b <= s) -> b <= inf E.
Proof.
  intros [r member] lower. enough (sup (fun s => E (- s)) <= - b) by (unfold inf; lra).
  apply sup_least.
  - exists (- r). now rewrite Ropp_involutive.
  - intros s Hs. apply lower in Hs. lra.
Qed.

(** ** Limits of sequences *)

Definition eventually (P : nat -> Prop) := exists N, forall n, (n >= N)%nat -> P n.

Lemma eventually_and (P Q : nat -> Prop) :
  eventually P -> eventually Q -> eventually (fun n => P n /\ Q n).
Proof.
  intros [N HP] [N' HQ]. exists (N + N')%nat. split; [apply HP|apply HQ]; lia.
Qed.

Lemma eventually_mono (P Q : nat -> Prop) :
  eventually P -> (forall n, P n -> Q n) -> eventually Q.
Proof. intros [N HP] implies. exists N. auto. Qed.

Lemma eventually_witness (P : nat -> Prop) : eventually P -> exists n, P n.
Proof. intros [N HP]. exists N. auto. Qed.

Lemma eventually_above r : eventually (fun n => r < INR n).
Proof.
  exists (Z.to_nat (up r)). intros n Hn. apply Rlt_le_trans with (IZR (up r)); [apply archimed|].
  rewrite INR_IZR_INZ. apply IZR_le. lia.
Qed.

Lemma eventually_multiple_above r e : 0 < e -> eventually (fun n => r < INR n * e).
Proof.
  intros He. apply (eventually_mono _ _ (eventually_above (r / e))). intros n large.
  replace r with (r / e * e) by (field; lra). now apply Rmult_lt_compat_r.
Qed.

Lemma limit_eventually_const u l : eventually (fun n => u n = l) -> Un_cv u l.
Proof.
  intros constant e He. apply (eventually_mono _ _ constant).
  intros n ->. now rewrite R_dist_eq.
Qed.

Lemma limit_const c : Un_cv (fun _ => c) c.
Proof. apply limit_eventually_const. now exists O. Qed.

Lemma limit_scale c u l : Un_cv u l -> Un_cv (fun n => c * u n) (c * l).
Proof. apply CV_mult, limit_const. Qed.

Lemma limit_ext u v l l' : Un_cv u l -> (forall n, u n = v n) -> l = l' -> Un_cv v l'.
Proof. intros limit same <-. now rewrite <- (functional_extensionality _ _ same). Qed.

Lemma limit_dominated u l v :
  Un_cv v 0 -> eventually (fun n => Rabs (u n - l) <= v n) -> Un_cv u l.
Proof.
  intros vanishes below e He.
  apply (eventually_mono _ _ (eventually_and _ _ (vanishes e He) below)).
  intros n both. piecewise using both.
Qed.

Lemma limit_inverse : Un_cv (fun n => / (INR n + 1)) 0.
Proof. exact RinvN_cv. Qed.

Lemma inverse_pos n : 0 < / (INR n + 1).
Proof. exact (RinvN_pos n). Qed.

(** ** An enumeration of the rationals *)

Definition rational (n : nat) : R :=
  let (a, rest) := Cantor.of_nat n in
  let (b, c) := Cantor.of_nat rest in (INR a - INR b) / INR c.

Lemma rational_between x y : x < y -> exists n, x < rational n < y.
Proof.
  intros less.
  destruct (eventually_witness _ (eventually_multiple_above 1 (y - x) ltac:(lra))) as [c fine].
  assert (positive : 0 < INR c) by nra.
  destruct (archimed (x * INR c)) as [above close]. set (k := up (x * INR c)) in *.
  exists (Cantor.to_nat (Z.to_nat k, Cantor.to_nat (Z.to_nat (- k), c))).
  unfold rational. rewrite !Cantor.cancel_of_to.
  replace (INR (Z.to_nat k) - INR (Z.to_nat (- k))) with (IZR k)
    by (rewrite !INR_IZR_INZ, <- minus_IZR; f_equal; lia).
  assert (IZR k / INR c * INR c = IZR k) by (field; lra). nra.
Qed.

(** ** Sums over lists *)

Fixpoint sum_over {I} (l : list I) (f : I -> R) : R :=
  match l with [] => 0 | i :: rest => f i + sum_over rest f end.

Lemma sum_over_app {I} (l l' : list I) f :
  sum_over (l ++ l') f = sum_over l f + sum_over l' f.
Proof. induction l; simpl; lra. Qed.

Lemma sum_over_map {I J} (g : I -> J) l f :
  sum_over (map g l) f = sum_over l (fun i => f (g i)).
Proof. induction l; simpl; lra. Qed.

Lemma sum_over_add {I} (l : list I) f g :
  sum_over l (fun i => f i + g i) = sum_over l f + sum_over l g.
Proof. induction l; simpl; lra. Qed.

Lemma sum_over_scale {I} (l : list I) c f :
  sum_over l (fun i => c * f i) = c * sum_over l f.
Proof. induction l; simpl; nra. Qed.

Lemma sum_over_ext {I} (l : list I) f g :
  (forall i, In i l -> f i = g i) -> sum_over l f = sum_over l g.
Proof. induction l; simpl; intros same; f_equal; auto. Qed.

Lemma sum_over_mono {I} (l : list I) f g :
  (forall i, In i l -> f i <= g i) -> sum_over l f <= sum_over l g.
Proof. induction l; simpl; intros below; [lra|apply Rplus_le_compat; auto]. Qed.

Lemma sum_over_nonneg {I} (l : list I) f :
  (forall i, In i l -> 0 <= f i) -> 0 <= sum_over l f.
Proof. induction l; simpl; intros nonneg; [lra|apply Rplus_le_le_0_compat; auto]. Qed.
