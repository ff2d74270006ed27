package protocol

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// SeedLimit is the bound below which seeds stay, so that they fit R's integers.
const SeedLimit = 1 << 31

// A KernelRequest asks for Steps steps of a Markov kernel from each row of States.
type KernelRequest struct {
	Target string      `json:"target"`
	Sigma  float64     `json:"sigma"` // the proposal's standard deviation in each coordinate
	Steps  int         `json:"steps"`
	Seed   uint64      `json:"seed"` // below SeedLimit
	States [][]float64 `json:"states"`
}

// A DistanceRequest asks for the distance between weights A at points X and
// weights B at points Y of the line, or between A and B under the matrix Cost.
type DistanceRequest struct {
	Kind string      `json:"kind"`
	Cost [][]float64 `json:"cost,omitzero"`
	X    []float64   `json:"x,omitzero"`
	A    []float64   `json:"a"`
	Y    []float64   `json:"y,omitzero"`
	B    []float64   `json:"b"`
}

// A DistanceReply is a value, and the certificate for it if the child gave one.
type DistanceReply struct {
	Value     float64
	Potential []float64
	Coupling  [][]float64
}

// Advance returns the states that the child's chains reach: finite numbers, in
// the shape of r.States. Give ctx a deadline to bound the wait. The error is a
// [*Refusal], a [*Fault], or that of a cancelled ctx.
func (c *Child) Advance(ctx context.Context, r KernelRequest) ([][]float64, error) {
	return call(ctx, c, r, func(line []byte) ([][]float64, error) { return parseStates(line, r.States) })
}

// Distance returns the child's answer to r. Its errors are those of [Child.Advance].
func (c *Child) Distance(ctx context.Context, r DistanceRequest) (DistanceReply, error) {
	return call(ctx, c, r, parseDistance)
}

func call[Reply any](ctx context.Context, c *Child, request any, parse func([]byte) (Reply, error)) (reply Reply, err error) {
	line, err := c.exchange(ctx, request)
	if err != nil {
		return reply, err
	}
	reply, err = parse(line)
	if _, refused := errors.AsType[*Refusal](err); err != nil && !refused {
		return reply, c.fail("replied with %v: %s", err, excerpt(line))
	}
	if ahead, _ := c.replies.Peek(c.replies.Buffered()); len(bytes.TrimSpace(ahead)) > 0 {
		return reply, c.fail("flooded its output: more than one line for one request: %s", excerpt(ahead))
	}
	return reply, err
}

// fields holds the members of a reply that the protocol knows. Others are ignored.
type fields[Number any] struct {
	Error     any        `json:"error"`
	States    [][]Number `json:"states"`
	Value     *float64   `json:"value"`
	Potential []Number   `json:"potential"`
	Coupling  [][]Number `json:"coupling"`
}

var errNotFinite = errors.New("NaN, an infinity or null in place of a number")

func decode(line []byte) (f fields[float64], err error) {
	err = json.Unmarshal(line, &f)
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case f.Error != nil:
		return f, &Refusal{printable(fmt.Sprintf("%.2000v", f.Error))}
	case err != nil && regexp.MustCompile(`(?i)[\[,:]\s*"?[-+]?(nan?|inf|infinity)"?\s*[\],}]`).Match(line),
		err == nil && hasNull(line), mistyped != nil && strings.HasPrefix(mistyped.Value, "number "): // beyond float64
		return f, errNotFinite
	case mistyped != nil && mistyped.Field != "":
		return f, fmt.Errorf("a misplaced %s in %q", mistyped.Value, mistyped.Field)
	case err != nil:
		return f, errors.New("a line that is no JSON object (logs belong on standard error)")
	}
	return f, nil
}

// hasNull reports whether an array of a well-formed reply holds null, which
// JavaScript and R write for NaN and which would otherwise be read as 0.
func hasNull(line []byte) bool {
	var f fields[*float64]
	if !bytes.Contains(line, []byte("null")) || json.Unmarshal(line, &f) != nil {
		return false
	}
	return slices.ContainsFunc(slices.Concat(f.States, f.Coupling, [][]*float64{f.Potential}),
		func(row []*float64) bool { return slices.Contains(row, nil) })
}

func parseStates(line []byte, like [][]float64) ([][]float64, error) {
	f, err := decode(line)
	switch {
	case err != nil:
		return nil, err
	case f.States == nil:
		return nil, errors.New(`neither "states" nor "error"`)
	case len(f.States) != len(like):
		return nil, fmt.Errorf("%d states for %d chains", len(f.States), len(like))
	}
	for i, state := range f.States {
		if len(state) != len(like[i]) {
			return nil, fmt.Errorf("%d coordinates for a chain that has %d", len(state), len(like[i]))
		}
	}
	return f.States, nil
}

func parseDistance(line []byte) (DistanceReply, error) {
	f, err := decode(line)
	if err != nil {
		return DistanceReply{}, err
	}
	if f.Value == nil {
		return DistanceReply{}, errors.New(`neither a number in "value" nor "error"`)
	}
	return DistanceReply{*f.Value, f.Potential, f.Coupling}, nil
}
