(** * Measurable spaces and measurable functions

    Nearly every side condition in this development says that something is
    measurable. The lemmas here are hints, so that [auto] meets them. *)

From Coq Require Import PropExtensionality.
From Mixbound Require Export RealFacts.

Definition set (X : Type) := X -> Prop.

Lemma set_ext {X} (A B : set X) : (forall x, A x <-> B x) -> A = B.
Proof. intros same. extensionality x. now apply propositional_extensionality. Qed.

Record measurable_space := {
  carrier :> Type;
  measurable : set carrier -> Prop;
  measurable_full : measurable (fun _ => True);
  measurable_not A : measurable A -> measurable (fun x => ~ A x);
  measurable_exists (A : nat -> set carrier) :
    (forall n, measurable (A n)) -> measurable (fun x => exists n, A n x) }.
Arguments measurable {X} _ : rename.

Definition indicator {X} (A : set X) (x : X) : R :=
  if excluded_middle_informative (A x) then 1 else 0.

(** Splits on membership for every indicator in the goal. *)
Ltac indicator_cases :=
  unfold indicator; repeat destruct excluded_middle_informative; try tauto.

Lemma indicator_range {X} (A : set X) x : 0 <= indicator A x <= 1.
Proof. indicator_cases; lra. Qed.

Lemma indicator_in {X} (A : set X) x : A x -> indicator A x = 1.
Proof. indicator_cases. Qed.

Lemma indicator_out {X} (A : set X) x : ~ A x -> indicator A x = 0.
Proof. indicator_cases. Qed.

Definition measurable_fun {X : measurable_space} (f : X -> R) :=
  forall c, measurable (fun x => c < f x).

Definition bounded_fun {X} (f : X -> R) := exists b, forall x, Rabs (f x) <= b.

Definition bounded_measurable {X : measurable_space} (f : X -> R) :=
  measurable_fun f /\ bounded_fun f.

(** ** Sets *)

Section Sets.
Context {X : measurable_space}.
Implicit Types A B : set X.

Lemma measurable_ext A B : measurable A -> (forall x, A x <-> B x) -> measurable B.
Proof. intros HA same. now rewrite <- (set_ext _ _ same). Qed.

Lemma measurable_const (P : Prop) : measurable (fun _ : X => P).
Proof.
  destruct (classic P).
  - apply (measurable_ext _ _ (measurable_full X)). tauto.
  - apply (measurable_ext _ _ (measurable_not X _ (measurable_full X))). tauto.
Qed.

Lemma measurable_or A B : measurable A -> measurable B -> measurable (fun x => A x \/ B x).
Proof.
  intros HA HB.
  apply measurable_ext with (fun x => exists n, (match n with O => A | _ => B end) x).
  - apply measurable_exists. now intros [|n].
  - split; [intros [[|n] ?]; auto|intros [?|?]; [now exists O|now exists 1%nat]].
Qed.

Lemma measurable_and A B : measurable A -> measurable B -> measurable (fun x => A x /\ B x).
Proof.
  intros HA HB. apply measurable_ext with (fun x => ~ (~ A x \/ ~ B x)).
  - auto using measurable_not, measurable_or.
  - intros x. tauto.
Qed.

Lemma measurable_forall (A : nat -> set X) :
  (forall n, measurable (A n)) -> measurable (fun x => forall n, A n x).
Proof.
  intros HA. apply measurable_ext with (fun x => ~ exists n, ~ A n x).
  - apply measurable_not, measurable_exists. auto using measurable_not.
  - split; [apply not_ex_not_all|firstorder].
Qed.
End Sets.

#[global] Hint Resolve measurable_const measurable_not measurable_or measurable_and : core.

(** ** Functions *)

Section Functions.
Context {X : measurable_space}.
Implicit Types f g : X -> R.

Lemma measurable_fun_ext f g : measurable_fun f -> (forall x, f x = g x) -> measurable_fun g.
Proof. intros Hf same. now rewrite <- (functional_extensionality _ _ same). Qed.

Lemma measurable_fun_const c : measurable_fun (fun _ : X => c).
Proof. intros b. auto. Qed.

Lemma measurable_lt f g :
  measurable_fun f -> measurable_fun g -> measurable (fun x => f x < g x).
Proof.
  intros Hf Hg.
  apply measurable_ext with (fun x => exists n, ~ rational n < f x /\ rational n < g x).
  - apply measurable_exists. auto.
  - intros x. split; [intros [n ?]; lra|].
    intros less. destruct (rational_between _ _ less) as [n ?]. exists n. lra.
Qed.

Lemma measurable_le f g :
  measurable_fun f -> measurable_fun g -> measurable (fun x => f x <= g x).
Proof.
  intros Hf Hg. apply measurable_ext with (fun x => ~ g x < f x).
  - auto using measurable_lt.
  - intros x. lra.
Qed.

(** The set where [c < h (f x)] is a union of preimages of rational intervals. *)
Lemma measurable_fun_continuous (h : R -> R) f :
  (forall x, continuity_pt h (f x)) -> measurable_fun f -> measurable_fun (fun x => h (f x)).
Proof.
  intros continuous Hf c.
  apply measurable_ext with (fun x => exists i j,
    (rational i < f x /\ f x < rational j) /\ forall y, rational i < y < rational j -> c < h y).
  - apply measurable_exists. intros i. apply measurable_exists. intros j.
    auto using measurable_lt, measurable_fun_const.
  - intros x. split; [intros (i & j & inside & above); auto|]. intros above.
    destruct (continuous x (h (f x) - c)) as (r & Hr & near); [lra|].
    destruct (rational_between (f x - r) (f x)) as [i Hi]; [lra|].
    destruct (rational_between (f x) (f x + r)) as [j Hj]; [lra|].
    exists i, j. split; [lra|]. intros y Hy.
    destruct (Req_dec (f x) y) as [<-|other]; [assumption|].
    enough (close : R_dist (h y) (h (f x)) < h (f x) - c) by (piecewise using close).
    apply near. split; [now split|]. simpl. piecewise using Hi, Hj, Hy.
Qed.

Lemma measurable_fun_scale c f : measurable_fun f -> measurable_fun (fun x => c * f x).
Proof. apply (measurable_fun_continuous (fun y => c * y)). intros x. reg. Qed.

Lemma measurable_fun_abs f : measurable_fun f -> measurable_fun (fun x => Rabs (f x)).
Proof. apply measurable_fun_continuous. intros x. apply Rcontinuity_abs. Qed.

Lemma measurable_fun_add f g :
  measurable_fun f -> measurable_fun g -> measurable_fun (fun x => f x + g x).
Proof.
  intros Hf Hg c. apply measurable_ext with (fun x => c - f x < g x); [|intros x; lra].
  apply measurable_lt; [|assumption].
  apply (measurable_fun_continuous (fun y => c - y)); [intros x; reg|assumption].
Qed.

Lemma measurable_fun_sub f g :
  measurable_fun f -> measurable_fun g -> measurable_fun (fun x => f x - g x).
Proof.
  intros Hf Hg. apply measurable_fun_ext with (fun x => f x + -1 * g x); [|intros x; ring].
  auto using measurable_fun_add, measurable_fun_scale.
Qed.

Lemma measurable_fun_mul f g :
  measurable_fun f -> measurable_fun g -> measurable_fun (fun x => f x * g x).
Proof.
  intros Hf Hg.
  assert (square : forall h : X -> R, measurable_fun h -> measurable_fun (fun x => h x ^ 2)).
  { intros h. apply (measurable_fun_continuous (fun y => y ^ 2)). intros x. reg. }
  apply measurable_fun_ext with (fun x => / 4 * ((f x + g x) ^ 2 - (f x - g x) ^ 2)).
  - auto using measurable_fun_add, measurable_fun_sub, measurable_fun_scale.
  - intros x. field.
Qed.

Lemma measurable_fun_div f g : (forall x, 0 < g x) ->
  measurable_fun f -> measurable_fun g -> measurable_fun (fun x => f x / g x).
Proof.
  intros positive Hf Hg. apply measurable_fun_mul; [assumption|].
  apply (measurable_fun_continuous (fun y => / y)); [|assumption].
  intros x. apply (continuity_pt_inv (fun y => y)); [reg|apply Rgt_not_eq, positive].
Qed.

Lemma measurable_fun_max f g :
  measurable_fun f -> measurable_fun g -> measurable_fun (fun x => Rmax (f x) (g x)).
Proof.
  intros Hf Hg c.
  apply measurable_ext with (fun x => c < f x \/ c < g x); [auto|intros x; piecewise].
Qed.

Lemma measurable_fun_min f g :
  measurable_fun f -> measurable_fun g -> measurable_fun (fun x => Rmin (f x) (g x)).
Proof.
  intros Hf Hg c.
  apply measurable_ext with (fun x => c < f x /\ c < g x); [auto|intros x; piecewise].
Qed.

Lemma measurable_fun_limit (u : nat -> X -> R) f :
  (forall n, measurable_fun (u n)) -> (forall x, Un_cv (fun n => u n x) (f x)) ->
  measurable_fun f.
Proof.
  intros Hu limit c.
  apply measurable_ext with
    (fun x => exists i, c < rational i /\ exists N, forall n, rational i < u (n + N)%nat x).
  - apply measurable_exists. intros i. apply measurable_and; [auto|].
    apply measurable_exists. intros N. apply measurable_forall. intros n. apply Hu.
  - intros x. split.
    + intros (i & Hi & N & above).
      destruct (limit x (rational i - c)) as [n near]; [lra|].
      piecewise using (near (n + N)%nat ltac:(lia)), (above n).
    + intros above. destruct (rational_between _ _ above) as [i Hi].
      destruct (limit x (f x - rational i)) as [N near]; [lra|].
      exists i. split; [lra|]. exists N. intros n.
      piecewise using (near (n + N)%nat ltac:(lia)).
Qed.

(** ** Bounded measurable functions *)

Lemma bounded_measurable_ext f g :
  bounded_measurable f -> (forall x, f x = g x) -> bounded_measurable g.
Proof. intros Hf same. now rewrite <- (functional_extensionality _ _ same). Qed.

Lemma bounded_measurable_by b f :
  measurable_fun f -> (forall x, Rabs (f x) <= b) -> bounded_measurable f.
Proof. split; [|exists b]; assumption. Qed.

Lemma bounded_measurable_measurable f : bounded_measurable f -> measurable_fun f.
Proof. now intros []. Qed.

Lemma bounded_measurable_const c : bounded_measurable (fun _ : X => c).
Proof. apply (bounded_measurable_by (Rabs c)); [apply measurable_fun_const|intros; lra]. Qed.

Lemma bounded_measurable_indicator (A : set X) :
  measurable A -> bounded_measurable (indicator A).
Proof.
  intros HA. apply (bounded_measurable_by 1).
  - intros c. apply measurable_ext with (fun x => A x /\ c < 1 \/ c < 0); [auto|].
    intros x. indicator_cases; intuition lra.
  - intros x. piecewise using (indicator_range A x).
Qed.

Lemma bounded_measurable_add f g :
  bounded_measurable f -> bounded_measurable g -> bounded_measurable (fun x => f x + g x).
Proof.
  intros [Hf [a Ha]] [Hg [b Hb]]. apply (bounded_measurable_by (a + b)).
  - now apply measurable_fun_add.
  - intros x. piecewise using (Ha x), (Hb x).
Qed.

Lemma bounded_measurable_mul f g :
  bounded_measurable f -> bounded_measurable g -> bounded_measurable (fun x => f x * g x).
Proof.
  intros [Hf [a Ha]] [Hg [b Hb]]. apply (bounded_measurable_by (a * b)).
  - now apply measurable_fun_mul.
  - intros x. rewrite Rabs_mult. apply Rmult_le_compat; auto using Rabs_pos.
Qed.

Lemma bounded_measurable_sub f g :
  bounded_measurable f -> bounded_measurable g -> bounded_measurable (fun x => f x - g x).
Proof.
  intros Hf Hg. apply bounded_measurable_ext with (fun x => f x + -1 * g x); [|intros x; ring].
  auto using bounded_measurable_add, bounded_measurable_mul, bounded_measurable_const.
Qed.

Lemma bounded_measurable_abs f : bounded_measurable f -> bounded_measurable (fun x => Rabs (f x)).
Proof.
  intros [Hf [a Ha]]. apply (bounded_measurable_by a); [now apply measurable_fun_abs|].
  intros x. now rewrite Rabs_Rabsolu.
Qed.

Lemma bounded_measurable_sum {I} (l : list I) (u : I -> X -> R) :
  (forall i, In i l -> bounded_measurable (u i)) ->
  bounded_measurable (fun x => sum_over l (fun i => u i x)).
Proof.
  induction l; simpl; auto using bounded_measurable_const, bounded_measurable_add.
Qed.

(** [u] tends to [f] at every point, under one bound. *)
Definition converges_boundedly (u : nat -> X -> R) f :=
  (forall n, measurable_fun (u n)) /\ (exists b, forall n x, Rabs (u n x) <= b) /\
  forall x, Un_cv (fun n => u n x) (f x).

Lemma bounded_measurable_term u f n : converges_boundedly u f -> bounded_measurable (u n).
Proof. intros (Hu & [b Hb] & _). now apply (bounded_measurable_by b). Qed.

Lemma bounded_measurable_limit u f : converges_boundedly u f -> bounded_measurable f.
Proof.
  intros (Hu & [b Hb] & limit). apply (bounded_measurable_by b).
  - now apply (measurable_fun_limit u).
  - intros x. apply (Rle_cv_lim (fun n => Hb n x)); [apply cv_cvabs, limit|apply limit_const].
Qed.

(** The indicator of a union is the limit of those of its finite parts. *)
Lemma indicator_union_limit (A : nat -> set X) : (forall n, measurable (A n)) ->
  converges_boundedly (fun n => indicator (fun x => exists i, (i < n)%nat /\ A i x))
    (indicator (fun x => exists i, A i x)).
Proof.
  intros HA. repeat split.
  - intros n. apply bounded_measurable_indicator, measurable_exists. auto.
  - exists 1. intros n x. indicator_cases; piecewise.
  - intros x. apply limit_eventually_const.
    destruct (classic (exists i, A i x)) as [[i inside]|outside].
    + exists (S i). intros n Hn. rewrite !indicator_in; eauto.
    + exists O. intros n _. rewrite !indicator_out; firstorder.
Qed.
End Functions.

#[global] Hint Resolve measurable_lt measurable_le measurable_fun_const measurable_fun_add
  measurable_fun_sub measurable_fun_mul measurable_fun_abs measurable_fun_max measurable_fun_min
  bounded_measurable_const bounded_measurable_indicator bounded_measurable_add
  bounded_measurable_sub bounded_measurable_mul bounded_measurable_abs : core.
#[global] Hint Resolve bounded_measurable_measurable | 5 : core.
