package audit

import (
	"bytes"
	"io/fs"
	"regexp"
)

// StatementsFile holds the statements that are audited.
const StatementsFile = "Statements.v"

// Declaration is one named Coq sentence: a definition, or a statement without
// its proof.
type Declaration struct {
	Name string
	// Statement is true of a Theorem and its synonyms.
	Statement bool
	File      string
	Line      int
	Text      string
}

var (
	declarationStart = regexp.MustCompile(`\b(?:(Theorem|Lemma|Corollary|Proposition|Fact|Remark|Property|Example)` +
		`|Definition|Fixpoint|Record|Structure|Class|Inductive)\s+([\pL_][\pL\pN_']*)`)
	sentenceEnd = regexp.MustCompile(`\.(\s|$)`)
)

// Declarations lists what a Coq file declares, in order.
func Declarations(sources fs.FS, file string) ([]Declaration, error) {
	text, err := fs.ReadFile(sources, file)
	if err != nil {
		return nil, err
	}
	code := blankProse(text)
	var all []Declaration
	for _, m := range declarationStart.FindAllSubmatchIndex(code, -1) {
		start, end := m[0], len(code)
		if stop := sentenceEnd.FindIndex(code[start:]); stop != nil {
			end = start + stop[0] + 1
		}
		all = append(all, Declaration{
			Name:      string(code[m[4]:m[5]]),
			Statement: m[2] >= 0,
			File:      file,
			Line:      1 + bytes.Count(text[:start], []byte("\n")),
			Text:      string(text[start:end]),
		})
	}
	return all, nil
}

// blankProse replaces comments and strings by spaces, keeping every offset.
// As in Coq, comments nest, and a string hides a comment's brackets even
// inside a comment.
func blankProse(text []byte) []byte {
	code := bytes.Repeat([]byte(" "), len(text))
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '"':
			quoted = !quoted
		case quoted:
		case bytes.HasPrefix(rest, []byte("(*")):
			depth++
			i++
		case depth > 0 && bytes.HasPrefix(rest, []byte("*)")):
			depth--
			i++
		case depth == 0:
			code[i] = text[i]
		}
	}
	return code
}
