// Package notation finds the superscripts and subscripts in plain mathematical
// text, so that the page, the figures and the LaTeX tables all set them alike.
package notation

import (
	"regexp"
	"slices"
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

// script matches a word with underscores, a script after ^ or _, or Unicode's scripts.
var script = sync.OnceValue(func() *regexp.Regexp {
	const word = `[A-Za-z0-9Α-ωℓ∞]`
	return regexp.MustCompile(word + `+(?:_` + word + `+)+` +
		`|[\^_](?:\([^()^_]+\)|\{[^{}^_]+\})|\^[-−]?\d+(?:\.\d+)?|[\^_][-−]?` + word + `+` +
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
	at := strings.IndexAny(match, "^_")
	if at < 0 {
		plain := strings.NewReplacer("ᐟ", "/", "⁄", "/", "ɑ", "α").Replace(norm.NFKC.String(match))
		if strings.ContainsAny(match, lowered) {
			return "", Span{plain, Subscript}
		}
		return "", Span{plain, Superscript}
	}
	base, text, level := match[:at], []rune(strings.ReplaceAll(match[at+1:], "-", "−")), Superscript
	if match[at] == '_' {
		level = Subscript
	}
	switch {
	case text[0] == '(' && len(text) == 3 && level == Superscript && unicode.IsLetter(text[1]):
		// an index, as in X^(d)
	case text[0] == '(' || text[0] == '{':
		text = text[1 : len(text)-1]
	case len([]rune(base)) > 1 || len(text) > 2 && slices.ContainsFunc(text, unicode.IsLetter):
		return "", Span{}
	}
	return base, Span{string(text), level}
}
