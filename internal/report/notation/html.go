package notation

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"sync"
)

// These match the short parts of a formula that a line must not break in: a
// function's arguments or an interval, and an absolute value.
var (
	brackets = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\S\([^()]{1,14}\)|\[[^][]{1,20}\]`) })
	bars     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\|[^| ]{1,12}\|`) })
)

// HTML returns text escaped, with its scripts in sup and sub elements. The
// page's style must keep the class "whole" on one line.
func HTML(text string) template.HTML {
	text = brackets().ReplaceAllStringFunc(text, func(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") })
	var out strings.Builder
	for _, span := range Parse(text) {
		format := [...]string{Baseline: "%s", Superscript: "<sup>%s</sup>", Subscript: "<sub>%s</sub>"}[span.Level]
		fmt.Fprintf(&out, format, bars().ReplaceAllString(template.HTMLEscapeString(span.Text), `<span class="whole">$0</span>`))
	}
	return template.HTML(out.String())
}
