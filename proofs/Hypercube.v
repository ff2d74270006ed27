(** * Metropolis on the hypercube mixes a coordinate in O(d) steps

    The target is d independent bits, each 1 with probability p. A step
    proposes to flip one bit, chosen uniformly. Coordinate 1 then forgets its
    start at an exact geometric rate, so no limit theorem is assumed. *)

From Mixbound Require Export Metropolis Relaxation.

Definition bit_distance (x y : bool) := if Bool.eqb x y then 0 else 1.

Lemma bit_distance_metric : is_metric bit_distance.
Proof.
  unfold bit_distance. split; [|split]; repeat intros []; simpl; try lra; split; (easy || lra).
Qed.

Lemma bit_borel (A : set bool) : True <-> generated (is_open bit_distance) A.
Proof.
  split; [intros _|easy]. apply generated_base. intros x inside. exists 1. split; [lra|].
  unfold bit_distance. destruct x; intros []; simpl; (easy || lra).
Qed.

Definition bit : metric_space := Build_metric_space (discrete bool) _ bit_distance_metric bit_borel.

Lemma bit_separable : separable bit.
Proof. exists Nat.even. intros [] r Hr; [now exists 0%nat|now exists 1%nat]. Qed.

Lemma bit_fun (f : bit -> R) : bounded_measurable f.
Proof. split; [now intros c|]. apply (bounded_fun_finite [true; false]). intros []; simpl; auto. Qed.

(** Flips coordinate [i], counted from 0. *)
Fixpoint flip d i : power bit d -> power bit d :=
  match d, i with
  | O, _ => fun z => z
  | S k, O => fun z => (negb (fst z), snd z)
  | S k, S j => fun z => (fst z, flip k j (snd z))
  end.

Lemma flip_involutive d : forall i z, flip d i (flip d i z) = z.
Proof.
  induction d as [|d IH]; [easy|]. intros [|i] [x z]; simpl; now rewrite ?Bool.negb_involutive, ?IH.
Qed.

Lemma flip_measurable d : forall i, measurable_map (flip d i).
Proof.
  induction d as [|d IH]; [intros i; apply measurable_map_id|].
  intros [|i]; apply (@measurable_map_pair bit (power bit d) (product bit (power bit d))).
  - exact (@measurable_map_comp bit bit _ _ negb (fun _ _ => I) measurable_fst).
  - apply measurable_snd.
  - apply measurable_fst.
  - exact (measurable_map_comp _ _ (IH i) measurable_snd).
Qed.

Lemma sum_over_const {I} (l : list I) c : sum_over l (fun _ => c) = INR (length l) * c.
Proof. induction l; cbn [sum_over length]; rewrite ?S_INR; simpl; lra. Qed.

Lemma uniform_weights d : sum_over (seq 0 (S d)) (fun _ => / (INR d + 1)) = 1.
Proof. rewrite sum_over_const, seq_length, S_INR. generalize (pos_INR d). intros. field. lra. Qed.

(** Flips one of [d + 1] bits, chosen uniformly. *)
Definition random_flip d : kernel (power bit (S d)) (power bit (S d)).
Proof.
  refine {| transition z := finite_law (seq 0 (S d)) _ (fun i => flip (S d) i z)
    (fun _ _ => Rlt_le _ _ (inverse_pos d)) (uniform_weights d) |}.
  intros B HB. apply (bounded_measurable_sum (seq 0 (S d))). intros i _.
  apply bounded_measurable_mul; [auto|].
  apply (bounded_measurable_comp (indicator B)); auto using flip_measurable.
Defined.

Lemma integral_random_flip d z f : bounded_measurable f ->
  integral (random_flip d z) f = sum_over (seq 0 (S d)) (fun i => / (INR d + 1) * f (flip (S d) i z)).
Proof. apply integral_atoms. Qed.

Section Hypercube.
Variables (p : R) (Hp : 0 < p < 1).

Definition bit_weight (x : bit) := if x then p else 1 - p.

Lemma bit_weight_pos x : 0 < bit_weight x.
Proof. destruct x; simpl; lra. Qed.

Lemma bit_weight_total : sum_over [true; false] bit_weight = 1.
Proof. simpl. ring. Qed.

Definition bernoulli : probability bit :=
  @finite_law bit _ _ bit_weight (fun x => x) (fun x _ => Rlt_le _ _ (bit_weight_pos x)) bit_weight_total.

Lemma integral_bernoulli f : integral bernoulli f = p * f true + (1 - p) * f false.
Proof. etransitivity; [apply integral_atoms, bit_fun|simpl; ring]. Qed.

Definition bit_ratio (x y : bit) := bit_weight y / bit_weight x.

Lemma bit_ratio_pos x y : 0 < bit_ratio x y.
Proof. apply Rdiv_lt_0_compat; apply bit_weight_pos. Qed.

Lemma bit_ratio_measurable : measurable_fun2 bit_ratio.
Proof.
  intros W u v Hu Hv. apply measurable_fun_div; [intros; apply bit_weight_pos| |];
    apply measurable_fun_comp; auto using bit_fun.
Qed.

(** The chain in dimension [d + 1]. *)
Definition hypercube d := metropolis (random_flip d) (product_over bit_ratio (S d))
  (product_over_measurable _ _ bit_ratio_measurable) (product_over_pos _ _ bit_ratio_pos).

Lemma ratio_inverse d : forall z y, product_over bit_ratio d z y * product_over bit_ratio d y z = 1.
Proof.
  induction d as [|d IH]; [intros; simpl; ring|]. intros [x z] [x' y]. rewrite <- (IH z y). simpl.
  unfold bit_ratio at 1 3. field. split; apply Rgt_not_eq, bit_weight_pos.
Qed.

Lemma ratio_self d z : product_over bit_ratio d z z = 1.
Proof. generalize (ratio_inverse d z z), (product_over_pos _ d bit_ratio_pos z z). nra. Qed.

(** A flip changes the target's mass by the Metropolis ratio. *)
Lemma flip_change d : forall i F G, bounded_measurable F -> bounded_measurable G ->
  (forall z, F z = G (flip d i z) * product_over bit_ratio d z (flip d i z)) ->
  integral (iid bernoulli d) F = integral (iid bernoulli d) G.
Proof.
  induction d as [|d IH]; intros i F G HF HG change.
  - apply integral_ext. intros z. rewrite change. simpl. ring.
  - cbn [iid]. rewrite !(integral_independent bernoulli (iid bernoulli d)) by assumption.
    assert (slice := @slice_measurable bit (power bit d)). destruct i as [|i].
    + rewrite (integral_ext bernoulli _
        (fun x => bit_ratio x (negb x) * integral (iid bernoulli d) (fun z => G (negb x, z)))).
      * rewrite !integral_bernoulli. unfold bit_ratio. simpl. field. lra.
      * intros x. rewrite <- integral_scale by exact (slice G (negb x) HG).
        apply integral_ext. intros z. rewrite change. simpl. rewrite ratio_self, Rmult_1_r.
        apply Rmult_comm.
    + apply integral_ext. intros x. apply (IH i); [now apply slice..|]. intros z. rewrite change. simpl.
      unfold bit_ratio at 1. field. apply Rgt_not_eq, bit_weight_pos.
Qed.

Theorem hypercube_reversible d : reversible (iid bernoulli (S d)) (hypercube d).
Proof.
  apply balanced_reversible. intros F HF. set (n := S d). set (ratio := product_over bit_ratio n).
  assert (Ha : bounded_measurable (acceptance ratio)).
  { apply acceptance_measurable; [apply product_over_measurable, bit_ratio_measurable|].
    apply product_over_pos, bit_ratio_pos. }
  assert (HF' := swap_measurable F HF).
  assert (along : forall (G : product (power bit n) (power bit n) -> R) i,
    bounded_measurable G -> bounded_measurable (fun z => / (INR d + 1) * G (z, flip n i z))).
  { intros G i HG. apply bounded_measurable_mul; [auto|].
    apply (bounded_measurable_comp G); auto using flip_measurable. }
  assert (by_flips : forall G, bounded_measurable G ->
    integral (proposed (random_flip d) (iid bernoulli n)) G
    = sum_over (seq 0 n) (fun i => integral (iid bernoulli n) (fun z => / (INR d + 1) * G (z, flip n i z)))).
  { intros G HG. rewrite integral_proposed, <- integral_sum by auto. apply integral_ext. intros z.
    exact (integral_random_flip d z _ (slice_measurable G z HG)). }
  rewrite !by_flips by auto. apply sum_over_ext. intros i _. apply (flip_change n i).
  - apply (along (fun p => acceptance ratio p * F p)). auto.
  - apply (along (fun p => acceptance ratio p * F (swap p))). auto.
  - intros z. rewrite flip_involutive. generalize (flip n i z). intros y.
    unfold acceptance, swap. cbn [fst snd]. fold ratio.
    replace (Rmin 1 (ratio z y)) with (Rmin 1 (ratio y z) * ratio z y); [ring|].
    generalize (ratio_inverse n z y), (product_over_pos _ n bit_ratio_pos z y). fold ratio.
    split_piecewise; nra.
Qed.

Definition hypercube_rate := / Rmax p (1 - p).

Lemma hypercube_rate_pos : 0 < hypercube_rate.
Proof. apply Rinv_0_lt_compat. piecewise. Qed.

Lemma hypercube_step d z (f : bit -> R) : bounded_measurable f ->
  integral (hypercube d z) (fun y => f (@first bit false (S d) y))
  = (1 - hypercube_rate / INR (S d)) * f (@first bit false (S d) z)
  + (1 - (1 - hypercube_rate / INR (S d))) * integral bernoulli f.
Proof.
  intros Hf. assert (Hfirst := observable_measurable (@first bit false (S d)) f Hf).
  assert (Ha := slice_measurable _ z (acceptance_measurable _
    (product_over_measurable _ (S d) bit_ratio_measurable) (product_over_pos _ (S d) bit_ratio_pos))).
  unfold hypercube. rewrite integral_metropolis, integral_random_flip by auto 6.
  clear Ha Hfirst. destruct z as [x z]. cbn [seq sum_over].
  rewrite (sum_over_ext _ _ (fun _ => / (INR d + 1) * f x)).
  - rewrite sum_over_const, seq_length, integral_bernoulli, S_INR. simpl. rewrite ratio_self.
    assert (Hd := pos_INR d). unfold hypercube_rate, bit_ratio.
    assert (p / (1 - p) * (1 - p) = p /\ (1 - p) / p * p = 1 - p) by (split; field; lra).
    destruct x; simpl; split_piecewise; intros; try (field; lra); try (exfalso; nra);
      replace p with (1 / 2) by nra; field; lra.
  - intros [|i] member; [apply in_seq in member; lia|]. simpl. ring.
Qed.

Lemma bit_KR x : KR_distance (dirac x) bernoulli = 1 - bit_weight x.
Proof.
  apply Rle_antisym.
  - apply KR_distance_least. intros f [_ lipschitz]. rewrite integral_dirac, integral_bernoulli by apply bit_fun.
    generalize (lipschitz true false). simpl. unfold bit_distance. destruct x; simpl; split_piecewise; nra.
  - eapply Rle_trans; [|apply (@KR_distance_upper bit _ _ (fun y => if y then 1 else 0))].
    + rewrite integral_dirac, integral_bernoulli by apply bit_fun. destruct x; simpl; piecewise.
    + split; repeat intros []; simpl; unfold bit_distance; simpl; piecewise.
Qed.

Theorem hypercube_distance d n :
  average_distance (iid bernoulli (S d)) (observed (hypercube d) (@first bit false (S d)) n) bernoulli
  = 2 * p * (1 - p) * Rabs (1 - hypercube_rate / INR (S d)) ^ n.
Proof.
  unfold average_distance. rewrite RPow_abs. set (a := (1 - _ / _) ^ n).
  transitivity (integral bernoulli (fun x => Rabs a * (1 - bit_weight x)));
    [|rewrite integral_bernoulli; simpl; ring].
  rewrite <- (integral_first bernoulli false d) by apply bit_fun. apply integral_ext. intros z.
  rewrite <- bit_KR. apply relaxed_distance, geometric_relaxed, hypercube_step.
Qed.

(** With two or more bits, [d ln (1 / e)] steps are enough, whatever p is. *)
Theorem hypercube_mixing d n e : (d >= 1)%nat -> 0 < e -> INR n >= INR (S d) * ln (/ e) ->
  average_distance (iid bernoulli (S d)) (observed (hypercube d) (@first bit false (S d)) n) bernoulli < e.
Proof.
  intros Hd He late. rewrite hypercube_distance. rewrite ln_Rinv in late by assumption.
  assert (large : 2 <= INR (S d)) by (apply (le_INR 2); lia). set (D := INR (S d)) in *.
  assert (inverse : 0 < / D /\ / D * D = 1) by (split; [apply Rinv_0_lt_compat|field]; lra).
  assert (rate : 1 <= hypercube_rate <= 2).
  { assert (range : / 2 <= Rmax p (1 - p) <= 1) by (piecewise using Hp).
    assert (hypercube_rate * Rmax p (1 - p) = 1) by (unfold hypercube_rate; field; lra). nra. }
  assert (contraction : 0 <= 1 - hypercube_rate / D <= exp (- / D)).
  { generalize (exp_ineq1_le (- / D)). unfold Rdiv. assert (/ D <= / 2) by nra. nra. }
  rewrite Rabs_pos_eq by lra. assert (decay : exp (- / D) ^ n <= e).
  { rewrite <- Rpower_pow, <- (exp_ln e He) by apply exp_pos. unfold Rpower. rewrite ln_exp.
    apply Rnot_lt_le. intros less. apply exp_lt_inv in less.
    assert (/ D * (D * - ln e) = - ln e) by (field; lra). nra. }
  generalize (pow_incr _ _ n contraction), (pow_le _ n (proj1 contraction)).
  assert (0 < 2 * p * (1 - p) <= / 2) by (generalize (Rle_0_sqr (p - / 2)); unfold Rsqr; nra). nra.
Qed.

Corollary hypercube_coordinate_mixing d n e : (d >= 1)%nat -> 0 < e -> INR n >= INR (S d) * ln (/ e) ->
  average_distance bernoulli
    (compose (others_stationary bernoulli (S d)) (observed (hypercube d) (@first bit false (S d)) n))
    bernoulli < e.
Proof.
  intros Hd He late. refine (Rle_lt_trans _ _ _ _ (hypercube_mixing d n e Hd He late)).
  apply (coordinate_below_state bit_separable), others_stationary_mixes.
Qed.
End Hypercube.
