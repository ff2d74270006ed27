// Command distances times mixbound's distances beside POT, LEMON, networkx and QSopt_ex, on one
// thread, checks that the values agree, and prints a Markdown table.
//
// Run it from the root of the repository, after "make build". It needs $PYTHON (default python3) with
// POT, SciPy and networkx, a C++ compiler with LEMON and Boost, and QSopt_ex's esolver.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"math/big"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/mixbound/mixbound/internal/bench/usage"
)

// A timing is the least CPU time that one program took on a job, and its answer.
type timing struct {
	who   string
	time  time.Duration
	value *big.Rat
}

// A result is one line of the table.
type result struct {
	ours   timing
	peers  []timing
	target float64 // for the best peer's time over ours; 0 if there is none
	note   string
}

// A row is a job. It may give several results, such as the library's and the command line's.
type row struct {
	name  string
	extra bool // left out unless asked for
	run   func(b *bench) ([]result, error)
}

func main() {
	log.SetFlags(0)
	pattern := flag.String("rows", "", "run only the rows whose names match this regular expression")
	all := flag.Bool("all", false, "include every combination of family, dimension and size (about 15 minutes)")
	list := flag.Bool("list", false, "print the names of the rows, and run nothing")
	seed := flag.Uint64("seed", 1, "seed for the inputs")
	binary := flag.String("mixbound", "bin/mixbound", "the command to time; empty to time only the library")
	flag.Parse()
	chosen, err := regexp.Compile(*pattern)
	if err != nil {
		log.Fatal(err)
	}
	rows := slices.DeleteFunc(slices.Concat(lineRows(), cloudRows(), exactRows()), func(r row) bool {
		return (r.extra && !*all) || !chosen.MatchString(r.name)
	})
	if *list {
		for _, r := range rows {
			fmt.Println(r.name)
		}
		return
	}
	runtime.GOMAXPROCS(1)
	if err := run(rows, &bench{seed: *seed, binary: *binary}); err != nil {
		log.Fatal(err)
	}
}

func run(rows []row, b *bench) (err error) {
	if b.dir, err = os.MkdirTemp("", "mixbound-bench"); err != nil {
		return err
	}
	defer b.close()
	fmt.Println("| Job | Through | mixbound, ms | Peers, ms | Ratio | Target | Note |\n|---|---|--:|---|--:|--:|---|")
	for _, r := range rows {
		results, err := r.run(b)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		for _, result := range results {
			fmt.Printf("| %s | %s |\n", r.name, strings.Join(result.cells(), " | "))
		}
	}
	return nil
}

func (r result) cells() []string {
	var peers []string
	for _, p := range r.peers {
		peers = append(peers, p.who+" "+milliseconds(p.time))
	}
	ratio, target := "", ""
	if len(r.peers) > 0 {
		best := slices.MinFunc(r.peers, func(p, q timing) int { return cmp.Compare(p.time, q.time) })
		times := float64(best.time) / float64(r.ours.time)
		if ratio = fmt.Sprintf("%.1f", times); times < r.target {
			r.note = strings.TrimSuffix("below target; "+r.note, "; ")
		}
	}
	if r.target > 0 {
		target = fmt.Sprint(r.target)
	}
	return []string{r.ours.who, milliseconds(r.ours.time), strings.Join(peers, ", "), ratio, target, r.note}
}

func milliseconds(d time.Duration) string {
	if d >= 100*time.Millisecond {
		return fmt.Sprint(d.Milliseconds())
	}
	return fmt.Sprintf("%.3g", d.Seconds()*1000)
}

// agree returns an error unless every value is within a relative tolerance of the first.
func agree(tolerance float64, timings ...timing) error {
	first := timings[0]
	allowed := new(big.Rat).SetFloat64(tolerance)
	allowed.Mul(allowed, first.value)
	for _, t := range timings[1:] {
		if gap := new(big.Rat).Sub(t.value, first.value); gap.Abs(gap).Cmp(allowed) > 0 {
			return fmt.Errorf("%s gives %s, but %s gives %s", first.who, first.value.FloatString(20), t.who, t.value.FloatString(20))
		}
	}
	return nil
}

// fastest repeats a job as the peers do, up to 30 times or until the budget is spent, and keeps its least time.
func fastest(budget time.Duration, job func() (timing, error)) (best timing, err error) {
	for runs, spent := 0, time.Duration(0); runs < 30 && spent < budget; runs++ {
		t, err := job()
		if err != nil {
			return t, err
		}
		if spent += t.time; runs == 0 || t.time < best.time {
			best = t
		}
	}
	return best, nil
}

// library times a call of the library.
func library(budget time.Duration, call func() (*big.Rat, error)) (timing, error) {
	runtime.GC() // of what earlier rows left behind
	return fastest(budget, func() (timing, error) {
		start := usage.Clock()
		value, err := call()
		return timing{"library", usage.Clock() - start, value}, err
	})
}
