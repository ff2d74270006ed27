(** * The hypotheses of the main theorems can be met, by families that vary with d *)

From Mixbound Require Export Hypercube CellBound.

Lemma successor_unbounded : cv_infty (fun d => INR (S d)).
Proof.
  intros b. apply (eventually_mono _ _ (eventually_above b)). intros d. rewrite S_INR. lra.
Qed.

Section AnyLaw.
Context {M : metric_space} (pi : probability M).

(** Processes refreshed at the rate 1 + 1/(d + 1) tend to the one with rate 1. *)
Lemma refreshing_processes :
  let P d := refreshing pi (1 + / (INR d + 1)) in let U := refreshing pi 1 in
  (forall d, semigroup pi (P d)) /\
  (forall t x, 0 <= t -> converges_weakly (fun d => P d t x) (U t x)) /\ ergodic pi U.
Proof.
  assert (positive : forall d, 0 < 1 + / (INR d + 1)) by (intros d; generalize (inverse_pos d); lra).
  split; [|split]; [intros d; now apply refreshing_semigroup| |apply refreshing_ergodic; lra].
  intros t x Ht. eapply (relaxed_limit pi _ _ x).
  - intros d. now apply refreshing_relaxed.
  - apply refreshing_relaxed; lra.
  - apply (continuity_seq (fun r => exp (- r * t))); [reg|].
    apply (limit_ext _ _ _ _ (CV_plus _ _ _ _ (limit_const 1) limit_inverse)); [easy|ring].
Qed.

(** Chains refreshed with probability 1/(d + 1), and sped up by d + 1, tend to it too. *)
Lemma refreshing_chains :
  let P d := refresh pi (1 - 1 / INR (S d)) in let speed d := INR (S d) in let U := refreshing pi 1 in
  (forall d, stationary pi (P d)) /\ (forall d, 0 <= speed d) /\
  (forall t x, 0 <= t -> converges_weakly (fun d => steps (P d) (floor (speed d * t)) x) (U t x)) /\
  ergodic pi U.
Proof.
  intros P speed U. assert (range : forall d, 0 <= 1 - 1 / INR (S d) <= 1).
  { intros d. rewrite S_INR. assert (Hd := pos_INR d).
    assert (1 / (INR d + 1) * (INR d + 1) = 1) by (field; lra). nra. }
  split; [intros d; now apply refresh_stationary|]. split; [intros d; apply pos_INR|].
  split; [|apply refreshing_ergodic; lra]. intros t x Ht.
  apply (relaxed_limit pi _ _ x (fun d => (1 - 1 / speed d) ^ floor (speed d * t)) (exp (- (1) * t))).
  - intros d f Hf. apply (geometric_steps pi (P d) (Build_observable _ _ _ measurable_map_id)); [|assumption].
    intros z. exact (refresh_relaxed pi _ z (range d)).
  - apply refreshing_relaxed; lra.
  - apply compound_limit; [lra|apply successor_unbounded|].
    apply limit_floor; [apply successor_unbounded|assumption].
Qed.
End AnyLaw.

(** Coordinate 1 of Metropolis on the hypercube tends to a two-state jump process. *)
Lemma hypercube_limit p (Hp : 0 < p < 1) :
  let pi := bernoulli p Hp in let w d := iid pi (S d) in let speed d := INR (S d) in
  let U := refreshing pi (/ Rmax p (1 - p)) in
  (forall d, reversible (w d) (hypercube p Hp d)) /\ cv_infty speed /\
  stationary_limit pi w (hypercube p Hp) (fun d => @first bit false (S d)) speed U /\ ergodic pi U.
Proof.
  intros pi w speed U. assert (Hrate := hypercube_rate_pos p).
  split; [apply hypercube_reversible|]. split; [apply successor_unbounded|].
  split; [|now apply refreshing_ergodic]. intros t n Ht limit f g _ _.
  set (value a := integral pi (fun x => f x * (a * g x + (1 - a) * integral pi g))).
  assert (continuous : continuity value).
  { replace value with (fun a => value 0 + a * (value 1 - value 0)).
    - generalize (value 0), (value 1). intros. reg.
    - extensionality a. unfold value, pi. rewrite !integral_bernoulli. ring. }
  apply (limit_ext _ _ _ _ (continuity_seq value _ _ (continuous _)
    (compound_limit _ speed n t Hrate successor_unbounded limit))).
  - intros d. unfold value. rewrite <- (integral_first pi false d) by apply bit_fun.
    apply integral_ext. intros z. f_equal. symmetry.
    apply geometric_steps; [apply hypercube_step|apply bit_fun].
  - apply integral_ext. intros x. f_equal. symmetry. apply refreshing_relaxed; [assumption|lra|apply bit_fun].
Qed.

(** Independent draws are a coupling. *)
Lemma independent_coupling {X} (mu nu : probability X) : coupling (independent mu nu) mu nu.
Proof.
  intros A HA. split.
  - change (integral mu (fun x => integral nu (fun _ => indicator A x)) = mu A).
    rewrite <- integral_indicator by assumption. apply integral_ext. intros x. apply expectation_const.
  - change (integral mu (fun _ => integral nu (indicator A)) = nu A).
    now rewrite expectation_const, integral_indicator.
Qed.

(** Each value of a bit is a cell of diameter 0. *)
Lemma bit_cells p Hp :
  fine_cells (bernoulli p Hp) 2 (fun j x => j = Nat.b2n x) 0 /\
  forall d B, measurable B ->
  iid (bernoulli p Hp) (S d) (fun z => B (@first bit false (S d) z)) = bernoulli p Hp B.
Proof.
  repeat split.
  - intros i j x. congruence.
  - intros j [] [] ->; (discriminate || now right).
  - right. apply mass_empty. intros x outside. apply outside. exists (Nat.b2n x). destruct x; auto.
  - intros d B HB. rewrite <- !integral_indicator by (assumption || now apply observe_measurable).
    apply (@integral_first bit _ false d (indicator B)), bit_fun.
Qed.
