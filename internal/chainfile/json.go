package chainfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/mixbound/mixbound/internal/table"
)

// literal is a number in JSON, kept as text that table.ParseRat accepts.
type literal struct {
	text  string
	float float64
	sign  int
}

func parseLiteral(text string) (literal, error) {
	// A short, plain, positive decimal is within every limit, and rationals are slow.
	if len(text) <= 30 && strings.Trim(text, "0123456789.eE+-") == "" {
		if float, err := strconv.ParseFloat(text, 64); err == nil && float > 0 {
			return literal{text, float, 1}, nil
		}
	}
	exact, err := table.ParseRat(text)
	if err != nil {
		return literal{}, err
	}
	float, _ := exact.Float64()
	return literal{text, float, exact.Sign()}, nil
}

func (x literal) Sign() int      { return x.sign }
func (x literal) Float() float64 { return x.float }
func (x literal) String() string { return x.text }

func (x literal) Rat() *big.Rat {
	exact, _ := table.ParseRat(x.text)
	return exact
}

// jsonReader takes a file token by token, so that it knows the line of each
// value, meets a limit as soon as it is passed, and never recurses.
type jsonReader struct {
	*json.Decoder
	name          string
	text          []byte
	counted, line int // text[counted] is on this line
}

func (f *File) readJSON(text []byte) error {
	r := &jsonReader{Decoder: json.NewDecoder(bytes.NewReader(text)), name: f.Name, text: text, line: 1}
	r.UseNumber()
	var err error
	if bytes.TrimSpace(text)[0] == '[' {
		f.transition, err = r.matrix("transition")
	} else {
		err = r.fields(f)
	}
	if err != nil {
		return err
	}
	if _, err := r.Token(); !errors.Is(err, io.EOF) {
		return r.errorf("there is more text after the chain")
	}
	return nil
}

func (r *jsonReader) fields(f *File) error {
	if token, err := r.next(); token != json.Delim('{') {
		return cmp.Or(err, r.errorf("there is text before the chain"))
	}
	seen := map[string]bool{}
	for r.More() {
		token, err := r.next()
		if err != nil {
			return err
		}
		key := strings.ToLower(strings.TrimSpace(fmt.Sprint(token)))
		if seen[key] {
			return r.errorf("%q is given twice", key)
		}
		seen[key] = true
		if err := r.field(f, key); err != nil {
			return err
		}
	}
	_, err := r.next()
	return err
}

func (r *jsonReader) field(f *File, key string) (err error) {
	switch key {
	case "points":
		f.points, err = r.row(key)
	case "target":
		f.target, err = r.row(key)
	case "stationary":
		f.stationary, err = r.row(key)
	case "metric":
		f.metric, err = r.matrix(key)
	case "transition":
		f.transition, err = r.matrix(key)
	case "proposal":
		f.proposal, err = r.matrix(key)
	case "observe":
		f.Observe, err = list(r, key, r.index)
	case "labels":
		f.Labels, err = list(r, key, r.scalar)
	default:
		err = r.note(key)
	}
	return err
}

// note passes over a field of text, such as a description. Any other field may
// be a misspelt part of the chain, and ignoring it would change the answer.
func (r *jsonReader) note(key string) error {
	token, err := r.next()
	if _, isText := token.(string); err != nil || isText || token == nil {
		return err
	}
	return r.errorf("unknown field %.40q; a chain has points or metric, transition or target and proposal, and optionally observe, stationary and labels", key)
}

// list reads a list that is not empty. It returns nil for null, which is how
// many programs write a field that is absent.
func list[T any](r *jsonReader, name string, item func(name string) (T, error)) ([]T, error) {
	token, err := r.next()
	if err != nil || token == nil {
		return nil, err
	}
	if token != json.Delim('[') {
		return nil, r.errorf("%s must be a list in square brackets", name)
	}
	var items []T
	for r.More() {
		if len(items) == maxStates {
			return nil, r.errorf("%s is longer than the limit of %d", name, maxStates)
		}
		x, err := item(name)
		if err != nil {
			return nil, err
		}
		items = append(items, x)
	}
	if _, err := r.next(); err != nil {
		return nil, err
	}
	if items == nil {
		return nil, r.errorf("%s is empty", name)
	}
	return items, nil
}

func (r *jsonReader) matrix(name string) ([]row, error) {
	count := 0
	return list(r, name, func(string) (row, error) {
		count++
		entries, err := r.row(fmt.Sprintf("%s row %d", name, count))
		if entries == nil {
			return row{}, cmp.Or(err, r.errorf("%s row %d is null", name, count))
		}
		return *entries, nil
	})
}

func (r *jsonReader) row(name string) (*row, error) {
	where := ""
	numbers, err := list(r, name, func(name string) (number, error) {
		x, err := r.number(name)
		if where == "" {
			where = r.where()
		}
		return x, err
	})
	if numbers == nil {
		return nil, err
	}
	return &row{where, numbers}, nil
}

func (r *jsonReader) number(name string) (number, error) {
	text, err := r.scalar(name)
	if err != nil {
		return nil, err
	}
	x, err := parseLiteral(text)
	if err != nil {
		return nil, r.errorf("in %s, %w", name, err)
	}
	return x, nil
}

func (r *jsonReader) index(name string) (int, error) {
	x, err := r.number(name)
	if err != nil {
		return 0, err
	}
	if !x.Rat().IsInt() || x.Float() < 0 || x.Float() >= maxStates {
		return 0, r.errorf("in %s, %.40s is not the index of a point, counted from 0", name, x)
	}
	return int(x.Float()), nil
}

// scalar returns the text of a number or a string.
func (r *jsonReader) scalar(name string) (string, error) {
	token, err := r.next()
	if err != nil {
		return "", err
	}
	switch value := token.(type) {
	case json.Number:
		return string(value), nil
	case string:
		return value, nil
	case nil:
		token = "null"
	}
	return "", r.errorf("in %s, found %v where a number or a string belongs", name, token)
}

func (r *jsonReader) next() (json.Token, error) {
	token, err := r.Token()
	switch offset := r.InputOffset(); {
	case err == nil:
		return token, nil
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, r.errorf("the JSON ends before its brackets are closed")
	case bytes.HasPrefix(r.text[offset:], []byte("/")) && bytes.ContainsAny(r.text[max(offset-1, 0):offset], "0123456789"):
		return nil, r.errorf(`in JSON a fraction needs quotes, as in "1/3"`)
	}
	return nil, r.errorf("not valid JSON: %w", err)
}

func (r *jsonReader) where() string {
	offset := int(r.InputOffset())
	r.line += bytes.Count(r.text[r.counted:offset], []byte("\n"))
	r.counted = offset
	return fmt.Sprintf("%s: line %d", r.name, r.line)
}

func (r *jsonReader) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", r.where(), fmt.Errorf(format, args...))
}
