package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/oracle"
)

const exactSize = 128

func exactRows() (rows []row) {
	for _, bits := range []uint{10, 200} {
		for _, kind := range kinds {
			rows = append(rows, row{
				name: fmt.Sprintf("exact: %s, 128 x 128, %d-bit denominators", upper(kind), bits),
				run:  func(b *bench) ([]result, error) { return exactRow(b, kind, bits) },
			})
		}
	}
	return rows
}

// rationalClouds returns two clouds in the square of side 4. The coordinates share one denominator
// of the given size, and the weights of each cloud another.
func rationalClouds(seed uint64, bits uint) (clouds [2]oracle.Cloud) {
	rng := rand.New(rand.NewPCG(seed, uint64(bits)))
	random := func(bits uint) *big.Int {
		z := new(big.Int)
		for bit := range bits {
			z.SetBit(z, int(bit), rng.UintN(2))
		}
		return z
	}
	denominator := func() *big.Int { return new(big.Int).SetBit(random(bits), int(bits-1), 1) }
	length := denominator()
	for side := range clouds {
		c, mass := &clouds[side], denominator()
		for range exactSize {
			c.Points = append(c.Points, []*big.Rat{new(big.Rat).SetFrac(random(bits+2), length), new(big.Rat).SetFrac(random(bits+2), length)})
			c.Weights = append(c.Weights, new(big.Rat).SetFrac(new(big.Int).Add(random(bits), big.NewInt(1)), mass))
		}
	}
	return clouds
}

// exactRow starts mixbound from the rational points, under the Manhattan metric. The peers start from
// the costs, already scaled to integers.
func exactRow(b *bench, kind distance.Kind, bits uint) ([]result, error) {
	c := rationalClouds(b.seed, bits)
	ours, err := library(longBudget, func() (*big.Rat, error) {
		e, err := oracle.Clouds(context.Background(), kind, distance.Manhattan, c[0], c[1])
		return e.Low, err
	})
	if err != nil {
		return nil, err
	}

	var costs []*big.Rat
	two := big.NewRat(2, 1)
	for _, x := range c[0].Points {
		for _, y := range c[1].Points {
			across, up := new(big.Rat).Sub(x[0], y[0]), new(big.Rat).Sub(x[1], y[1])
			cost := across.Add(across.Abs(across), up.Abs(up))
			if kind == distance.KR && cost.Cmp(two) > 0 {
				cost = two
			}
			costs = append(costs, cost)
		}
	}
	scaled, unit, costErr := exact.Integers(costs)
	masses, massErr := exact.Normalised(c[0].Weights, exactSize, c[1].Weights, exactSize, false)
	if err := errors.Join(costErr, massErr); err != nil {
		return nil, err
	}
	text := fmt.Appendln(nil, exactSize)
	for _, number := range slices.Concat(masses.Mu, masses.Nu, scaled) {
		text = fmt.Appendln(text, number)
	}
	if err := os.WriteFile(b.path("integers"), text, 0o600); err != nil {
		return nil, err
	}
	networkx, networkxErr := b.python("networkx", "", "exact", b.path("integers"))
	lemon, lemonErr := b.lemon("exact", b.path("integers"))
	qsopt, qsoptErr := b.qsopt(masses, costs)
	if err := errors.Join(networkxErr, lemonErr, qsoptErr); err != nil {
		return nil, err
	}
	for _, t := range []timing{networkx, lemon} {
		t.value.Quo(t.value, new(big.Rat).SetInt(new(big.Int).Mul(unit, masses.Unit)))
	}
	results := []result{{ours: ours, peers: []timing{networkx, qsopt}, target: 10}}
	if bits == 200 {
		lemon.who = "LEMON int1024"
		results = append(results, result{ours: ours, peers: []timing{lemon}, target: 2})
	}
	return results, agree(0, ours, networkx, lemon, qsopt)
}

var qsoptValue = regexp.MustCompile(`Value = (\S+)`)

// qsopt times the whole of QSopt_ex's process, reading included, by the faster of its primal and dual methods.
func (b *bench) qsopt(masses exact.Pair, costs []*big.Rat) (timing, error) {
	lp := bytes.NewBufferString("Minimize\n cost:")
	for k, cost := range costs {
		fmt.Fprintf(lp, " + %s x%d\n", cost.RatString(), k)
	}
	lp.WriteString("Subject To\n")
	for v, mass := range slices.Concat(masses.Mu, masses.Nu) {
		fmt.Fprintf(lp, " mass%d:", v)
		for k := range exactSize {
			if v < exactSize {
				fmt.Fprintf(lp, " + x%d\n", v*exactSize+k)
			} else {
				fmt.Fprintf(lp, " + x%d\n", k*exactSize+v-exactSize)
			}
		}
		fmt.Fprintf(lp, " = %s\n", new(big.Rat).SetFrac(mass, masses.Unit).RatString())
	}
	lp.WriteString("End\n")
	if err := os.WriteFile(b.path("problem.lp"), lp.Bytes(), 0o600); err != nil {
		return timing{}, err
	}
	methods, runs := [][]string{{"-d", "7"}, {"-p", "3"}, {"-p", "4"}}, 0
	return fastest(2*longBudget, func() (timing, error) {
		runs++
		cmd := command("esolver", append(methods[runs%len(methods)], "-L", "-O", b.path("problem.sol"), b.path("problem.lp"))...)
		cmd.Stderr = nil
		log, err := cmd.CombinedOutput()
		solution, readErr := os.ReadFile(b.path("problem.sol"))
		value := qsoptValue.FindSubmatch(solution)
		if err := errors.Join(err, readErr); err != nil {
			return timing{}, fmt.Errorf("QSopt_ex: %w", err)
		}
		if value == nil {
			return timing{}, fmt.Errorf("QSopt_ex gave no solution:\n%s", log)
		}
		return parseReply("QSopt_ex", fmt.Sprintf("%f %s", cpuTime(cmd).Seconds(), value[1]))
	})
}
