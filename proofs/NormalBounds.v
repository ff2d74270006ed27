(** * Rational enclosures of the normal density and tail

    Partial sums of the Taylor series of the bell curve lie alternately above
    and below it, and so do their integrals. All arithmetic is exact. *)

From Coq Require Import Reals Machin Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Mixbound Require Import NormalLaw.
Open Scope R_scope.
Set Default Timeout 60.

(** The coefficient of x^(2k) in exp(-x^2/2). *)
Fixpoint taylor_coefficient (k : nat) : R :=
  match k with O => 1 | S j => - taylor_coefficient j / (2 * (INR j + 1)) end.

Fixpoint bell_taylor (n : nat) (x : R) : R :=
  match n with O => 0 | S k => bell_taylor k x + taylor_coefficient k * (x * x) ^ k end.

Fixpoint area_taylor (n : nat) (x : R) : R :=
  match n with O => 0 | S k => area_taylor k x + taylor_coefficient k * x * (x * x) ^ k / (2 * INR k + 1) end.

Lemma bell_taylor_0 n : bell_taylor (S n) 0 = 1.
Proof. induction n as [|n IH]; simpl in *; [ring | rewrite IH; ring]. Qed.

Lemma area_taylor_0 n : area_taylor n 0 = 0.
Proof. induction n as [|n IH]; simpl; [reflexivity | rewrite IH; lra]. Qed.

Lemma bell_taylor_derive n x : is_derive (bell_taylor (S n)) x (- x * bell_taylor n x).
Proof.
  induction n as [|n IH].
  - simpl. auto_derive; [exact I | ring].
  - cbn [bell_taylor]. rewrite Rmult_plus_distr_l. apply (is_derive_plus _ _ _ _ _ IH).
    cbn [taylor_coefficient]. auto_derive; [exact I|].
    change (match n with O => 1 | S _ => INR n + 1 end) with (INR (S n)). rewrite S_INR.
    field. pose proof (pos_INR n). lra.
Qed.

Lemma area_taylor_derive n x : is_derive (area_taylor n) x (bell_taylor n x).
Proof.
  induction n as [|n IH]; cbn [area_taylor bell_taylor].
  - auto_derive; [exact I | ring].
  - apply (is_derive_plus _ _ _ _ _ IH). pose proof (pos_INR n). auto_derive; [exact I|].
    destruct n as [|k]; [simpl | cbn [pred pow]]; field; lra.
Qed.

Lemma bell_alternates n x : 0 <= x -> 0 <= (-1) ^ n * (bell x - bell_taylor n x).
Proof.
  revert x. induction n as [|n IH]; intros x Hx.
  - simpl. pose proof (bell_pos x). lra.
  - pose proof (fun y => is_derive_scal _ y ((-1) ^ S n) _
      (is_derive_minus _ _ _ _ _ (bell_derive y) (bell_taylor_derive n y))) as slope.
    eapply Rle_trans; [|apply (derive_nonneg_le _ _ slope 0 x Hx)]; unfold minus, plus, opp.
    + rewrite bell_0, bell_taylor_0. simpl. lra.
    + intros y Hy. specialize (IH y ltac:(lra)). simpl. nra.
Qed.

Lemma area_alternates n x : 0 <= x -> 0 <= (-1) ^ n * (area x - area_taylor n x).
Proof.
  intros Hx.
  pose proof (fun y => is_derive_scal _ y ((-1) ^ n) _
    (is_derive_minus _ _ _ _ _ (area_derive y) (area_taylor_derive n y))) as slope.
  eapply Rle_trans; [|apply (derive_nonneg_le _ _ slope 0 x Hx)]; unfold minus, plus, opp.
  - rewrite area_0, area_taylor_0. simpl. lra.
  - intros y Hy. apply bell_alternates. lra.
Qed.

(** From a formula of Machin's kind. *)
Lemma PI_bounds : 3.1415926 < PI < 3.1415927.
Proof.
  pose proof (PI_2_3_7_ineq 4) as series.
  unfold tg_alt, PI_2_3_7_tg, Ratan_seq in series. simpl in series. lra.
Qed.

Lemma inv_sqrt_2PI_bounds : 0.39894227 < / sqrt (2 * PI) < 0.39894229.
Proof.
  destruct sqrt_2PI as [large square]. pose proof PI_bounds.
  assert (2.50662825 < sqrt (2 * PI) < 2.5066283) by nra.
  pose proof (Rinv_r (sqrt (2 * PI)) ltac:(lra)).
  pose proof (Rinv_0_lt_compat (sqrt (2 * PI)) ltac:(lra)). nra.
Qed.

(** Horner's form keeps the denominators small when a numeral is put in. *)
Fixpoint horner (c : nat -> R) (n : nat) (y : R) : R :=
  match n with O => 0 | S k => c O + y * horner (fun i => c (S i)) k y end.

Lemma horner_last c n y : horner c (S n) y = horner c n y + c n * y ^ n.
Proof.
  revert c. induction n as [|n IH]; intros c; [simpl; ring|].
  change (horner c (S (S n)) y) with (c O + y * horner (fun i => c (S i)) (S n) y). rewrite IH. simpl. ring.
Qed.

Definition bell_horner (n : nat) (x : R) : R := horner taylor_coefficient n (x * x).
Definition area_horner (n : nat) (x : R) : R :=
  x * horner (fun k => taylor_coefficient k / (2 * INR k + 1)) n (x * x).

Lemma bell_horner_taylor n x : bell_horner n x = bell_taylor n x.
Proof. unfold bell_horner. induction n as [|n IH]; [reflexivity | now rewrite horner_last, IH]. Qed.

Lemma area_horner_taylor n x : area_horner n x = area_taylor n x.
Proof.
  unfold area_horner. induction n as [|n IH]; [simpl; ring|].
  cbn [area_taylor]. rewrite horner_last, <- IH. lra.
Qed.

(** Both enclosures at once, with polynomials for ends. *)
Theorem normal_enclosure u : 0 < u ->
  0.39894227 * bell_horner 10 u <= phi u <= 0.39894229 * bell_horner 11 u /\
  0.39894227 * area_horner 10 u <= 1 / 2 - tail u <= 0.39894229 * area_horner 11 u.
Proof.
  intros Hu. rewrite !bell_horner_taylor, !area_horner_taylor, phi_bell, (tail_area u Hu).
  assert (Hu' : 0 <= u) by lra.
  pose proof (bell_alternates 10 u Hu'). pose proof (bell_alternates 11 u Hu').
  pose proof (area_alternates 10 u Hu'). pose proof (area_alternates 11 u Hu').
  pose proof (bell_pos u). pose proof (area_nonneg u Hu'). pose proof inv_sqrt_2PI_bounds.
  unfold Rdiv. repeat split; nra.
Qed.
