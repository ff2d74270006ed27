(** * Finite subsets of the line, and chains given by a matrix *)

From Mixbound Require Export KR.

Section Spaced.
Context {T : Type} (position : T -> R) (gap : R).
Hypothesis gap_pos : 0 < gap.
Hypothesis spaced : forall x y, Rabs (position x - position y) < gap -> x = y.

Lemma spaced_metric : is_metric (fun x y => Rabs (position x - position y)).
Proof.
  split; [|split; intros; piecewise]. intros x y. split; [intros; apply spaced; lra | intros ->; piecewise].
Qed.

(** Points of the line that keep their distance. Every set of them is open. *)
Definition spaced_points : metric_space.
Proof.
  refine {| points := discrete T; rho x y := Rabs (position x - position y); rho_metric := spaced_metric |}.
  abstract (split; [intros _ | easy]; apply generated_base; intros x inside; exists gap;
    split; [assumption | now intros y <-%spaced]).
Defined.
End Spaced.

Section Matrix.
Context {T : Type} (states : list T).

Definition is_law (w : T -> R) := (forall x, 0 <= w x) /\ sum_over states w = 1.

Definition law_of (w : T -> R) (Hw : is_law w) : probability (discrete T) :=
  @finite_law (discrete T) T states w (fun x => x) (fun x _ => proj1 Hw x) (proj2 Hw).

Definition matrix_kernel (p : T -> T -> R) (Hp : forall x, is_law (p x)) : kernel (discrete T) (discrete T) :=
  Build_kernel (discrete T) (discrete T) (fun x => law_of (p x) (Hp x)) (fun _ _ => measurable_fun_discrete _).

Hypothesis complete : forall x, In x states.

Lemma bounded_measurable_finite (f : discrete T -> R) : bounded_measurable f.
Proof. split; [apply measurable_fun_discrete | exact (bounded_fun_finite states f complete)]. Qed.

Lemma integral_law_of w Hw f : integral (law_of w Hw) f = sum_over states (fun x => w x * f x).
Proof. exact (@integral_atoms (discrete T) _ _ _ (fun x => x) _ f (bounded_measurable_finite f)). Qed.

Lemma integral_matrix_steps p Hp n x f :
  integral (steps (matrix_kernel p Hp) n x) f =
  Nat.iter n (fun g x => sum_over states (fun y => p x y * g y)) f x.
Proof.
  revert x. induction n as [|n IH]; intros x.
  - apply integral_steps_0, bounded_measurable_finite.
  - rewrite integral_steps_S by apply bounded_measurable_finite.
    rewrite (integral_ext _ _ _ IH). apply integral_law_of.
Qed.
End Matrix.

(** To compute a KR distance, bound every test function and name one that is best. *)
Lemma KR_distance_attained {M : metric_space} (mu nu : measure M) value best :
  (forall f, Lip11 rho f -> Rabs (integral mu f - integral nu f) <= value) ->
  Lip11 rho best -> integral mu best - integral nu best = value -> KR_distance mu nu = value.
Proof.
  intros bound Hbest attains. apply Rle_antisym; [now apply KR_distance_least|].
  rewrite <- attains. exact (Rle_trans _ _ _ (Rle_abs _) (KR_distance_upper mu nu best Hbest)).
Qed.
