package notation

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Each word is a character followed by its LaTeX, in text and in mathematics.
const (
	textForms = `#\# $\$ %\% &\& _\_ {\{ }\} [{[} ]{]} *{*} -{-} ~\textasciitilde{} ^\textasciicircum{} \\textbackslash{} ` +
		`"\texttt{"} –-- —--- ’' ”'' …\ldots{} §\S{} ß\ss{} ø\o{} Ø\O{} ł\l{} Ł\L{} æ\ae{} ‘{}` + "` “{}`` `{}`{}"
	mathForms = `<< >> || −- ′' ″'' ‴''' α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota ` +
		`κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega ` +
		`Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega ℓ\ell ` +
		`ℝ\mathbb{R} ℕ\mathbb{N} ℚ\mathbb{Q} ℤ\mathbb{Z} ℙ\mathbb{P} 𝔼\mathbb{E} ℒ\mathcal{L} 𝟙\mathbf{1} ` +
		`≤\leq ≥\geq ≠\neq ≈\approx ∼\sim ≃\simeq ≍\asymp ≡\equiv ∝\propto ≪\ll ≫\gg ≲\lesssim ≳\gtrsim ` +
		`±\pm ∓\mp ×\times ·\cdot ⋅\cdot ÷\div ∘\circ ⊗\otimes ∗* √\surd ∞\infty ∂\partial ∇\nabla ∑\sum ∏\prod ∫\int ` +
		`→\to ←\leftarrow ↔\leftrightarrow ↦\mapsto ↑\uparrow ↓\downarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ` +
		`⟹\Longrightarrow ⟺\Longleftrightarrow ∈\in ∉\notin ⊂\subset ⊆\subseteq ⊃\supset ⊇\supseteq ∪\cup ∩\cap ` +
		`∖\setminus ∅\emptyset ∀\forall ∃\exists ¬\neg ∧\wedge ∨\vee ⊥\perp ‖\| ∥\| ∣\mid ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ` +
		`⟨\langle ⟩\rangle ⋯\cdots •\bullet °^\circ ✓\checkmark ½\frac12 ⅓\frac13 ⅔\frac23 ¼\frac14 ¾\frac34`
	accentForms = "\u0300\\` \u0301\\' \u0302\\^ \u0303\\~ \u0304\\= \u0307\\. \u0308\\\" \u030a\\r \u030b\\H \u030c\\v \u0327\\c"
)

func forms(list, format string) map[rune]string {
	table := map[rune]string{}
	for word := range strings.FieldsSeq(list) {
		runes := []rune(word)
		table[runes[0]] = fmt.Sprintf(format, string(runes[1:]))
	}
	return table
}

var latexTables = sync.OnceValue(func() (t struct{ text, math, accent map[rune]string }) {
	t.text, t.math, t.accent = forms(textForms, "%s"), forms(mathForms, `\(%s\)`), forms(accentForms, "%s")
	return t
})

// LaTeX returns text as ASCII that pdflatex sets, given the amssymb package.
// A character with no LaTeX form is spelt as its code point.
func LaTeX(text string) string {
	var out strings.Builder
	for _, span := range Parse(text) {
		format := [...]string{Baseline: "%s", Superscript: `\textsuperscript{%s}`, Subscript: `\textsubscript{%s}`}[span.Level]
		fmt.Fprintf(&out, format, strings.Join(latexCharacters(span.Text), ""))
	}
	return out.String()
}

func latexCharacters(text string) []string {
	tables := latexTables()
	var out []string
	for _, r := range norm.NFC.String(text) {
		parts := []rune(norm.NFD.String(string(r)))
		switch {
		case r == '-' && (len(out) == 0 || out[len(out)-1] != "-"):
			out = append(out, "-") // only a second hyphen needs braces, to stop a dash forming
		case tables.text[r] != "":
			out = append(out, tables.text[r])
		case tables.math[r] != "":
			out = append(out, tables.math[r])
		case unicode.IsSpace(r):
			out = append(out, " ")
		case r <= unicode.MaxASCII:
			out = append(out, string(r))
		case tables.accent[r] != "" && len(out) > 0:
			out[len(out)-1] = tables.accent[r] + "{" + out[len(out)-1] + "}"
		case len(parts) == 2 && parts[0] <= unicode.MaxASCII && tables.accent[parts[1]] != "":
			out = append(out, tables.accent[parts[1]]+"{"+string(parts[0])+"}")
		default:
			out = append(out, fmt.Sprintf("{[%U]}", r))
		}
	}
	return out
}
