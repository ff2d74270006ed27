package main

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/mixbound/mixbound/internal/witness"
	"github.com/mixbound/mixbound/numeric/distance"
)

type distanceResult struct {
	witness.Statement
	Definition string         `json:"definition"`
	Note       string         `json:"note,omitempty"`
	Inputs     []distanceSide `json:"inputs"`
}

// A distanceSide says how a file was read.
type distanceSide struct {
	File      string   `json:"file"`
	Points    int      `json:"points"`
	Dimension int      `json:"dimension,omitempty"`
	Columns   []string `json:"columns,omitempty"`
	Weights   string   `json:"weights,omitempty"`
	Ignored   []string `json:"ignored,omitempty"`
}

var definitions = map[distance.Kind]string{
	distance.KR: "sup of A(f) - B(f) over 1-Lipschitz f with |f| <= 1",
	distance.W1: "sup of A(f) - B(f) over 1-Lipschitz f",
	distance.TV: "sup of A(f) - B(f) over |f| <= 1, as in the paper: twice the usual total variation",
}

func writeStatement(w *strings.Builder, s witness.Statement) {
	fmt.Fprintf(w, "%-11s %s\n", strings.ToUpper(string(s.Kind)), s.Value)
	if s.Exact != nil {
		fmt.Fprintf(w, "exact       %s\n", s.Exact.RatString())
	}
	if e := s.Enclosure; e != nil {
		fmt.Fprintf(w, "enclosure   certified bounds, in place of an exact value\n  low       %s\n  high      %s\n", allDigits(e.Low.Rat), allDigits(e.High.Rat))
	}
	fmt.Fprintf(w, "definition  %s\n", definitions[s.Kind])
	if s.Metric == "" {
		s.Metric = "a matrix"
	}
	fmt.Fprintf(w, "metric      %s\n", s.Metric)
}

func allDigits(x *big.Rat) string {
	if places, finite := x.FloatPrec(); finite {
		return x.FloatString(places)
	}
	return x.RatString()
}

func (s distanceSide) String() string {
	names := func(names []string) string {
		if len(names) > 8 {
			return fmt.Sprintf("%s and %d more", strings.Join(names[:8], ", "), len(names)-8)
		}
		return strings.Join(names, ", ")
	}
	text := fmt.Sprintf("%s: %d points", s.File, s.Points)
	if s.Points == 1 {
		text = strings.TrimSuffix(text, "s")
	}
	if s.Dimension > 0 {
		text += fmt.Sprintf(" of dimension %d", s.Dimension)
	}
	if columns := names(s.Columns); columns != "" {
		text += " (" + columns + ")"
	}
	if s.Weights == "" {
		text += ", equal weights"
	} else {
		text += ", weights from " + s.Weights
	}
	if s.Ignored != nil {
		text += "; not used: " + names(s.Ignored)
	}
	return text
}
