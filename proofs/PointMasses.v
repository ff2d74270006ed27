(** * Two point masses: why the metric must be truncated, and at 2 *)

From Mixbound Require Export SmallChains Cells.

(** From a point mass, KR is the mean truncated distance. *)
Theorem KR_point_mass {M : metric_space} (x : M) (mu : probability M) :
  KR_distance (dirac x) mu = integral mu (fun y => truncate 2 rho y x).
Proof.
  pose proof (truncated_distance_measurable x) as distance.
  assert (best : Lip11 rho (fun z => 1 - truncate 2 rho z x)).
  { unfold truncate. split.
    - intros z. apply Rabs_le. piecewise using (rho_nonneg z x).
    - intros z z'. apply Rabs_le. piecewise using (rho_triangle z z' x), (rho_triangle z' z x), (rho_sym z z'). }
  eapply KR_distance_attained; [|exact best|].
  - intros f Hf. rewrite integral_dirac, Rabs_minus_sym, <- (expectation_const mu (f x)) by auto.
    apply integral_close; [auto..|]. intros y. now apply Lip11_truncate.
  - rewrite integral_dirac, integral_sub, expectation_const by auto.
    replace (truncate 2 rho x x) with 0; [ring|]. unfold truncate. rewrite rho_self. piecewise.
Qed.

Corollary KR_point_masses {M : metric_space} (x y : M) : KR_distance (dirac x) (dirac y) = truncate 2 rho x y.
Proof.
  rewrite KR_point_mass, integral_dirac by apply truncated_distance_measurable. unfold truncate. now rewrite rho_sym.
Qed.

Section TwoPoints.
Variables (r : R) (r_pos : 0 < r).

Lemma two_points_spaced (x y : bool) : Rabs ((if x then r else 0) - (if y then r else 0)) < r -> x = y.
Proof. intros close. destruct x, y; trivial; exfalso; piecewise using close. Qed.

(** The points 0 and [r] of the line, named [false] and [true]. *)
Definition two_points : metric_space := spaced_points (fun b : bool => if b then r else 0) r r_pos two_points_spaced.

Lemma W1_two_points (d : two_points -> two_points -> R) c :
  0 <= c -> (forall x y, d x y = if Bool.eqb x y then 0 else c) ->
  W1 d (@dirac two_points true) (@dirac two_points false) = c.
Proof.
  intros c_nonneg cost. set (X := product two_points two_points).
  set (leaves (p : X) := fst p = true). set (enters (p : X) := snd p = true).
  assert (Hleaves : measurable leaves) by now apply (@measurable_fst two_points two_points (fun b => b = true)).
  assert (Henters : measurable enters) by now apply (@measurable_snd two_points two_points (fun b => b = true)).
  assert (same : forall p : X, c * Rabs (indicator leaves p - indicator enters p) = d (fst p) (snd p)).
  { intros [[] []]; rewrite cost; unfold leaves, enters; simpl; indicator_cases; try easy.
    all: unfold Rabs; destruct Rcase_abs; lra. }
  assert (Hd : bounded_measurable (fun p : X => d (fst p) (snd p))) by (eapply bounded_measurable_ext; [|exact same]; auto 6).
  assert (costs_c : forall gamma, coupling gamma (@dirac two_points true) (@dirac two_points false) ->
    c <= integral gamma (fun p => d (fst p) (snd p))).
  { intros gamma couples. destruct (couples (fun b => b = true) I) as [all_leaves none_enters].
    apply Rle_trans with (integral gamma (fun p => c * (indicator leaves p - indicator enters p))).
    - rewrite integral_scale, integral_sub, !integral_indicator by auto.
      change (gamma leaves = indicator (fun b => b = true) true) in all_leaves.
      change (gamma enters = indicator (fun b => b = true) false) in none_enters.
      rewrite all_leaves, none_enters, indicator_in, indicator_out by easy. lra.
    - apply integral_mono; [auto | assumption |]. intros p. rewrite <- same. apply Rmult_le_compat_l, Rle_abs. lra. }
  assert (attained : exists gamma, coupling gamma (@dirac two_points true) (@dirac two_points false) /\
    c = integral gamma (fun p => d (fst p) (snd p))).
  { exists (@dirac X (true, false)). split; [now intros A _|]. now rewrite integral_dirac, cost. }
  apply Rle_antisym; [apply inf_lower with c | apply inf_greatest; [exists c|]];
    try exact attained; intros s (gamma & couples & ->); auto.
Qed.

Lemma two_points_distance (x y : two_points) : rho x y = if Bool.eqb x y then 0 else r.
Proof. destruct x, y; simpl; piecewise using r_pos. Qed.
End TwoPoints.

Theorem W1_exceeds_KR : exists (M : metric_space) (x y : M),
  (forall a b : M, rho a b <= 3) /\ W1 rho (dirac x) (dirac y) = 3 /\ KR_distance (dirac x) (dirac y) = 2.
Proof.
  assert (three : 0 < 3) by lra. exists (two_points 3 three), true, false. repeat split.
  - intros a b. rewrite two_points_distance. destruct Bool.eqb; lra.
  - apply W1_two_points; [lra | apply two_points_distance].
  - rewrite KR_point_masses. unfold truncate. rewrite two_points_distance. simpl. piecewise.
Qed.

Theorem other_levels_fail c : 0 < c -> exists (M : metric_space) (x y : M),
  W1 (truncate c rho) (dirac x) (dirac y) = c /\ KR_distance (dirac x) (dirac y) = 2 /\
  (c < 2 -> exists f : M -> R, Lip11 rho f /\ ~ Lip11 (truncate c rho) f).
Proof.
  intros c_pos. assert (far : 0 < c + 2) by lra. exists (two_points (c + 2) far), true, false. repeat split.
  - apply W1_two_points; [lra|]. intros x y. unfold truncate. rewrite two_points_distance.
    destruct Bool.eqb; piecewise using c_pos.
  - rewrite KR_point_masses. unfold truncate. rewrite two_points_distance. simpl. piecewise using c_pos.
  - intros low. exists (fun b : bool => if b then 1 else -1). split.
    + split; [intros [] | intros [] []]; simpl; piecewise using c_pos.
    + intros [_ lipschitz]. specialize (lipschitz true false). unfold truncate in lipschitz.
      rewrite two_points_distance in lipschitz. simpl in lipschitz. piecewise using lipschitz, low.
Qed.
