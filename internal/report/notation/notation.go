// Package notation finds the superscripts and subscripts in plain mathematical
// text, so that the page, the figures and the LaTeX tables all set them alike.
package notation

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Level is the height of a span of text.
type Level int

// The levels.
const (
	Baseline Level = iota
	Superscript
	Subscript
)

// Span is a run of text at one level.
type Span struct {
	Text  string
	Level Level
}

const (
	raised  = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵃᵇᶜᵈᵉʲᵏˡᵐᵖʳˢᵗˣᵀᵅᵝᵞ"
	lowered = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ"
)

// script matches a word with underscores, a power, or Unicode scripts.
var script = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\pL\d]+(?:_[\p{Ll}\p{Lu}\d∞]+)+` +
		`|\^(?:\([^()^]+\)|\{[^{}^]+\}|[-−]?\d+(?:\.\d+)?|[-−]?\pL\d?)` +
		`|[` + raised + `]+(?:[/ᐟ⁄][` + raised + `]+)?|[` + lowered + `]+`)
})

// Parse splits text into spans. It reads d^2, d^α, d^(1/3), X_n and Unicode's
// own scripts. A name such as kr_norm stays as it is, and X^(d) keeps its
// brackets. Control characters become spaces.
func Parse(text string) []Span {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Noncharacter_Code_Point, r) {
			return ' '
		}
		return r
	}, text)
	var spans []Span
	done := 0
	for _, at := range script().FindAllStringIndex(text, -1) {
		base, span := read(text[at[0]:at[1]])
		if span.Level == Baseline {
			continue
		}
		if before := text[done:at[0]] + base; before != "" {
			spans = append(spans, Span{Text: before})
		}
		spans = append(spans, span)
		done = at[1]
	}
	if done < len(text) {
		spans = append(spans, Span{Text: text[done:]})
	}
	return spans
}

// read splits a match of script into what stays on the baseline and the script.
// The span is zero if the match is only a name.
func read(match string) (base string, span Span) {
	if power, ok := strings.CutPrefix(match, "^"); ok {
		runes := []rune(power)
		index := len(runes) == 3 && runes[0] == '(' && unicode.IsLetter(runes[1])
		if !index && (runes[0] == '(' || runes[0] == '{') {
			power = power[1 : len(power)-1]
		}
		return "", Span{strings.ReplaceAll(power, "-", "−"), Superscript}
	}
	if name, index, ok := strings.Cut(match, "_"); ok {
		if len([]rune(name)) > 1 || len([]rune(index)) > 2 {
			return "", Span{}
		}
		return name, Span{index, Subscript}
	}
	plain := strings.NewReplacer("ᐟ", "/", "⁄", "/", "ɑ", "α").Replace(norm.NFKC.String(match))
	if strings.ContainsAny(match, lowered) {
		return "", Span{plain, Subscript}
	}
	return "", Span{plain, Superscript}
}
