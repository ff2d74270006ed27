(** * The real line and its Borel sets *)

From Mixbound Require Export MonotoneClass Metric.

Lemma R_dist_metric : is_metric (fun x y : R => Rabs (x - y)).
Proof. repeat split; intros; [piecewise using H|piecewise using H|piecewise..]. Qed.

Definition real_line : metric_space := borel_space _ R_dist_metric.

Lemma real_line_separable : separable real_line.
Proof.
  exists rational. intros x r Hr. destruct (rational_between x (x + r)) as [i near]; [lra|].
  exists i. simpl. piecewise using near.
Qed.

Lemma measurable_identity : @measurable_fun real_line (fun x => x).
Proof. apply continuous_measurable, lipschitz_continuous. intros x y. apply Rle_refl. Qed.

Lemma measurable_continuous (f : R -> R) : continuity f -> @measurable_fun real_line f.
Proof.
  intros Hf. exact (@measurable_fun_continuous real_line f (fun x => x) Hf measurable_identity).
Qed.

(** An open set is the union of the rational intervals inside it. *)
Lemma measurable_map_real {X : measurable_space} (f : X -> R) :
  measurable_fun f -> @measurable_map X real_line f.
Proof.
  intros Hf B. apply (measurable_preimage_generated (is_open (@rho real_line))). intros U HU.
  apply measurable_ext with (fun x => exists i j,
    (rational i < f x /\ f x < rational j) /\ forall y, rational i < y < rational j -> U y).
  - apply measurable_exists. intros i. apply measurable_exists. auto.
  - intros x. split; [intros (i & j & inside & subset); auto|]. intros inside.
    destruct (HU _ inside) as (r & Hr & ball).
    destruct (rational_between (f x - r) (f x)) as [i Hi]; [lra|].
    destruct (rational_between (f x) (f x + r)) as [j Hj]; [lra|].
    exists i, j. split; [lra|]. intros y Hy. apply ball. simpl. piecewise using Hi, Hj, Hy.
Qed.

Definition half_line (A : set R) := A = (fun _ => True) \/ exists c, A = fun x => x <= c.

Lemma measurable_half_line c : @measurable real_line (fun x => x <= c).
Proof. exact (measurable_le _ _ measurable_identity (measurable_fun_const c)). Qed.

Lemma half_lines_generate A : @measurable real_line A <-> generated half_line A.
Proof.
  split.
  - apply (@measurable_map_real (generated_space half_line) (fun x => x)). intros c.
    apply (@measurable_ext (generated_space half_line) (fun x => ~ x <= c)); [|intros x; lra].
    apply generated_not, generated_base. right. now exists c.
  - apply (@measurable_preimage_generated real_line R half_line (fun x => x)).
    intros B [->|[c ->]]; [apply measurable_full|apply measurable_half_line].
Qed.

Lemma real_line_induction (P : (real_line -> R) -> Prop) : closed_class P ->
  (forall c, P (indicator (fun x => x <= c))) -> forall f, bounded_measurable f -> P f.
Proof.
  intros closed base. apply (@monotone_class real_line half_line half_lines_generate); [now left| |easy|].
  - intros A B [->|[a ->]] [->|[b ->]];
      [left|right; exists b|right; exists a|right; exists (Rmin a b)];
      apply set_ext; intros x; try tauto. piecewise.
  - intros A [->|[c ->]]; [|apply base].
    apply (closed_limit P closed (fun n => indicator (fun x => x <= INR n))); [repeat split|auto].
    + intros n. apply bounded_measurable_indicator, measurable_half_line.
    + exists 1. intros n x. indicator_cases; piecewise.
    + intros x. apply limit_eventually_const, (eventually_mono _ _ (eventually_above x)).
      intros n large. indicator_cases. lra.
Qed.
