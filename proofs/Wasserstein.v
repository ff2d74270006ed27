(** * KR is the Wasserstein distance under the truncated metric *)

From Mixbound Require Export CouplingBound Duality.

Theorem KR_eq_W1 {M : metric_space} (mu nu : probability M) :
  separable M -> KR_distance mu nu = W1 (truncate 2 rho) mu nu.
Proof.
  intros HM. pose proof (fun e => nearly_optimal_coupling mu nu e HM (truncated_cost_measurable HM)) as nearly.
  apply Rle_antisym.
  - apply inf_greatest.
    + destruct (nearly 1 Rlt_0_1) as (gamma & couples & _). eauto.
    + intros r (gamma & couples & ->). now apply KR_le_coupling_cost.
  - apply le_by_epsilon with 4. intros e He. destruct (nearly e He) as (gamma & couples & cheap).
    refine (Rle_trans _ _ _ _ cheap). apply inf_lower with (KR_distance mu nu); [eauto|].
    intros r (other & also & ->). now apply KR_le_coupling_cost.
Qed.

Corollary KR_eq_W1_small {M : metric_space} (mu nu : probability M) :
  separable M -> (forall x y : M, rho x y <= 2) -> KR_distance mu nu = W1 rho mu nu.
Proof.
  intros HM small. rewrite (KR_eq_W1 mu nu HM). f_equal.
  extensionality x. extensionality y. apply Rmin_left, small.
Qed.

Lemma finite_separable {M : metric_space} (x0 : M) (l : list M) : (forall x, In x l) -> separable M.
Proof.
  intros all. exists (fun i => nth i l x0). intros x r Hr.
  destruct (In_nth l x x0 (all x)) as (i & _ & found). exists i. now rewrite found, rho_self.
Qed.

Lemma truncate_is_metric {M : metric_space} c : 0 < c -> is_metric (truncate c (@rho M)).
Proof.
  intros c_pos. unfold truncate. split; [|split].
  - intros x y. rewrite <- (proj1 (rho_metric M) x y). piecewise using c_pos.
  - intros x y. now rewrite rho_sym.
  - intros x y z. piecewise using c_pos, (rho_triangle x y z), (rho_nonneg x y), (rho_nonneg y z).
Qed.
