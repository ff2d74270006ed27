package audit

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestMissingCoqNamesTheInstallCommand(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Run(t.Context(), fstest.MapFS{}, io.Discard)
	if !errors.Is(err, ErrNoCoq) || !strings.Contains(err.Error(), "apt-get install") {
		t.Errorf("got %v, want the install command", err)
	}
}

func TestHashIsThatOfSha256sum(t *testing.T) {
	// printf a >A.v; printf b >b.txt; sha256sum A.v b.txt | sha256sum
	const want = "8d60c19c749ba34328ccdcf0b380380e631a7771c6d64c79d94d745c9ca2cf39"
	got, err := Hash(fstest.MapFS{"b.txt": {Data: []byte("b")}, "A.v": {Data: []byte("a")}})
	if err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

const sample = `(* Theorem hidden : False. (* nested *) "*)" Lemma alsoHidden : False. *)
Definition half := 0.5.
Theorem bound' x : (* a comment. *)
  Nat.le x x.
Proof. idtac "Lemma quoted". auto. Qed. Example last : True.`

func TestDeclarations(t *testing.T) {
	got, err := Declarations(fstest.MapFS{"F.v": {Data: []byte(sample)}}, "F.v")
	if err != nil {
		t.Fatal(err)
	}
	want := []Declaration{
		{Name: "half", File: "F.v", Line: 2, Text: "Definition half := 0.5."},
		{Name: "bound'", Statement: true, File: "F.v", Line: 3, Text: "Theorem bound' x : (* a comment. *)\n  Nat.le x x."},
		{Name: "last", Statement: true, File: "F.v", Line: 5, Text: "Example last : True."},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzDeclarations(f *testing.F) {
	f.Add(sample)
	f.Add(`Lemma open (* "`)
	f.Fuzz(func(t *testing.T, text string) {
		all, err := Declarations(fstest.MapFS{"F.v": {Data: []byte(text)}}, "F.v")
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range all {
			fromLine := strings.SplitN(text, "\n", d.Line)[d.Line-1]
			if !strings.Contains(fromLine, d.Text) || !strings.Contains(d.Text, d.Name) {
				t.Errorf("%+v is no quotation", d)
			}
		}
	})
}

func TestReadAssumptions(t *testing.T) {
	for printed, want := range map[string][]string{
		"Closed under the global context\n":                              {},
		"Axioms:\nB.b : True\nA.a\n  : forall x : nat,\n    x = x\n":     {"A.a", "B.b"},
		"Axioms:\nClassical_Prop.classic\n  is assumed to be guarded.\n": {"Classical_Prop.classic is assumed to be guarded."},
		"":                              nil,
		"Axioms:\n":                     nil,
		"Section Variables:\nx : nat\n": nil,
	} {
		got, err := readAssumptions(printed)
		if diff := cmp.Diff(want, got); diff != "" || (err != nil) != (want == nil) {
			t.Errorf("%q: error %v (-want +got):\n%s", printed, err, diff)
		}
	}
}

func TestSilenceFromCoqchkIsNoPass(t *testing.T) {
	if ownAssumptions("") == nil {
		t.Error("an empty summary passed")
	}
}
