(** * Point masses, sums of measures and finitely supported measures *)

From Mixbound Require Export Functional.

Section FiniteSupport.
Context {X : measurable_space}.
Implicit Types (mu nu : measure X) (f : X -> R).

Definition dirac (x : X) : probability X.
Proof.
  unshelve refine {| probability_measure := {| mass A := indicator A x |} |}.
  - abstract (intros; apply indicator_range).
  - abstract now apply (functional_additive (fun A => indicator A x) (fun f => f x)).
  - abstract now apply indicator_in.
Defined.

Lemma integral_dirac x f : bounded_measurable f -> integral (dirac x) f = f x.
Proof. now apply (integral_unique _ (fun f => f x)). Qed.

(** The measure [|a| mu + |b| nu]. *)
Definition weighted_sum (a : R) mu (b : R) nu : measure X.
Proof.
  refine {| mass A := Rabs a * mu A + Rabs b * nu A |}.
  - abstract (intros A HA; generalize (mass_nonneg mu A HA), (mass_nonneg nu A HA),
      (Rabs_pos a), (Rabs_pos b); nra).
  - abstract (apply (functional_additive (fun A => Rabs a * mu A + Rabs b * nu A)
      (fun f => Rabs a * integral mu f + Rabs b * integral nu f));
      [auto|intros A HA; now rewrite !integral_indicator]).
Defined.

Lemma integral_weighted_sum a mu b nu f : bounded_measurable f ->
  integral (weighted_sum a mu b nu) f = Rabs a * integral mu f + Rabs b * integral nu f.
Proof.
  apply (integral_unique _ (fun f => Rabs a * integral mu f + Rabs b * integral nu f)); [auto|].
  intros A HA. now rewrite !integral_indicator.
Qed.

Lemma functional_atoms {I} (l : list I) (w : I -> R) (at_ : I -> X) :
  functional (fun f => sum_over l (fun i => w i * f (at_ i))).
Proof. induction l; simpl; auto. Qed.

(** The measure with mass [w i] at the point [at_ i], for each [i] in [l]. *)
Definition atoms {I} (l : list I) (w : I -> R) (at_ : I -> X)
  (nonneg : forall i, In i l -> 0 <= w i) : measure X.
Proof.
  refine {| mass A := sum_over l (fun i => w i * indicator A (at_ i)) |}.
  - abstract (intros A _; apply sum_over_nonneg; intros i Hi;
      apply Rmult_le_pos; [auto|apply indicator_range]).
  - abstract exact (functional_additive _ _ (functional_atoms l w at_) (fun _ _ => eq_refl)).
Defined.

Lemma integral_atoms {I} (l : list I) w at_ nonneg f : bounded_measurable f ->
  integral (atoms l w at_ nonneg) f = sum_over l (fun i => w i * f (at_ i)).
Proof. now apply (integral_unique _ _ (functional_atoms l w at_)). Qed.

Lemma total_atoms {I} (l : list I) w at_ nonneg : total (atoms l w at_ nonneg) = sum_over l w.
Proof. apply sum_over_ext. intros i _. rewrite indicator_in by easy. ring. Qed.

Definition finite_law {I} (l : list I) w at_ nonneg (one : sum_over l w = 1) : probability X :=
  {| probability_measure := atoms l w at_ nonneg;
     probability_total := eq_trans (total_atoms l w at_ nonneg) one |}.
End FiniteSupport.

Lemma measurable_fun_discrete {T} (f : discrete T -> R) : measurable_fun f.
Proof. now intros c. Qed.

Lemma bounded_fun_finite {T} (l : list T) (f : T -> R) : (forall x, In x l) -> bounded_fun f.
Proof.
  intros all. exists (sum_over l (fun x => Rabs (f x))). intros x. generalize (all x). clear all.
  induction l as [|y l IH]; simpl; [easy|]. intros [->|member].
  - generalize (sum_over_nonneg l (fun x => Rabs (f x)) (fun x _ => Rabs_pos _)). lra.
  - generalize (IH member), (Rabs_pos (f y)). lra.
Qed.
