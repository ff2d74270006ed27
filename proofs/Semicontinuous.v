(** * Lipschitz approximation from above

    A bounded upper semicontinuous [f] is the limit of the functions
    [sup_y (f y - n rho x y)], each of which is a multiple of one in Lip11. *)

From Mixbound Require Export Metric.

Section Approximation.
Context {M : metric_space} (f : M -> R) (b : R).
Hypothesis f_bound : forall x, Rabs (f x) <= b.
Hypothesis f_semicontinuous :
  forall x e, 0 < e -> exists r, 0 < r /\ forall y, rho x y < r -> f y <= f x + e.

Definition majorant n x := sup (fun r => exists y, r = f y - INR n * rho x y).

Lemma penalty_nonneg n (x y : M) : 0 <= INR n * rho x y.
Proof. auto using Rmult_le_pos, pos_INR, rho_nonneg. Qed.

Lemma majorant_upper n x y : f y - INR n * rho x y <= majorant n x.
Proof.
  apply sup_upper with b; [eauto|]. intros r [z ->].
  piecewise using (f_bound z), (penalty_nonneg n x z).
Qed.

Lemma majorant_least n x c : (forall y, f y - INR n * rho x y <= c) -> majorant n x <= c.
Proof. intros below. apply sup_least; [eexists; now exists x|now intros r [y ->]]. Qed.

Lemma majorant_above n x : f x <= majorant n x.
Proof. generalize (majorant_upper n x x). rewrite rho_self. lra. Qed.

Lemma majorant_bound n x : Rabs (majorant n x) <= b.
Proof.
  lapply (majorant_least n x b); [piecewise using (majorant_above n x), (f_bound x)|].
  intros y. piecewise using (f_bound y), (penalty_nonneg n x y).
Qed.

Lemma majorant_lipschitz n x y : majorant n x <= majorant n y + INR n * rho x y.
Proof.
  apply majorant_least. intros z.
  generalize (majorant_upper n y z), (rho_triangle y x z), (pos_INR n). rewrite (rho_sym y x). nra.
Qed.

Lemma majorant_multiple n : exists c g, 0 < c /\ Lip11 rho g /\ majorant n = fun x => c * g x.
Proof.
  set (c := INR n + Rabs b + 1).
  assert (large : 0 < c /\ b <= c /\ INR n <= c) by (unfold c; piecewise using (pos_INR n)).
  assert (divide : forall u v, - (c * v) <= u <= c * v -> Rabs (u / c) <= v).
  { intros u v range. apply Rabs_le. assert (u / c * c = u) by (field; lra). nra. }
  exists c, (fun x => majorant n x / c). repeat split; [lra| | |extensionality x; field; lra].
  - intros x. apply divide. piecewise using (majorant_bound n x), large.
  - intros x y. rewrite <- Rdiv_minus_distr. apply divide.
    generalize (majorant_lipschitz n x y), (majorant_lipschitz n y x), (rho_nonneg x y).
    rewrite (rho_sym y x). nra.
Qed.

Lemma majorant_converges : converges_boundedly majorant f.
Proof.
  repeat split; [|exists b; apply majorant_bound|].
  - intros n. destruct (majorant_multiple n) as (c & g & _ & Hg & ->). auto.
  - intros x e He. destruct (f_semicontinuous x (e / 2)) as (r & Hr & near); [lra|].
    apply (eventually_mono _ _ (eventually_multiple_above (2 * b) r Hr)). intros n large.
    lapply (majorant_least n x (f x + e / 2)); [piecewise using (majorant_above n x), He|].
    intros y. destruct (Rlt_dec (rho x y) r) as [close|far].
    + generalize (near y close), (penalty_nonneg n x y). lra.
    + assert (steep : 2 * b <= INR n * rho x y) by (generalize (pos_INR n); nra).
      piecewise using steep, He, (f_bound x), (f_bound y).
Qed.
End Approximation.
