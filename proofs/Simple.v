(** * Simple functions

    A simple function is a finite sum of terms [c * indicator A], held as the
    list of the pairs [(c, A)]. The sets may overlap. *)

From Mixbound Require Export Measure.

Section Simple.
Context {X : measurable_space}.
Implicit Types (s t : list (R * set X)) (mu : measure X).

Definition simple s := Forall (fun term => measurable (snd term)) s.
Definition simple_value s x := sum_over s (fun term => fst term * indicator (snd term) x).
Definition simple_integral mu s := sum_over s (fun term => fst term * mu (snd term)).

(** The induction splits the set [B] by each set of the list in turn. *)
Lemma simple_nonneg_on mu s : simple s -> forall c B, measurable B ->
  (forall x, B x -> 0 <= c + simple_value s x) ->
  0 <= c * mu B + sum_over s (fun term => fst term * mu (fun x => snd term x /\ B x)).
Proof.
  unfold simple_value. induction 1 as [|[a A] s HA Hs IH]; simpl in *; intros c B HB nonneg.
  - destruct (classic (exists x, B x)) as [[x inside]|empty].
    + generalize (nonneg x inside), (mass_nonneg mu B HB). nra.
    + rewrite (mass_empty mu B) by eauto. lra.
  - assert (within := IH (c + a) (fun x => B x /\ A x) ltac:(auto)).
    assert (without := IH c (fun x => B x /\ ~ A x) ltac:(auto)).
    lapply within; [lapply without|].
    + rewrite (mass_split mu A B HA HB), (mass_ext mu (fun x => A x /\ B x) (fun x => B x /\ A x))
        by tauto.
      rewrite (sum_over_ext s (fun term => fst term * mu (fun x => snd term x /\ B x))
        (fun term => fst term * mu (fun x => snd term x /\ B x /\ A x)
                   + fst term * mu (fun x => snd term x /\ B x /\ ~ A x))).
      * rewrite sum_over_add. lra.
      * intros term member. apply (proj1 (Forall_forall _ _) Hs) in member.
        rewrite (mass_split mu A (fun x => snd term x /\ B x)), Rmult_plus_distr_l by auto.
        f_equal; f_equal; apply mass_ext; tauto.
    + intros x [inside outside]. generalize (nonneg x inside). rewrite (indicator_out A); [lra|easy].
    + intros x [inside also]. generalize (nonneg x inside). rewrite (indicator_in A); [lra|easy].
Qed.

(** The simple function [a * s + t]. *)
Definition combine a s t := map (fun term => (a * fst term, snd term)) s ++ t.

Lemma simple_combine a s t : simple s -> simple t -> simple (combine a s t).
Proof. intros Hs Ht. apply Forall_app. split; [now apply Forall_map|assumption]. Qed.

Lemma simple_value_combine a s t x :
  simple_value (combine a s t) x = a * simple_value s x + simple_value t x.
Proof. unfold simple_value, combine. induction s as [|term s IH]; simpl; [|rewrite IH]; ring. Qed.

Lemma simple_integral_combine mu a s t :
  simple_integral mu (combine a s t) = a * simple_integral mu s + simple_integral mu t.
Proof. unfold simple_integral, combine. induction s as [|term s IH]; simpl; [|rewrite IH]; ring. Qed.

Lemma simple_integral_mono mu s t c : simple s -> simple t ->
  (forall x, simple_value s x <= simple_value t x + c) ->
  simple_integral mu s <= simple_integral mu t + c * total mu.
Proof.
  intros Hs Ht below.
  enough (0 <= c * total mu + simple_integral mu (combine (-1) s t))
    by (rewrite simple_integral_combine in *; lra).
  eapply Rle_trans.
  - apply (simple_nonneg_on mu _ (simple_combine (-1) s t Hs Ht) c (fun _ => True)); [auto|].
    intros x _. rewrite simple_value_combine. generalize (below x). lra.
  - right. f_equal. apply sum_over_ext. intros term _. f_equal. apply mass_ext. tauto.
Qed.

(** A staircase with steps of height [e] comes within [e] of [f]. *)
Lemma simple_approximation (f : X -> R) e : bounded_measurable f -> 0 < e ->
  exists s, simple s /\ forall x, simple_value s x <= f x <= simple_value s x + e.
Proof.
  intros [Hf [b Hb]] He.
  assert (stairs : forall n, exists s, simple s /\ forall x,
    simple_value s x <= f x /\ simple_value s x <= INR n * e - b /\
    (f x <= simple_value s x + e \/ simple_value s x = INR n * e - b)).
  { unfold simple_value. induction n as [|n (s & Hs & close)].
    - exists [(- b, fun _ => True)]. split; [constructor; simpl; auto|].
      intros x. simpl. rewrite indicator_in by easy. piecewise using (Hb x).
    - exists ((e, fun x => INR n * e + e - b < f x) :: s). split; [constructor; simpl; auto|].
      intros x. rewrite S_INR. simpl. specialize (close x).
      unfold indicator at 1 3 5 7. destruct excluded_middle_informative; lra. }
  destruct (eventually_witness _ (eventually_multiple_above (2 * b) e He)) as [n high].
  destruct (stairs n) as (s & Hs & close). exists s. split; [assumption|].
  intros x. piecewise using (close x), (Hb x), high.
Qed.
End Simple.
