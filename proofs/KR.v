(** * The KR norm, total variation and the Wasserstein distance

    This is the development's only definition of KR. The distance between two
    laws is the norm of their difference. *)

From Mixbound Require Export Kernel Metric.

Definition KR {M : metric_space} (s : signed_measure M) : R :=
  sup (fun r => exists f, Lip11 rho f /\ r = Rabs (signed_integral s f)).

Notation KR_distance mu nu := (KR (difference mu nu)).

(** The paper's total variation, which is twice the usual one. *)
Definition TV {X} (s : signed_measure X) : R :=
  sup (fun r => exists f,
    (measurable_fun f /\ forall x, Rabs (f x) <= 1) /\ r = Rabs (signed_integral s f)).

Definition coupling {X} (gamma : measure (product X X)) (mu nu : measure X) :=
  forall A, measurable A ->
    gamma (fun p => A (fst p)) = mu A /\ gamma (fun p => A (snd p)) = nu A.

(** The least cost of a coupling, for a bounded cost [d]. *)
Definition W1 {X : measurable_space} (d : X -> X -> R) (mu nu : measure X) : R :=
  inf (fun r => exists gamma,
    coupling gamma mu nu /\ r = integral gamma (fun p => d (fst p) (snd p))).

Lemma signed_integral_bound {X} (s : signed_measure X) f :
  measurable_fun f -> (forall x, Rabs (f x) <= 1) ->
  Rabs (signed_integral s f) <= total (positive_part s) + total (negative_part s).
Proof.
  intros Hf bound. unfold signed_integral.
  piecewise using (integral_bound (positive_part s) f 1 Hf bound),
    (integral_bound (negative_part s) f 1 Hf bound).
Qed.

Section KR.
Context {M : metric_space}.
Implicit Types (s : signed_measure M) (f : M -> R).

Lemma KR_upper s f : Lip11 rho f -> Rabs (signed_integral s f) <= KR s.
Proof.
  intros Hf. eapply sup_upper; [eauto|]. intros r (g & Hg & ->).
  apply signed_integral_bound; [auto|apply Hg].
Qed.

Lemma KR_least s c : (forall f, Lip11 rho f -> Rabs (signed_integral s f) <= c) -> KR s <= c.
Proof.
  intros bound. apply sup_least; [|intros r (f & Hf & ->); auto].
  eexists. exists (fun _ => 0). auto.
Qed.

Lemma KR_nonneg s : 0 <= KR s.
Proof. exact (Rle_trans _ _ _ (Rabs_pos _) (KR_upper s _ Lip11_zero)). Qed.

Theorem KR_le_TV s : KR s <= TV s.
Proof.
  apply KR_least. intros f Hf. eapply sup_upper.
  - exists f. repeat split; [auto|apply Hf].
  - intros r (g & [Hg bound] & ->). now apply signed_integral_bound.
Qed.

Lemma KR_distance_upper (mu nu : measure M) f :
  Lip11 rho f -> Rabs (integral mu f - integral nu f) <= KR_distance mu nu.
Proof. exact (KR_upper (difference mu nu) f). Qed.

Lemma KR_distance_least (mu nu : measure M) c :
  (forall f, Lip11 rho f -> Rabs (integral mu f - integral nu f) <= c) -> KR_distance mu nu <= c.
Proof. exact (KR_least (difference mu nu) c). Qed.

Lemma KR_distance_range (mu nu : probability M) : 0 <= KR_distance mu nu <= 2.
Proof.
  split; [apply KR_nonneg|]. apply KR_least. intros f Hf.
  generalize (signed_integral_bound (difference mu nu) f ltac:(auto) (proj1 Hf)).
  simpl. rewrite !probability_total. lra.
Qed.

Lemma KR_distance_sym (mu nu : measure M) : KR_distance mu nu = KR_distance nu mu.
Proof.
  apply Rle_antisym; apply KR_distance_least; intros f Hf;
    rewrite Rabs_minus_sym; now apply KR_distance_upper.
Qed.

Lemma KR_distance_triangle (mu nu xi : measure M) :
  KR_distance mu xi <= KR_distance mu nu + KR_distance nu xi.
Proof.
  apply KR_distance_least. intros f Hf.
  piecewise using (KR_distance_upper mu nu f Hf), (KR_distance_upper nu xi f Hf).
Qed.

Lemma KR_distance_ext (mu mu' nu : measure M) :
  (forall f, Lip11 rho f -> integral mu f = integral mu' f) ->
  KR_distance mu nu = KR_distance mu' nu.
Proof.
  intros same. apply Rle_antisym; apply KR_distance_least; intros f Hf;
    [rewrite same|rewrite <- same]; auto using KR_distance_upper.
Qed.
End KR.
