(** * Finitely many test functions nearly determine KR

    On a separable space most of a law's mass lies near finitely many points,
    and on these points Lip11 is totally bounded. This one fact makes KR
    measurable, and turns weak convergence into convergence in KR. *)

From Mixbound Require Export KR.

Section Net.
Context {M : metric_space} (q : nat -> M).
Implicit Types (f g : M -> R) (mu pi : probability M).

(** The distance from [x] to the first [N] points of [q], capped at 1. *)
Fixpoint remoteness N x :=
  match N with O => 1 | S k => Rmin (remoteness k x) (rho x (q k)) end.

Lemma remoteness_range N x : 0 <= remoteness N x <= 1.
Proof. induction N; simpl; [lra|piecewise using IHN, (rho_nonneg x (q N))]. Qed.

Lemma remoteness_Lip11 N : Lip11 rho (remoteness N).
Proof.
  split; [intros x; piecewise using (remoteness_range N x)|]. intros x y.
  induction N; simpl; [piecewise using (rho_nonneg x y)|].
  piecewise using IHN, (rho_lipschitz x y (q N)).
Qed.

Lemma remoteness_vanishes mu : dense q -> Un_cv (fun N => integral mu (remoteness N)) 0.
Proof.
  intros Hq. rewrite <- (expectation_const mu 0). apply integral_limit. repeat split.
  - intros N. apply Lip11_measurable, remoteness_Lip11.
  - exists 1. apply remoteness_Lip11.
  - intros x e He. destruct (Hq x e He) as [i near]. exists (S i). intros N HN.
    enough (close : remoteness N x < e) by (piecewise using close, (remoteness_range N x)).
    induction HN as [|N _ IH]; simpl; [piecewise using near|piecewise using IH].
Qed.

Definition alike N e f g := forall x, Rabs (f x - g x) <= e + 2 * remoteness N x.

Definition has_net N e (F : (M -> R) -> Prop) :=
  exists G, Forall F G /\ forall f, F f -> exists g, In g G /\ alike N e f g.

(** Sort the functions into bands of height [e] by their value at the next
    point, and take a net of each band. *)
Lemma net_exists e N : 0 < e -> forall F : (M -> R) -> Prop,
  (forall f, F f -> Lip11 rho f) -> has_net N e F.
Proof.
  intros He. induction N as [|N IH]; intros F HF.
  - destruct (classic (exists f, F f)) as [[g Fg]|none].
    + exists [g]. split; [auto|]. intros f Ff. exists g. split; [now left|]. intros x. simpl.
      piecewise using (proj1 (HF f Ff) x), (proj1 (HF g Fg) x), He.
    + exists []. split; [auto|]. intros f Ff. exfalso. eauto.
  - assert (bands : forall k, exists G, Forall F G /\
      forall f, F f -> f (q N) < INR k * e - 1 -> exists g, In g G /\ alike (S N) e f g).
    { induction k as [|k (G & FG & covers)].
      - exists []. split; [auto|]. simpl. intros f Ff low. exfalso.
        piecewise using (proj1 (HF f Ff) (q N)), low.
      - destruct (IH (fun f => F f /\ INR k * e - 1 <= f (q N) < INR k * e + e - 1))
          as (G' & FG' & covers'); [intros f [Ff _]; auto|].
        exists (G ++ G'). split.
        { apply Forall_app. split; [assumption|]. revert FG'. apply Forall_impl. tauto. }
        rewrite S_INR. intros f Ff low. destruct (Rlt_dec (f (q N)) (INR k * e - 1)) as [lower|band].
        { destruct (covers f Ff lower) as (g & member & close). eauto using in_or_app. }
        destruct (covers' f) as (g & member & close); [split; [assumption|lra]|].
        exists g. split; [auto using in_or_app|]. intros x. simpl. apply Rmin_case; [apply close|].
        destruct (proj1 (Forall_forall _ _) FG' g member) as [Fg same_band].
        piecewise using (proj2 (HF f Ff) x (q N)), (proj2 (HF g Fg) x (q N)), same_band, low, band. }
    destruct (eventually_witness _ (eventually_multiple_above 2 e He)) as [k high].
    destruct (bands k) as (G & FG & covers). exists G. split; [assumption|].
    intros f Ff. apply covers; [assumption|]. piecewise using (proj1 (HF f Ff) (q N)), high.
Qed.

Lemma net_of_tests N e : 0 < e -> exists G, Forall (Lip11 rho) G /\
  forall f, Lip11 rho f -> exists g, In g G /\
  forall mu, Rabs (integral mu f - integral mu g) <= 2 * integral mu (remoteness N) + e.
Proof.
  intros He. destruct (net_exists e N He (Lip11 rho)) as (G & HG & covers); [auto|].
  exists G. split; [assumption|]. intros f Hf. destruct (covers f Hf) as (g & member & close).
  exists g. split; [assumption|]. intros mu.
  assert (Hg := proj1 (Forall_forall _ _) HG g member). assert (Hr := remoteness_Lip11 N).
  rewrite <- (expectation_const mu e), <- integral_linear by auto.
  apply integral_close; auto. intros x. generalize (close x). lra.
Qed.
End Net.

Lemma sum_over_member {I} (l : list I) f i :
  (forall j, 0 <= f j) -> In i l -> f i <= sum_over l f.
Proof.
  intros nonneg. induction l as [|j l IH]; simpl; [easy|]. intros [->|member].
  - generalize (sum_over_nonneg l f (fun j _ => nonneg j)). lra.
  - generalize (IH member), (nonneg j). lra.
Qed.

Lemma limit_sum_over {I} (l : list I) (u : nat -> I -> R) v :
  (forall i, In i l -> Un_cv (fun n => u n i) (v i)) ->
  Un_cv (fun n => sum_over l (u n)) (sum_over l v).
Proof. induction l; simpl; auto using limit_const, CV_plus. Qed.

Lemma limit_sum_over_zero {I} (l : list I) (u : nat -> I -> R) :
  (forall i, In i l -> Un_cv (fun n => u n i) 0) -> Un_cv (fun n => sum_over l (u n)) 0.
Proof.
  intros limits. apply (limit_ext _ _ _ _ (limit_sum_over l u (fun _ => 0) limits)); [easy|].
  clear. induction l; simpl; lra.
Qed.

Section Separable.
Context {M : metric_space} (HM : separable M) (pi : probability M).

Theorem finitely_many_tests e : 0 < e -> exists G, (forall g, In g G -> Lip11 rho g) /\
  forall mu : probability M,
  KR_distance mu pi <= sum_over G (fun g => Rabs (integral mu g - integral pi g)) + e.
Proof.
  intros He. destruct HM as [q Hq].
  destruct (eventually_witness _ (remoteness_vanishes q pi Hq (e / 6) ltac:(lra))) as [N small].
  destruct (net_of_tests q N (e / 6)) as (G & HG & covers); [lra|].
  exists (remoteness q N :: remoteness q N :: G). split.
  - apply Forall_forall. auto using remoteness_Lip11.
  - intros mu. apply KR_distance_least. intros f Hf. destruct (covers f Hf) as (g & member & close).
    simpl. piecewise using (close mu), (close pi), small,
      (sum_over_member G (fun g => Rabs (integral mu g - integral pi g)) g (fun _ => Rabs_pos _) member).
Qed.

(** The supremum in KR may be taken over the countably many members of the nets. *)
Theorem KR_measurable {X} (K : kernel X M) : bounded_measurable (fun x => KR_distance (K x) pi).
Proof.
  apply (bounded_measurable_by 2); [|intros x; piecewise using (KR_distance_range (K x) pi)].
  destruct HM as [q Hq].
  destruct (choice _ (fun N => net_of_tests q N _ (inverse_pos N))) as [G HG].
  set (test N i := nth i (G N) (fun _ => 0)).
  assert (Htest : forall N i, Lip11 rho (test N i)).
  { intros N i. unfold test. destruct (nth_in_or_default i (G N) (fun _ => 0)) as [member| ->]; [|auto].
    exact (proj1 (Forall_forall _ _) (proj1 (HG N)) _ member). }
  intros c. apply measurable_ext with
    (fun x => exists N i, c < Rabs (integral (K x) (test N i) - integral pi (test N i))).
  - apply measurable_exists. intros N. apply measurable_exists. intros i.
    apply measurable_fun_abs, measurable_fun_sub; auto.
  - intros x. split.
    + intros (N & i & above). generalize (KR_distance_upper (K x) pi _ (Htest N i)). lra.
    + intros above. apply NNPP. intros none. apply (Rlt_not_le _ _ above).
      apply le_by_epsilon with 6. intros e He.
      destruct (eventually_witness _ (eventually_and _ _ (limit_inverse e He) (eventually_and _ _
        (remoteness_vanishes q pi Hq e He) (remoteness_vanishes q (K x) Hq e He)))) as [N small].
      apply KR_distance_least. intros f Hf. destruct (proj2 (HG N) f Hf) as (g & member & close).
      destruct (In_nth _ _ (fun _ => 0) member) as (i & _ & <-). fold (test N i) in close.
      assert (below : ~ c < Rabs (integral (K x) (test N i) - integral pi (test N i))) by eauto.
      piecewise using (close (K x)), (close pi), small, below.
Qed.
End Separable.

#[global] Hint Resolve KR_measurable : core.
