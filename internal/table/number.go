package table

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// The limits on one number.
const (
	MaxDigits   = 2000 // characters in the number
	MaxExponent = 1000 // size of the exponent after "e"
)

// A Number is the exact value of a cell: a decimal or a fraction as it was
// typed, or a binary float from an array. The zero Number is 0.
type Number struct {
	text  string  // a decimal or two of them around "/"; empty if float is exact
	float float64 // the nearest float64
}

// Float returns the nearest float64, which may be infinite, or 0 for a number that is not.
func (n Number) Float() float64 { return n.float }

// IsFloat reports that Float is known to be exact, as it is for arrays and small integers.
func (n Number) IsFloat() bool { return n.text == "" }

// Sign returns -1, 0 or 1.
func (n Number) Sign() int {
	switch {
	case n.float > 0:
		return 1
	case n.float < 0:
		return -1
	}
	return n.Rat().Sign()
}

// Rat returns the exact value: 0.1 is 1/10.
func (n Number) Rat() *big.Rat {
	if n.text == "" {
		return new(big.Rat).SetFloat64(n.float)
	}
	if s, ok := scanShort(n.text); ok {
		return s.rat()
	}
	// SetString reads "010/3" as octal, but a lone "010" as decimal.
	numerator, denominator, fraction := strings.Cut(n.text, "/")
	r, _ := new(big.Rat).SetString(numerator)
	if fraction {
		d, _ := new(big.Rat).SetString(denominator)
		r.Quo(r, d)
	}
	return r
}

func (n Number) String() string {
	if n.text == "" {
		return strconv.FormatFloat(n.float, 'g', -1, 64)
	}
	return n.text
}

// ParseRat reads a decimal such as "-1.5e-3", a fraction such as "1/3" or a
// percentage, exactly and within the limits. The decimal mark is the point.
func ParseRat(text string) (*big.Rat, error) {
	n, err := parseNumber(strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf("%s %w", quote(text), err)
	}
	return n.Rat(), nil
}

// These errors follow the text that they are about.
var (
	errNotNumber = errors.New("is not a number")
	errNotFinite = errors.New("is not a finite number")
	errDigits    = fmt.Errorf("is longer than the limit of %d digits", MaxDigits)
	errExponent  = fmt.Errorf("has an exponent beyond the limit of ±%d", MaxExponent)
	errZero      = errors.New("divides by zero")
)

// respell turns typographic and Fortran spellings into plain ones.
var respell = strings.NewReplacer("−", "-", "D", "e", "d", "e", " / ", "/", " %", "%", "\u00a0%", "%")

func parseNumber(text string) (Number, error) {
	if len(text) > MaxDigits {
		if strings.Trim(text, "0123456789+-./eE") != "" {
			return Number{}, errNotNumber
		}
		return Number{}, errDigits
	}
	n, err := parseDecimal(text)
	if err == nil || !errors.Is(err, errNotNumber) {
		return n, err
	}
	if notFinite(text) {
		return Number{}, errNotFinite
	}
	text = respell.Replace(width.Fold.String(text))
	if part, ok := strings.CutSuffix(text, "%"); ok {
		text = part + "/100"
	}
	top, bottom, fraction := strings.Cut(text, "/")
	if n, err = parseDecimal(top); err != nil || !fraction {
		return n, err
	}
	d, err := parseDecimal(bottom)
	switch {
	case err != nil:
		return Number{}, err
	case d.Sign() == 0:
		return Number{}, errZero
	case n.IsFloat() && d.IsFloat():
		return Number{text, n.float / d.float}, nil
	}
	n.text = text
	n.float, _ = n.Rat().Float64()
	return n, nil
}

// parseDecimal accepts [sign] digits [. digits] [e [sign] digits], and none of
// the hexadecimal, underscored and infinite forms that strconv would.
func parseDecimal(text string) (Number, error) {
	if s, ok := scanShort(text); ok && s.places > 0 {
		return Number{text, s.float()}, nil
	}
	whole := skipSign(text)
	rest := skipDigits(whole)
	digits, integer := len(whole)-len(rest), rest == ""
	if after, ok := strings.CutPrefix(rest, "."); ok {
		rest = skipDigits(after)
		digits += len(after) - len(rest)
	}
	if digits == 0 {
		return Number{}, errNotNumber
	}
	if rest != "" {
		exponent := skipSign(rest[1:])
		if rest[0]|0x20 != 'e' || exponent == "" || skipDigits(exponent) != "" {
			return Number{}, errNotNumber
		}
		if size, err := strconv.Atoi(exponent); err != nil || size > MaxExponent {
			return Number{}, errExponent
		}
	}
	float, _ := strconv.ParseFloat(text, 64) // the only error left is overflow, which gives ±Inf
	if integer && math.Abs(float) < 1<<53 {
		text = ""
	}
	return Number{text, float}, nil
}

func skipSign(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func skipDigits(s string) string {
	i := 0
	for i < len(s) && s[i]-'0' < 10 {
		i++
	}
	return s[i:]
}

// notFinite recognises what NumPy, R and spreadsheets write in place of a number.
func notFinite(text string) bool {
	switch strings.ToLower(skipSign(text)) {
	case "nan", "na", "n/a", "<na>", "null", "none", "inf", "infinity", "∞",
		"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!":
		return true
	}
	return false
}

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var numeralPattern = pattern(`^[-+−]?[.,]?\d([\d.,'’/\x{a0}\x{202f}]| / )*([eEdD][-+−]?\d+)?[ \x{a0}]?%?$`)

// numeric reports whether a cell is meant as a number, even a faulty one. Such
// a cell is never taken for a name, so its fault is reported.
func numeric(cell string) bool {
	if len(cell) > MaxDigits {
		cell = cell[:MaxDigits]
	}
	_, err := parseNumber(cell)
	return !errors.Is(err, errNotNumber) || numeralPattern().MatchString(cell)
}

// quote shows users' text in a message, on one short line.
func quote(text string) string {
	if len(text) > 40 {
		text = strings.ToValidUTF8(text[:37], "") + "..."
	}
	return strconv.Quote(text)
}
