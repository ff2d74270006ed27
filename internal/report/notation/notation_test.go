package notation_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/mixbound/mixbound/internal/report/notation"
)

func ExampleHTML() {
	fmt.Println(notation.HTML("a_d(t) < ε after O(d^(1/3)) steps"))
	// Output: a<sub>d</sub>(t) &lt; ε after O(d<sup>1/3</sup>) steps
}

func TestScripts(t *testing.T) {
	for text, want := range map[string]string{
		"d^2.":                   "d<sup>2</sup>.",
		"d^0.33, 10^-3":          "d<sup>0.33</sup>, 10<sup>−3</sup>",
		"d^(-1/3)":               "d<sup>−1/3</sup>",
		"X^(d) P^{2n}":           "X<sup>(d)</sup> P<sup>2n</sup>",
		"N/dᵅ 10⁻¹² d¹ᐟ³":        "N/d<sup>α</sup> 10<sup>−12</sup> d<sup>1/3</sup>",
		"X₂ₙ X_2n π_d":           "X<sub>2n</sub> X<sub>2n</sub> π<sub>d</sub>",
		"X_{n+1} X_(2n)":         "X<sub>n+1</sub> X<sub>2n</sub>",
		"‖μ‖_KR Σ_j":             "‖μ‖<sub>KR</sub> Σ<sub>j</sub>",
		"X_n² x_iᵀ":              "X<sub>n</sub><sup>2</sup> x<sub>i</sub><sup>T</sup>",
		"min(ρ, 2) [1, 2] (a b)": "min(ρ,\u00a02) [1,\u00a02] (a b)",
		"sup |f|":                `sup <span class="whole">|f|</span>`,
		// Names, and powers whose end is unclear, stay as they are.
		"kr_is_w1 a_le_A x_label kr_tv": "kr_is_w1 a_le_A x_label kr_tv",
		"d^alpha e^(f(x)) ^":            "d^alpha e^(f(x)) ^",
	} {
		if got := string(notation.HTML(text)); got != want {
			t.Errorf("HTML(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLaTeX(t *testing.T) {
	for text, want := range map[string]string{
		"ℓ² ≤ ε":         `\(\ell\)\textsuperscript{2} \(\leq\) \(\varepsilon\)`,
		"|f| < 1":        `\(|\)f\(|\) \(<\) 1`,
		"[0] 5% & #1 $x": `{[}0{]} 5\% \& \#1 \$x`,
		"--seed kr_norm": `-{-}seed kr\_norm`,
		"Bédard π̂":      `B\'{e}dard \^{\(\pi\)}`,
		"a\n\nb 猫":       `a  b {[U+732B]}`,
	} {
		if got := notation.LaTeX(text); got != want {
			t.Errorf("LaTeX(%q) = %s, want %s", text, got, want)
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	f.Add(`d^(<b>}) X_{\x} 10⁹ é %`)
	f.Fuzz(func(t *testing.T, text string) {
		html := strings.NewReplacer("<sup>", "", "</sup>", "", "<sub>", "", "</sub>", "", `<span class="whole">`, "", "</span>", "").Replace(string(notation.HTML(text)))
		if strings.ContainsAny(html, `<>"`) {
			t.Errorf("markup in %s", html)
		}
		latex := strings.NewReplacer(`\{`, "", `\}`, "", `\%`, "", `\$`, "", `\&`, "", `\#`, "", `\_`, "").Replace(notation.LaTeX(text))
		if strings.Count(latex, "{") != strings.Count(latex, "}") || strings.ContainsAny(latex, "%$&#_") ||
			strings.ContainsFunc(latex, func(r rune) bool { return r < ' ' || r > unicode.MaxASCII }) {
			t.Errorf("markup in %s", latex)
		}
	})
}
