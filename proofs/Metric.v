(** * Metric spaces, their Borel sets, and the class Lip11 *)

From Mixbound Require Export Spaces.

Definition is_metric {X} (rho : X -> X -> R) :=
  (forall x y, rho x y = 0 <-> x = y) /\ (forall x y, rho x y = rho y x) /\
  (forall x y z, rho x z <= rho x y + rho y z).

Definition is_open {X} (rho : X -> X -> R) (U : set X) :=
  forall x, U x -> exists r, 0 < r /\ forall y, rho x y < r -> U y.

(** A metric space whose measurable sets are exactly its Borel sets. *)
Record metric_space := {
  points :> measurable_space;
  rho : points -> points -> R;
  rho_metric : is_metric rho;
  borel A : measurable A <-> generated (is_open rho) A }.
Arguments rho {M} _ _ : rename.

(** Every metric gives one. *)
Definition borel_space {X} (d : X -> X -> R) (metric : is_metric d) : metric_space :=
  Build_metric_space (generated_space (is_open d)) d metric (fun A => iff_refl _).

Definition dense {M : metric_space} (q : nat -> M) :=
  forall x r, 0 < r -> exists i, rho x (q i) < r.

Definition separable (M : metric_space) := exists q : nat -> M, dense q.

Definition Lip11 {X} (d : X -> X -> R) (f : X -> R) :=
  (forall x, Rabs (f x) <= 1) /\ forall x y, Rabs (f x - f y) <= d x y.

Definition truncate {X} (level : R) (d : X -> X -> R) (x y : X) := Rmin (d x y) level.

Theorem Lip11_truncate {X} (d : X -> X -> R) f : Lip11 (truncate 2 d) f <-> Lip11 d f.
Proof.
  unfold truncate.
  split; intros [bound lipschitz]; split; auto; intros x y;
    piecewise using (bound x), (bound y), (lipschitz x y).
Qed.

Section Metric.
Context {M : metric_space}.
Implicit Types (x y z : M) (f : M -> R).

Lemma rho_self x : rho x x = 0.
Proof. now apply (rho_metric M). Qed.

Lemma rho_sym x y : rho x y = rho y x.
Proof. apply (rho_metric M). Qed.

Lemma rho_triangle x y z : rho x z <= rho x y + rho y z.
Proof. apply (rho_metric M). Qed.

Lemma rho_nonneg x y : 0 <= rho x y.
Proof. generalize (rho_triangle x y x). rewrite rho_self, (rho_sym y x). lra. Qed.

Lemma rho_lipschitz x y z : Rabs (rho x z - rho y z) <= rho x y.
Proof. piecewise using (rho_triangle x y z), (rho_triangle y x z), (rho_sym x y). Qed.

Lemma open_measurable (U : set M) : is_open rho U -> measurable U.
Proof. intros HU. now apply borel, generated_base. Qed.

Definition continuous_fun f :=
  forall x e, 0 < e -> exists r, 0 < r /\ forall y, rho x y < r -> Rabs (f x - f y) < e.

Definition bounded_continuous f := bounded_fun f /\ continuous_fun f.

Lemma continuous_measurable f : continuous_fun f -> measurable_fun f.
Proof.
  intros continuous c. apply open_measurable. intros x above.
  destruct (continuous x (f x - c)) as (r & Hr & near); [lra|].
  exists r. split; [assumption|]. intros y Hy. piecewise using (near y Hy).
Qed.

Lemma lipschitz_continuous f : (forall x y, Rabs (f x - f y) <= rho x y) -> continuous_fun f.
Proof.
  intros lipschitz x e He. exists e. split; [assumption|].
  intros y. generalize (lipschitz x y). lra.
Qed.

Lemma bounded_continuous_measurable f : bounded_continuous f -> bounded_measurable f.
Proof. intros [bound continuous]. split; auto using continuous_measurable. Qed.

Lemma Lip11_bounded_continuous f : Lip11 rho f -> bounded_continuous f.
Proof. intros [bound lipschitz]. split; [now exists 1|now apply lipschitz_continuous]. Qed.

Lemma Lip11_measurable f : Lip11 rho f -> bounded_measurable f.
Proof. auto using bounded_continuous_measurable, Lip11_bounded_continuous. Qed.

Lemma Lip11_const c : Rabs c <= 1 -> Lip11 (@rho M) (fun _ => c).
Proof. split; [auto|]. intros x y. piecewise using (rho_nonneg x y). Qed.

Lemma Lip11_zero : Lip11 (@rho M) (fun _ => 0).
Proof. apply Lip11_const. piecewise. Qed.
End Metric.

#[global] Hint Resolve Lip11_zero : core.
#[global] Hint Extern 2 (bounded_measurable _) => apply Lip11_measurable; solve [auto 2] : core.
