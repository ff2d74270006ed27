package witness

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/mixbound/mixbound/internal/table"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// Format names the file format, and its version.
const Format = "mixbound-certificate-1"

// maxDigits limits one number of a certificate, which can be far longer than any number of its problem.
const maxDigits = 200_000

// A Statement is what a certificate claims. It has Exact or Enclosure.
type Statement struct {
	Kind      certificate.Kind   `json:"kind,omitempty"`
	Metric    certificate.Metric `json:"metric,omitempty"`
	Value     json.Number        `json:"value,omitempty"`
	Exact     *Rational          `json:"exact,omitempty"`
	Enclosure *Enclosure         `json:"enclosure,omitempty"`
}

// An Enclosure holds the distance between its bounds.
type Enclosure struct {
	Low  *Rational `json:"low"`
	High *Rational `json:"high"`
}

// Statement returns what the proof shows.
func (p *Proof) Statement() Statement {
	s := Statement{Kind: p.Kind, Metric: p.Metric}
	middle := new(big.Rat).Add(p.Low, p.High)
	s.Value = Decimal(middle.Quo(middle, big.NewRat(2, 1)))
	if p.Exact() {
		s.Exact = &Rational{p.Low}
	} else {
		s.Enclosure = &Enclosure{&Rational{p.Low}, &Rational{p.High}}
	}
	return s
}

type file struct {
	Format string `json:"format"`
	Statement
	Matrix    [][]Rational `json:"matrix,omitempty"`
	A         side         `json:"a"`
	B         side         `json:"b"`
	Potential []Rational   `json:"potential"`
	Coupling  []transfer   `json:"coupling"`
	// SHA256 covers all the rest. It shows an edit that happens to leave a valid proof.
	SHA256 string `json:"sha256"`
}

type side struct {
	Points  [][]Rational `json:"points,omitempty"`
	Weights []Rational   `json:"weights,omitempty"`
}

type transfer struct {
	From int      `json:"from"`
	To   int      `json:"to"`
	Mass Rational `json:"mass"`
}

// A Rational is written in JSON as a string in lowest terms.
type Rational struct{ *big.Rat }

// MarshalText writes "3/4" or "2".
func (r Rational) MarshalText() ([]byte, error) {
	if r.Rat == nil {
		return nil, errors.New("a number is missing")
	}
	text := r.RatString()
	if len(text) > maxDigits {
		return nil, errDigits
	}
	return []byte(text), nil
}

var errDigits = fmt.Errorf("a number is longer than the limit of %d digits", maxDigits)

// UnmarshalText reads an integer or a fraction, in base ten.
func (r *Rational) UnmarshalText(text []byte) error {
	if len(text) > maxDigits {
		return errDigits
	}
	top, bottom, fraction := strings.Cut(string(text), "/")
	if !fraction {
		bottom = "1"
	}
	numerator, okTop := new(big.Int).SetString(top, 10)
	denominator, okBottom := new(big.Int).SetString(bottom, 10)
	if !okTop || !okBottom || denominator.Sign() <= 0 {
		return fmt.Errorf("%.40q is not a fraction", text)
	}
	r.Rat = new(big.Rat).SetFrac(numerator, denominator)
	return nil
}

// each maps a slice, and keeps nil.
func each[S, T any](from []S, f func(S) T) []T {
	if from == nil {
		return nil
	}
	to := make([]T, len(from))
	for i, x := range from {
		to[i] = f(x)
	}
	return to
}

func wrap(xs []*big.Rat) []Rational {
	return each(xs, func(x *big.Rat) Rational { return Rational{x} })
}

func unwrap(xs []Rational) []*big.Rat { return each(xs, func(x Rational) *big.Rat { return x.Rat }) }

func (p *Proof) file() file {
	f := file{Format: Format, Statement: p.Statement(), Matrix: each(p.Matrix, wrap), Potential: wrap(p.Potential), Coupling: []transfer{}}
	f.A = side{each(p.Sides[0].Points, wrap), wrap(p.Sides[0].Weights)}
	f.B = side{each(p.Sides[1].Points, wrap), wrap(p.Sides[1].Weights)}
	for _, t := range p.Flow {
		f.Coupling = append(f.Coupling, transfer{t.From, t.To, Rational{t.Mass}})
	}
	return f
}

func (f file) proof() (*Proof, error) {
	p := &Proof{Problem: Problem{Kind: f.Kind, Metric: f.Metric, Matrix: each(f.Matrix, unwrap)}}
	for i, s := range [2]side{f.A, f.B} {
		p.Sides[i] = Side{each(s.Points, unwrap), unwrap(s.Weights)}
	}
	p.Potential = unwrap(f.Potential)
	p.Flow = each(f.Coupling, func(t transfer) certificate.Transfer {
		return certificate.Transfer{From: t.From, To: t.To, Mass: t.Mass.Rat}
	})
	switch e := f.Enclosure; {
	case f.Exact != nil && e == nil:
		p.Low, p.High = f.Exact.Rat, f.Exact.Rat
	case f.Exact == nil && e != nil && e.Low != nil && e.High != nil:
		p.Low, p.High = e.Low.Rat, e.High.Rat
	default:
		return nil, errors.New("there must be either an exact value or an enclosure")
	}
	return p, nil
}

// digest does not depend on how the JSON is laid out, or on how a float64 is spelled.
func (f file) digest() (string, error) {
	f.SHA256 = ""
	if x, err := f.Value.Float64(); err == nil && x >= 0x1p-1022 {
		f.Value = Decimal(new(big.Rat).SetFloat64(x))
	} else if x, ok := parseValue(f.Value); ok {
		f.Value = Decimal(x)
	}
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(f)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// parseValue reads a JSON number with an exponent of at most four digits.
func parseValue(value json.Number) (*big.Rat, bool) {
	_, exponent, _ := strings.Cut(strings.ToLower(value.String()), "e")
	if len(value) > 100 || len(strings.TrimLeft(exponent, "+-")) > 4 {
		return nil, false
	}
	return new(big.Rat).SetString(value.String())
}

// Marshal returns the certificate file.
func (p *Proof) Marshal() ([]byte, error) { return p.file().seal() }

func (f file) seal() (data []byte, err error) {
	if f.SHA256, err = f.digest(); err != nil {
		return nil, err
	}
	if data, err = json.MarshalIndent(f, "", " "); len(data) >= table.MaxBytes {
		return nil, errors.New("the certificate would be larger than the limit of 1 GiB")
	}
	return append(data, '\n'), err
}

// Verify checks a certificate file, and returns what it claims and what is wrong
// with it. The error is for a file that does not even begin as a certificate.
func Verify(data []byte) (claim Statement, problems []string, err error) {
	if data, err = table.Decode(data); err != nil {
		return claim, nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && !bytes.Contains(data, []byte(Format)) {
		return claim, nil, errors.New("this is not a certificate; \"mixbound distance --certificate\" writes one")
	}
	var f file
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&f); err != nil {
		return claim, []string{fmt.Sprintf("the certificate is damaged: %.200v", err)}, nil
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return claim, []string{"the certificate is damaged: text follows its end"}, nil
	}
	if f.Format != Format {
		return claim, []string{fmt.Sprintf("the format is %.40q, not %q", f.Format, Format)}, nil
	}
	digest, err := f.digest()
	if err != nil {
		return claim, []string{"the certificate is damaged: a number is missing"}, nil //nolint:nilerr // it is a finding
	}
	for _, fault := range f.faults() {
		problems = append(problems, fault.Error())
	}
	if digest != f.SHA256 {
		problems = append(problems, "the checksum does not match, so the file was changed after it was written")
	}
	return f.Statement, problems, nil
}

// faults returns what is wrong with the mathematics.
func (f file) faults() (faults []error) {
	p, err := f.proof()
	if err != nil {
		return []error{err}
	}
	if err := p.check(); err != nil {
		faults = append(faults, err)
	}
	tolerance := big.NewRat(1, 1e9)
	if value, ok := parseValue(f.Value); !ok || !near(p.Low, value, tolerance) || !near(p.High, value, tolerance) {
		faults = append(faults, fmt.Errorf("the value %.40q is not within a relative 1e-9 of the stated distance", f.Value))
	}
	return faults
}
