// Command library times each exported entry point on a tiny, a usual and a ten times larger input,
// and prints a Markdown table. Every cell is a process of its own, on one thread, which gives the
// least CPU time of a call and the peak memory, the input's included.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/mixbound/mixbound/internal/bench/usage"
)

// An entry is one row of the table.
type entry struct {
	name  string // of the functions, and after a colon what the sizes count
	sizes [3]int
	// prepare builds an input, and returns the call to time.
	prepare func(size int) (call func())
}

var entries = slices.Concat(distanceEntries, chainEntries, simulationEntries, checkEntries)

func main() {
	log.SetFlags(0)
	pattern := flag.String("rows", "", "run only the rows whose names match this regular expression")
	size := flag.Int("size", 0, "time the first such row at this size, in this process")
	flag.Parse()
	chosen := must(regexp.Compile(*pattern))
	entries = slices.DeleteFunc(entries, func(e entry) bool { return !chosen.MatchString(e.name) })
	if len(entries) == 0 {
		log.Fatalf("no row matches %q", *pattern)
	}
	if *size > 0 {
		fmt.Print(rounded(fastest(entries[0].prepare(*size))))
		return
	}
	fmt.Println("| Entry point | Sizes | Tiny | Usual | Ten times |\n|---|---|--:|--:|--:|")
	for _, e := range entries {
		fmt.Printf("| %s | %d, %d, %d |", e.name, e.sizes[0], e.sizes[1], e.sizes[2])
		for _, size := range e.sizes {
			cell := exec.Command(must(os.Executable()), "-rows", "^"+regexp.QuoteMeta(e.name)+"$", "-size", strconv.Itoa(size))
			cell.Env, cell.Stderr = append(os.Environ(), "GOMAXPROCS=1"), os.Stderr
			took := must(cell.Output())
			fmt.Printf(" %s, %d MB |", took, usage.PeakMegabytes(cell.ProcessState))
		}
		fmt.Println()
	}
}

// fastest returns the least time for a call, over batches that double until a fifth of a second is spent.
func fastest(call func()) time.Duration {
	best := time.Hour
	for calls, spent := 1, time.Duration(0); spent < 200*time.Millisecond; calls *= 2 {
		start := usage.Clock()
		for range calls {
			call()
		}
		took := usage.Clock() - start
		if spent += took; took > time.Millisecond { // the clock is too coarse for less
			best = min(best, took/time.Duration(calls))
		}
	}
	return best
}

// rounded gives a time to two digits.
func rounded(d time.Duration) string {
	x, units := float64(d.Nanoseconds()), []string{"ns", "µs", "ms", "s"}
	for x >= 995 && len(units) > 1 {
		x, units = x/1000, units[1:]
	}
	return fmt.Sprintf("%v %s", must(strconv.ParseFloat(fmt.Sprintf("%.2g", x), 64)), units[0])
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](x T, err error) T {
	check(err)
	return x
}
