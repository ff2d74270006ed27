package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mixbound/mixbound/numeric/distance"
)

const (
	cloudBudget = 150 * time.Millisecond
	longBudget  = 600 * time.Millisecond
	// peerTolerance allows for the peers, which normalise the weights in floating point.
	peerTolerance = 1e-6
)

var kinds = []distance.Kind{distance.KR, distance.W1}

func upper(kind distance.Kind) string { return strings.ToUpper(string(kind)) }

func floatCall(call func() (float64, error)) func() (*big.Rat, error) {
	return func() (*big.Rat, error) {
		value, err := call()
		return new(big.Rat).SetFloat64(value), err
	}
}

func lineRows() []row {
	return []row{
		{name: "memory: W1, normal, d=2, n=20000", run: memory},
		{name: "line: KR, n=3000", run: shortLine},
		{name: "line: KR, n=1000000", run: func(b *bench) ([]result, error) { return longLine(b, distance.KR) }},
		{name: "line: W1, n=1000000", run: func(b *bench) ([]result, error) { return longLine(b, distance.W1) }},
	}
}

// memory runs first, while this process is small.
func memory(b *bench) ([]result, error) {
	if b.binary == "" {
		return nil, nil
	}
	t, megabytes, err := b.commandLine("w1", normal.draw(b.seed, 20000, 2))
	return []result{{ours: t, note: fmt.Sprintf("at most %d MB; the target is 500", megabytes)}}, err
}

func shortLine(b *bench) ([]result, error) {
	if b.binary == "" {
		return nil, nil
	}
	p := normal.draw(b.seed, 3000, 1)
	request, err := b.cloudRequest(distance.KR, p)
	if err != nil {
		return nil, err
	}
	ours, _, oursErr := b.commandLine("kr", p)
	pot, err := b.python("POT emd2", "", request...)
	if err := errors.Join(oursErr, err); err != nil {
		return nil, err
	}
	return []result{{ours: ours, peers: []timing{pot}, target: 50}}, agree(peerTolerance, ours, pot)
}

func longLine(b *bench, kind distance.Kind) ([]result, error) {
	const n = 1_000_000
	p := normal.draw(b.seed, n, 1)
	if err := p.write(b.path("pair")); err != nil {
		return nil, err
	}
	w1, err := library(longBudget, floatCall(func() (float64, error) { return distance.LineW1(p.x, p.a, p.y, p.b) }))
	if err != nil {
		return nil, err
	}
	r := result{ours: w1, target: 2}
	for _, peer := range [][2]string{{"POT emd2_1d", ""}, {"without AVX-512", "X86_V4 AVX512_ICL AVX512_SPR"}} {
		pot, err := b.python(peer[0], peer[1], "line", b.path("pair"), strconv.Itoa(n))
		if err != nil {
			return nil, err
		}
		r.peers = append(r.peers, pot)
	}
	if kind == distance.KR {
		r.target, r.note = 1, "the peer computes W1"
		r.ours, err = library(longBudget, floatCall(func() (float64, error) { return distance.LineKR(p.x, p.a, p.y, p.b) }))
	}
	return []result{r}, errors.Join(err, agree(peerTolerance, append([]timing{w1}, r.peers...)...))
}

// cloudRows crosses the sizes, dimensions, families and kinds. By default the smallest size runs in
// 2 and 10 dimensions, and each larger one takes the dimensions in turn.
func cloudRows() (rows []row) {
	dims := []int{2, 3, 5, 10}
	for size, n := range []int{256, 1800, 4096} {
		for d, dim := range dims {
			for f, family := range families {
				for k, kind := range kinds {
					usual := d == (f+size+2*k)%len(dims)
					if size == 0 {
						usual = dim == 2 || dim == 10
					}
					rows = append(rows, row{
						name:  fmt.Sprintf("cloud: %s, %s, d=%d, n=%d", upper(kind), family.name, dim, n),
						extra: !usual,
						run:   func(b *bench) ([]result, error) { return cloud(b, kind, family.draw(b.seed, n, dim)) },
					})
				}
			}
		}
	}
	return rows
}

func (b *bench) cloudRequest(kind distance.Kind, p pair) ([]string, error) {
	same := strconv.FormatBool(slices.Equal(p.x, p.y))
	return []string{"cloud", b.path("pair"), string(kind), strconv.Itoa(len(p.a)), strconv.Itoa(p.dim), same}, p.write(b.path("pair"))
}

func cloud(b *bench, kind distance.Kind, p pair) ([]result, error) {
	request, err := b.cloudRequest(kind, p)
	if err != nil {
		return nil, err
	}
	c := p.clouds()
	ours, oursErr := library(cloudBudget, floatCall(func() (float64, error) {
		return distance.Between(context.Background(), kind, distance.Euclidean, c[0], c[1])
	}))
	pot, potErr := b.python("POT", "", request...)
	lemon, lemonErr := b.lemon(request...)
	if err := errors.Join(oursErr, potErr, lemonErr); err != nil {
		return nil, err
	}
	results := []result{{ours: ours, peers: []timing{pot, lemon}, target: 2}}
	if len(p.a) >= 1800 && b.binary != "" {
		whole, _, err := b.commandLine(string(kind), p)
		if err != nil {
			return nil, err
		}
		if err := agree(1e-9, ours, whole); err != nil {
			return nil, err
		}
		results = append(results, result{ours: whole, peers: results[0].peers, target: 2})
	}
	return results, agree(peerTolerance, ours, pot, lemon)
}
