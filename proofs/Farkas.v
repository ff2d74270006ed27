(** * Farkas' lemma

    A linear form that is non-positive wherever finitely many others are, is a
    non-negative combination of them. The proof is by induction on the number of
    forms, and needs neither topology nor finite dimension. *)

From Mixbound Require Export RealFacts.

Section Farkas.
Context {I J : Type}.
Notation vector := (I -> R).

Definition linear_form (a : vector -> R) :=
  forall x y c, a (fun i => x i - c * y i) = a x - c * a y.

(** [terms] lists a weight and the index of a form, for each term of the combination. *)
Definition in_cone (l : list J) (a : J -> vector -> R) (b : vector -> R) :=
  exists terms : list (R * J), (forall t, In t terms -> 0 <= fst t /\ In (snd t) l) /\
    forall x, b x = sum_over terms (fun t => fst t * a (snd t) x).

(** [f] after projecting along [z] onto the kernel of [a]. *)
Definition project (a : vector -> R) (z : vector) (f : vector -> R) (x : vector) :=
  f x - a x / a z * f z.

Lemma project_linear a z f : linear_form a -> linear_form f -> linear_form (project a z f).
Proof. intros Ha Hf x y c. unfold project, Rdiv. rewrite Ha, Hf. ring. Qed.

Lemma in_cone_unproject k l a b z :
  0 < a k z -> 0 < b z -> (forall j, In j l -> a j z <= 0) ->
  in_cone l (fun j => project (a k) z (a j)) (project (a k) z b) -> in_cone (k :: l) a b.
Proof.
  intros ak_pos b_pos others (terms & valid & combination).
  set (at_z := sum_over terms (fun t => - (fst t * a (snd t) z))).
  assert (0 <= at_z).
  { apply sum_over_nonneg. intros t Ht. destruct (valid t Ht) as [? member]. apply others in member. nra. }
  exists (((b z + at_z) / a k z, k) :: terms). split.
  - intros t [<-|Ht]; simpl; [|specialize (valid t Ht); tauto].
    split; [left; apply Rdiv_lt_0_compat; lra | now left].
  - intros x. specialize (combination x). unfold project in combination.
    rewrite (sum_over_ext _ _ (fun t => fst t * a (snd t) x + a k x / a k z * - (fst t * a (snd t) z)))
      in combination by (intros; ring).
    rewrite sum_over_add, sum_over_scale in combination. fold at_z in combination. simpl. lra.
Qed.

Theorem farkas l : forall (a : J -> vector -> R) b,
  (forall j, linear_form (a j)) -> linear_form b ->
  (forall x, (forall j, In j l -> a j x <= 0) -> b x <= 0) -> in_cone l a b.
Proof.
  induction l as [|k l IH]; intros a b Ha Hb implied.
  - (* With no constraint, b is non-positive at x and at -x. *)
    exists []. split; [easy|]. intros x.
    generalize (implied x ltac:(easy)), (implied (fun i => x i - 2 * x i) ltac:(easy)).
    rewrite Hb. simpl. lra.
  - destruct (classic (exists z, (forall j, In j l -> a j z <= 0) /\ 0 < b z))
      as [(z & others & b_pos)|redundant].
    + (* Only constraint k excludes z: project along z, which removes that constraint. *)
      assert (ak_pos : 0 < a k z).
      { apply Rnot_le_lt. intros ?. enough (b z <= 0) by lra. apply implied. intros j [<-|Hj]; auto. }
      apply (in_cone_unproject k l a b z ak_pos b_pos others), IH; auto using project_linear.
      intros x Hx. unfold project. rewrite <- Hb. apply implied.
      intros j [<-|Hj]; rewrite Ha; [right; field; lra | now apply Hx].
    + destruct (IH a b Ha Hb) as (terms & valid & combination).
      { intros x Hx. apply Rnot_lt_le. eauto. }
      exists terms. split; [|assumption]. intros t Ht. specialize (valid t Ht). simpl. tauto.
Qed.
End Farkas.
