(** * The Lebesgue integral of a bounded measurable function

    The integral is the supremum of those of the simple functions below. Every
    integrand in this development is bounded, so nothing more is needed. *)

From Mixbound Require Export Simple.

Definition integral {X} (mu : measure X) (f : X -> R) : R :=
  sup (fun r => exists s,
    simple s /\ (forall x, simple_value s x <= f x) /\ r = simple_integral mu s).

Section Integral.
Context {X : measurable_space} (mu : measure X).
Implicit Types f g : X -> R.

Lemma integral_ext f g : (forall x, f x = g x) -> integral mu f = integral mu g.
Proof. intros same. now rewrite (functional_extensionality _ _ same). Qed.

(** A simple function within [e] of [f] has nearly the same integral. *)
Lemma integral_near_simple f s e : simple s ->
  (forall x, Rabs (f x - simple_value s x) <= e) ->
  Rabs (integral mu f - simple_integral mu s) <= total mu * e.
Proof.
  intros Hs close.
  set (lower r := exists t,
    simple t /\ (forall x, simple_value t x <= f x) /\ r = simple_integral mu t).
  assert (member : lower (- e * total mu + simple_integral mu s)).
  { exists ((- e, fun _ => True) :: s). repeat split; [constructor; simpl; auto|].
    intros x. generalize (close x). unfold simple_value. simpl.
    rewrite (indicator_in (fun _ => True)) by easy. piecewise. }
  assert (upper : forall r, lower r -> r <= simple_integral mu s + e * total mu).
  { intros r (t & Ht & below & ->). apply simple_integral_mono; auto.
    intros x. piecewise using (close x), (below x). }
  change (integral mu f) with (sup lower).
  piecewise using (sup_upper lower _ _ member upper),
    (sup_least lower _ (ex_intro _ _ member) upper).
Qed.

Lemma integral_simple f s : simple s -> (forall x, f x = simple_value s x) ->
  integral mu f = simple_integral mu s.
Proof.
  intros Hs same. lapply (integral_near_simple f s 0 Hs); [piecewise|].
  intros x. piecewise using (same x).
Qed.

Lemma integral_indicator A : measurable A -> integral mu (indicator A) = mu A.
Proof.
  intros HA. rewrite (integral_simple _ [(1, A)]); [|now constructor|intros x];
    unfold simple_integral, simple_value; simpl; ring.
Qed.

Lemma integral_const c : integral mu (fun _ => c) = c * total mu.
Proof.
  rewrite (integral_simple _ [(c, fun _ => True)]); unfold simple_integral, simple_value; simpl.
  - ring.
  - constructor; simpl; auto.
  - intros x. rewrite indicator_in by easy. ring.
Qed.

Lemma integral_approximation f e : bounded_measurable f -> 0 < e -> exists s, simple s /\
  (forall x, Rabs (f x - simple_value s x) <= e) /\
  Rabs (integral mu f - simple_integral mu s) <= total mu * e.
Proof.
  intros Hf He. destruct (simple_approximation f e Hf He) as (s & Hs & close).
  assert (forall x, Rabs (f x - simple_value s x) <= e) by (intros x; piecewise using (close x)).
  exists s. auto using integral_near_simple.
Qed.

Lemma integral_linear a f g : bounded_measurable f -> bounded_measurable g ->
  integral mu (fun x => a * f x + g x) = a * integral mu f + integral mu g.
Proof.
  intros Hf Hg. set (I := integral mu (fun x => a * f x + g x)).
  enough (close : Rabs (I - (a * integral mu f + integral mu g)) <= 0) by (piecewise using close).
  apply le_by_epsilon with (2 * (Rabs a + 1) * total mu). intros e He.
  destruct (integral_approximation f e Hf He) as (s & Hs & near_f & integral_f).
  destruct (integral_approximation g e Hg He) as (t & Ht & near_g & integral_g).
  assert (scaled : forall u v, Rabs u <= v -> Rabs (a * u) <= Rabs a * v).
  { intros u v. rewrite Rabs_mult. apply Rmult_le_compat_l, Rabs_pos. }
  assert (both : Rabs (I - simple_integral mu (combine a s t)) <= total mu * (Rabs a * e + e)).
  { apply integral_near_simple; [now apply simple_combine|]. intros x.
    rewrite simple_value_combine. piecewise using (scaled _ _ (near_f x)), (near_g x). }
  rewrite simple_integral_combine in both. apply scaled in integral_f.
  revert both integral_f integral_g. generalize (Rabs a). intros size. piecewise.
Qed.

Lemma integral_add f g : bounded_measurable f -> bounded_measurable g ->
  integral mu (fun x => f x + g x) = integral mu f + integral mu g.
Proof.
  intros Hf Hg. rewrite <- (Rmult_1_l (integral mu f)), <- integral_linear by assumption.
  apply integral_ext. intros x. ring.
Qed.

Lemma integral_sub f g : bounded_measurable f -> bounded_measurable g ->
  integral mu (fun x => f x - g x) = integral mu f - integral mu g.
Proof.
  intros Hf Hg. rewrite (integral_ext _ (fun x => -1 * g x + f x)) by (intros x; ring).
  rewrite integral_linear by assumption. ring.
Qed.

Lemma integral_scale a f : bounded_measurable f ->
  integral mu (fun x => a * f x) = a * integral mu f.
Proof.
  intros Hf. rewrite (integral_ext _ (fun x => a * f x + 0)) by (intros x; ring).
  rewrite integral_linear, integral_const by auto. ring.
Qed.

Lemma integral_sum {I} (l : list I) (u : I -> X -> R) :
  (forall i, In i l -> bounded_measurable (u i)) ->
  integral mu (fun x => sum_over l (fun i => u i x)) = sum_over l (fun i => integral mu (u i)).
Proof.
  induction l as [|i l IH]; simpl; intros Hu.
  - rewrite integral_const. ring.
  - rewrite integral_add, IH; auto using bounded_measurable_sum.
Qed.

Lemma integral_mono f g : bounded_measurable f -> bounded_measurable g ->
  (forall x, f x <= g x) -> integral mu f <= integral mu g.
Proof.
  intros Hf Hg below. apply le_by_epsilon with (4 * total mu). intros e He.
  destruct (integral_approximation f e Hf He) as (s & Hs & near_f & integral_f).
  destruct (integral_approximation g e Hg He) as (t & Ht & near_g & integral_g).
  lapply (simple_integral_mono mu s t (2 * e) Hs Ht).
  - piecewise using integral_f, integral_g.
  - intros x. piecewise using (near_f x), (near_g x), (below x).
Qed.

Lemma integral_nonneg f : bounded_measurable f -> (forall x, 0 <= f x) -> 0 <= integral mu f.
Proof.
  intros Hf nonneg. rewrite <- (Rmult_0_l (total mu)), <- integral_const.
  now apply integral_mono.
Qed.

Lemma integral_close f g h :
  bounded_measurable f -> bounded_measurable g -> bounded_measurable h ->
  (forall x, Rabs (f x - g x) <= h x) -> Rabs (integral mu f - integral mu g) <= integral mu h.
Proof.
  intros Hf Hg Hh close.
  enough (both : integral mu f - integral mu g <= integral mu h /\
                 integral mu g - integral mu f <= integral mu h) by (piecewise using both).
  rewrite <- !integral_sub by assumption.
  split; apply integral_mono; auto; intros x; piecewise using (close x).
Qed.

Lemma integral_bound f b : measurable_fun f -> (forall x, Rabs (f x) <= b) ->
  Rabs (integral mu f) <= b * total mu.
Proof.
  intros Hf bound. lapply (integral_close f (fun _ => 0) (fun _ => b)
    (bounded_measurable_by b f Hf bound) ltac:(auto) ltac:(auto)).
  - rewrite !integral_const. piecewise.
  - intros x. piecewise using (bound x).
Qed.

(** Bounded convergence. The set where some term from the nth on is still far
    from the limit shrinks to nothing, and so does its mass. *)
Theorem integral_limit u f : converges_boundedly u f ->
  Un_cv (fun n => integral mu (u n)) (integral mu f).
Proof.
  intros converges e He.
  assert (Hf := bounded_measurable_limit u f converges).
  assert (Hu := fun n => bounded_measurable_term u f n converges).
  destruct converges as (_ & [b Hb] & limit). destruct (proj2 Hf) as [c Hc].
  assert (Htotal : 0 <= total mu) by (apply mass_nonneg; auto).
  set (r := e / 2 / (total mu + 1)).
  assert (Hr : 0 < r) by (apply Rdiv_lt_0_compat; lra).
  assert (budget : r * (total mu + 1) = e / 2) by (unfold r; field; lra).
  set (far n x := exists k, (n <= k)%nat /\ r < Rabs (u k x - f x)).
  assert (Hfar : forall n, measurable (far n)) by (intros n; apply measurable_exists; auto 7).
  assert (vanishes : Un_cv (fun n => mu (far (S n))) 0).
  { apply mass_vanishing; [assumption| |].
    - intros m n x Hmn (k & Hk & distant). exists k. split; [lia|assumption].
    - intros x. destruct (limit x r Hr) as [N near]. exists N. intros (k & Hk & distant).
      piecewise using (near k Hk), distant. }
  destruct (limit_scale (b + c) _ _ vanishes (e / 2)) as [N small]; [lra|].
  exists (S N). intros n Hn.
  assert (close : Rabs (integral mu (u n) - integral mu f)
                  <= integral mu (fun x => (b + c) * indicator (far (S N)) x + r)).
  { apply integral_close; auto. intros x. unfold indicator.
    destruct excluded_middle_informative as [|near]; [piecewise using (Hb n x), (Hc x), Hr|].
    apply Rnot_lt_le. intros distant. apply near. exists n. split; [assumption|lra]. }
  rewrite integral_linear, integral_indicator, integral_const in close by auto.
  piecewise using close, (small N (le_n _)), budget, Hr.
Qed.
End Integral.

Lemma expectation_const {X} (mu : probability X) c : integral mu (fun _ => c) = c.
Proof. rewrite integral_const, probability_total. ring. Qed.

Lemma expectation_bound {X} (mu : probability X) f b :
  measurable_fun f -> (forall x, Rabs (f x) <= b) -> Rabs (integral mu f) <= b.
Proof.
  intros Hf bound. generalize (integral_bound mu f b Hf bound). rewrite probability_total. lra.
Qed.

Definition signed_integral {X} (s : signed_measure X) (f : X -> R) :=
  integral (positive_part s) f - integral (negative_part s) f.
