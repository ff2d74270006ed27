//go:build coq

package proofs_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/internal/proof/audit"
	"github.com/mixbound/mixbound/proofs"
)

// development returns two small Coq files under the real Makefile and the real
// list of axioms. Statements.v takes its last theorem from the lemma "key".
func development(t *testing.T, lemmas string) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{
		"Support.v": {Data: []byte(lemmas)},
		"Statements.v": {Data: []byte(`From Mixbound Require Support.
Theorem first : True. Proof. exact I. Qed.
Example last : forall P : Prop, P \/ ~ P. Proof. exact Support.key. Qed.
`)},
	}
	for _, name := range []string{"Makefile", "axioms.txt"} {
		data, err := fs.ReadFile(proofs.Sources, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

const (
	key       = `Lemma key : forall P : Prop, P \/ ~ P. `
	honestKey = "Require Import Classical_Prop. " + key + "Proof. exact classic. Qed.\n"
)

func TestCoqAuditAcceptsHonestProofs(t *testing.T) {
	sources := development(t, honestKey)
	record, err := audit.Run(t.Context(), sources, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{"first": {}, "last": {"Classical_Prop.classic"}}
	if diff := cmp.Diff(want, record.Statements); diff != "" {
		t.Errorf("audited statements (-want +got):\n%s", diff)
	}
	again, err := audit.Run(t.Context(), sources, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(record, again); diff != "" {
		t.Errorf("a second audit gives another record:\n%s", diff)
	}
}

func TestCoqAuditRejectsPlantedFaults(t *testing.T) {
	for _, c := range []struct {
		name, lemmas string
		want         []string
	}{
		{"admitted", key + "Admitted.", []string{"last rests on", "Support.key", "coqchk lists Mixbound.Support.key"}},
		{
			"new axiom", "Axiom magic : False. " + key + "Proof. destruct magic. Qed.",
			[]string{"last rests on", "coqchk lists Mixbound.Support.magic"},
		},
		{
			"guard check off",
			"Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n. Set Guard Checking. " +
				key + "Proof. destruct (loop 0). Qed.",
			[]string{"loop is assumed to be guarded", "coqchk lists Mixbound.Support.loop"},
		},
		{
			"positivity check off",
			honestKey + "Unset Positivity Checking. Inductive knot := tie (f : knot -> False).",
			[]string{"coqchk lists Mixbound.Support.knot"},
		},
		{
			"universe check off", honestKey + "Unset Universe Checking. Definition top : Set := Type.",
			[]string{"coqchk lists Mixbound.Support.top"},
		},
		{"admitted but unused", honestKey + "Lemma spare : False. Admitted.", []string{"coqchk lists Mixbound.Support.spare"}},
		{
			"library axiom that is not listed",
			"Require Import Classical_Prop Eqdep. " + key + "Proof. pose proof Eq_rect_eq.eq_rect_eq. exact classic. Qed.",
			[]string{"last rests on", "eq_rect_eq"},
		},
		{
			"axiom with a listed name",
			`Module Classical_Prop. Axiom classic : False. End Classical_Prop. ` + key + "Proof. destruct Classical_Prop.classic. Qed.",
			[]string{"coqchk lists Mixbound.Support.Classical_Prop.classic"},
		},
		{"wrong proof", key + "Proof. exact I. Qed.", []string{"Support.v", "Error"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			record, err := audit.Run(t.Context(), development(t, c.lemmas), io.Discard)
			if err == nil || record.Hash != "" {
				t.Fatalf("the audit passed with record %+v", record)
			}
			for _, want := range c.want {
				if !strings.Contains(err.Error(), want) {
					t.Errorf("the error does not mention %q:\n%v", want, err)
				}
			}
		})
	}
}

// TestCoqMakeProofsFailsAndWritesNoRecord plants a fault behind the real entry
// point, in a copy of the few packages that "make proofs" needs.
func TestCoqMakeProofsFailsAndWritesNoRecord(t *testing.T) {
	module, sources := t.TempDir(), development(t, key+"Admitted.")
	const oldRecord = "{}\n"
	tree := fstest.MapFS{"proofs/record.json": {Data: []byte(oldRecord)}}
	for name, file := range sources {
		tree["proofs/"+name] = file
	}
	for _, name := range []string{"go.mod", "go.sum", "Makefile", "proofs/proofs.go"} {
		data, err := os.ReadFile(filepath.Join("..", name))
		if err != nil {
			t.Fatal(err)
		}
		tree[name] = &fstest.MapFile{Data: data}
	}
	if err := errors.Join(
		os.CopyFS(module, tree),
		os.CopyFS(filepath.Join(module, "internal", "proof"), os.DirFS("../internal/proof")),
		os.CopyFS(filepath.Join(module, "internal", "store"), os.DirFS("../internal/store")),
	); err != nil {
		t.Fatal(err)
	}

	out, err := exec.CommandContext(t.Context(), "make", "-C", module, "proofs").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "last rests on") {
		t.Errorf("make proofs gave error %v and output:\n%s", err, out)
	}
	if record, err := os.ReadFile(filepath.Join(module, "proofs", "record.json")); err != nil || string(record) != oldRecord {
		t.Errorf("a failed audit left the record as %q, error %v", record, err)
	}
}
