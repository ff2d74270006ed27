(** * Lower envelopes of finitely many Lipschitz functions *)

From Mixbound Require Export KR.

Lemma Rmin_close a b a' b' c :
  Rabs (a - a') <= c -> Rabs (b - b') <= c -> Rabs (Rmin a b - Rmin a' b') <= c.
Proof.
  generalize (Rmin_cases a b), (Rmin_cases a' b'). generalize (Rmin a b), (Rmin a' b').
  intros m m'. piecewise.
Qed.

(** The least of [top] and the values [g i], for [i] in [l]. *)
Fixpoint lowest {I} (top : R) (l : list I) (g : I -> R) : R :=
  match l with [] => top | i :: rest => Rmin (g i) (lowest top rest g) end.

Section Lowest.
Context {I : Type} (top : R).
Implicit Types (l : list I) (g h : I -> R).

Lemma lowest_le_top l g : lowest top l g <= top.
Proof. induction l as [|i l IH]; simpl; [lra | piecewise using IH]. Qed.

Lemma lowest_le l g i : In i l -> lowest top l g <= g i.
Proof.
  induction l as [|j l IH]; simpl; [easy|].
  intros [->|member]; [apply Rmin_l | piecewise using (IH member)].
Qed.

Lemma lowest_ge l g b : b <= top -> (forall i, In i l -> b <= g i) -> b <= lowest top l g.
Proof. induction l; simpl; auto using Rmin_glb. Qed.

Lemma lowest_close l g h c :
  0 <= c -> (forall i, Rabs (g i - h i) <= c) -> Rabs (lowest top l g - lowest top l h) <= c.
Proof.
  intros Hc close. induction l as [|i l IH]; simpl; [piecewise using Hc | now apply Rmin_close].
Qed.
End Lowest.

(** McShane's extension: values that suit Lip11 on finitely many points are
    those of a function in Lip11. *)
Lemma Lip11_extension {M : metric_space} {I} (l : list I) (point : I -> M) (value : I -> R) :
  (forall i, In i l -> Rabs (value i) <= 1) ->
  (forall i j, In i l -> In j l -> value i - value j <= rho (point i) (point j)) ->
  exists f, Lip11 rho f /\ forall i, In i l -> f (point i) = value i.
Proof.
  intros bound lipschitz. set (cone x j := value j + rho x (point j)).
  exists (fun x => lowest 1 l (cone x)). repeat split.
  - intros x. apply Rabs_le. split; [|apply lowest_le_top]. apply lowest_ge; [lra|].
    intros j Hj. unfold cone. piecewise using (bound j Hj), (rho_nonneg x (point j)).
  - intros x y. apply lowest_close; [apply rho_nonneg|].
    intros j. unfold cone. piecewise using (rho_lipschitz x y (point j)).
  - intros i Hi. apply Rle_antisym.
    + generalize (lowest_le 1 l (cone (point i)) i Hi). unfold cone. rewrite rho_self. lra.
    + apply lowest_ge; [piecewise using (bound i Hi)|].
      intros j Hj. unfold cone. generalize (lipschitz i j Hi Hj). lra.
Qed.
