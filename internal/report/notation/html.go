package notation

import (
	"fmt"
	"html/template"
	"strings"
)

// HTML returns text escaped, with its scripts in sup and sub elements.
func HTML(text string) template.HTML {
	var out strings.Builder
	for _, span := range Parse(text) {
		format := [...]string{Baseline: "%s", Superscript: "<sup>%s</sup>", Subscript: "<sub>%s</sub>"}[span.Level]
		fmt.Fprintf(&out, format, template.HTMLEscapeString(span.Text))
	}
	return template.HTML(out.String())
}
