(** * KR metrises weak convergence *)

From Mixbound Require Export Net Semicontinuous.

Section Weak.
Context {M : metric_space}.
Implicit Types (mu : nat -> probability M) (pi : probability M).

Definition converges_weakly mu pi :=
  forall f, bounded_continuous f -> Un_cv (fun n => integral (mu n) f) (integral pi f).

Theorem weak_implies_KR mu pi :
  separable M -> converges_weakly mu pi -> Un_cv (fun n => KR_distance (mu n) pi) 0.
Proof.
  intros HM weak e He. destruct (finitely_many_tests HM pi (e / 2)) as (G & HG & bound); [lra|].
  assert (gaps : Un_cv (fun n => sum_over G (fun g => Rabs (integral (mu n) g - integral pi g))) 0).
  { apply limit_sum_over_zero. intros g member r Hr.
    apply (eventually_mono _ _ (weak g (Lip11_bounded_continuous g (HG g member)) r Hr)).
    intros n. piecewise. }
  apply (eventually_mono _ _ (gaps (e / 2) ltac:(lra))). intros n small.
  piecewise using small, (bound (mu n)), (KR_distance_range (mu n) pi).
Qed.

Lemma KR_limit_from_above mu pi f e :
  Un_cv (fun n => KR_distance (mu n) pi) 0 -> bounded_continuous f -> 0 < e ->
  eventually (fun n => integral (mu n) f < integral pi f + e).
Proof.
  intros limit Hf He. assert (Hf' := bounded_continuous_measurable f Hf).
  destruct Hf as [[b Hb] continuous].
  assert (converges : converges_boundedly (majorant f) f).
  { apply (majorant_converges f b Hb). intros x r Hr. destruct (continuous x r Hr) as (d & Hd & near).
    exists d. split; [assumption|]. intros y Hy. piecewise using (near y Hy). }
  destruct (eventually_witness _ (integral_limit pi _ _ converges (e / 2) ltac:(lra))) as [k close].
  assert (above := majorant_above f b Hb k).
  destruct (majorant_multiple f b Hb k) as (c & g & Hc & Hg & multiple).
  rewrite multiple in above, close. rewrite integral_scale in close by auto.
  apply (eventually_mono _ _ (limit_scale c _ _ limit (e / 2) ltac:(lra))). intros n small.
  assert (compare := integral_mono (mu n) f (fun x => c * g x) Hf' ltac:(auto) above).
  rewrite integral_scale in compare by auto.
  assert (gap : c * (integral (mu n) g - integral pi g) <= c * KR_distance (mu n) pi).
  { apply Rmult_le_compat_l; [lra|]. piecewise using (KR_distance_upper (mu n) pi g Hg). }
  piecewise using close, small, compare, gap.
Qed.

Lemma bounded_continuous_reflect c (f : M -> R) :
  bounded_continuous f -> bounded_continuous (fun x => c - f x).
Proof.
  intros [[b Hb] continuous]. split; [exists (Rabs c + b); intros x; piecewise using (Hb x)|].
  intros x e He. destruct (continuous x e He) as (r & Hr & near).
  exists r. split; [assumption|]. intros y Hy. piecewise using (near y Hy).
Qed.

Theorem KR_implies_weak mu pi : Un_cv (fun n => KR_distance (mu n) pi) 0 -> converges_weakly mu pi.
Proof.
  intros limit f Hf e He.
  apply (eventually_mono _ _ (eventually_and _ _ (KR_limit_from_above mu pi f e limit Hf He)
    (KR_limit_from_above mu pi _ e limit (bounded_continuous_reflect 0 f Hf) He))).
  intros n. rewrite !integral_sub, !expectation_const by auto using bounded_continuous_measurable.
  piecewise.
Qed.

Theorem weak_iff_KR mu pi :
  separable M -> converges_weakly mu pi <-> Un_cv (fun n => KR_distance (mu n) pi) 0.
Proof. split; auto using weak_implies_KR, KR_implies_weak. Qed.
End Weak.
