(** * Generated sigma-algebras, products and measurable maps *)

From Mixbound Require Export Measurable.

(** The smallest sigma-algebra that contains the sets [G]. *)
Inductive generated {X} (G : set X -> Prop) : set X -> Prop :=
| generated_base A : G A -> generated G A
| generated_full : generated G (fun _ => True)
| generated_not A : generated G A -> generated G (fun x => ~ A x)
| generated_exists (A : nat -> set X) :
    (forall n, generated G (A n)) -> generated G (fun x => exists n, A n x).

Definition generated_space {X} (G : set X -> Prop) : measurable_space :=
  Build_measurable_space X (generated G)
    (generated_full G) (generated_not G) (generated_exists G).

(** A type with all its subsets. *)
Definition discrete (X : Type) : measurable_space :=
  Build_measurable_space X (fun _ => True) I (fun _ _ => I) (fun _ _ => I).

Definition rectangle {X Y : measurable_space} (C : set (X * Y)) :=
  exists A B, measurable A /\ measurable B /\ C = fun p => A (fst p) /\ B (snd p).

Definition product (X Y : measurable_space) := generated_space (@rectangle X Y).

Definition measurable_map {X Y : measurable_space} (phi : X -> Y) :=
  forall B, measurable B -> measurable (fun x => B (phi x)).

Lemma measurable_preimage_generated {X : measurable_space} {Y} (G : set Y -> Prop) (phi : X -> Y) :
  (forall B, G B -> measurable (fun x => B (phi x))) ->
  forall B, generated G B -> measurable (fun x => B (phi x)).
Proof. intros base B. induction 1; auto. now apply measurable_exists. Qed.

Section Maps.
Context {X Y W : measurable_space}.

Lemma measurable_map_id : measurable_map (fun x : X => x).
Proof. now intros B. Qed.

Lemma measurable_map_const (y : Y) : measurable_map (fun _ : X => y).
Proof. intros B _. auto. Qed.

Lemma measurable_map_fst (phi : W -> product X Y) :
  measurable_map phi -> measurable_map (fun w => fst (phi w)).
Proof.
  intros Hphi A HA. apply (Hphi (fun p => A (fst p))), generated_base.
  exists A, (fun _ => True). repeat split; auto. apply set_ext. tauto.
Qed.

Lemma measurable_map_snd (phi : W -> product X Y) :
  measurable_map phi -> measurable_map (fun w => snd (phi w)).
Proof.
  intros Hphi B HB. apply (Hphi (fun p => B (snd p))), generated_base.
  exists (fun _ => True), B. repeat split; auto. apply set_ext. tauto.
Qed.

Lemma measurable_map_pair (phi : W -> X) (psi : W -> Y) :
  measurable_map phi -> measurable_map psi ->
  @measurable_map W (product X Y) (fun w => (phi w, psi w)).
Proof.
  intros Hphi Hpsi C. apply (measurable_preimage_generated rectangle).
  intros ? (A & B & HA & HB & ->). simpl. auto.
Qed.

Lemma measurable_map_comp (phi : W -> X) (psi : X -> Y) :
  measurable_map psi -> measurable_map phi -> measurable_map (fun w => psi (phi w)).
Proof. intros Hpsi Hphi B HB. exact (Hphi _ (Hpsi B HB)). Qed.

Lemma measurable_fun_comp (f : Y -> R) (phi : X -> Y) :
  measurable_fun f -> measurable_map phi -> measurable_fun (fun x => f (phi x)).
Proof. intros Hf Hphi c. exact (Hphi _ (Hf c)). Qed.

Lemma bounded_measurable_comp (f : Y -> R) (phi : X -> Y) :
  bounded_measurable f -> measurable_map phi -> bounded_measurable (fun x => f (phi x)).
Proof.
  intros [Hf [b Hb]] Hphi. apply (bounded_measurable_by b); auto using measurable_fun_comp.
Qed.
End Maps.

Lemma measurable_fst {X Y} : @measurable_map (product X Y) X fst.
Proof. exact (measurable_map_fst _ measurable_map_id). Qed.

Lemma measurable_snd {X Y} : @measurable_map (product X Y) Y snd.
Proof. exact (measurable_map_snd _ measurable_map_id). Qed.

#[global] Hint Resolve measurable_map_id measurable_map_const measurable_map_pair
  measurable_map_fst measurable_map_snd measurable_fst measurable_snd : core.
