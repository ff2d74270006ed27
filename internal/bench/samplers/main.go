// Command samplers times "mixbound measure --direct" beside a Numba loop, and
// prints a Markdown table. Run it from the repository's root, after "make build".
// $PYTHON (default python3) must have NumPy and Numba.
//
// mixbound is charged its whole process's CPU time, the estimator and the
// prediction included. The peer is charged for its steps alone. Each side's
// figure is the least of several runs.
package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"
)

//go:embed peer.py
var peerScript string

// A measurement is repeated at most this often, and only until it has used this much CPU time.
const (
	repeats = 5
	budget  = 3 * time.Second
)

func main() {
	log.SetFlags(0)
	binary := flag.String("mixbound", "bin/mixbound", "the program to time")
	dims := flag.String("dim", "10,100,1000", "the dimensions, separated by commas")
	flag.Parse()

	fmt.Println("| Sampler | Target | d | mixbound, ns per update | Numba, ns per update | Ratio |")
	fmt.Println("|---|---|--:|--:|--:|--:|")
	for _, target := range []string{"normal", "logistic"} {
		for _, sampler := range []string{"rwm", "mala"} {
			if err := compare(*binary, sampler, target, strings.Split(*dims, ",")); err != nil {
				log.Fatalf("%s on %s: %v", sampler, target, err)
			}
		}
	}
}

// compare prints a row for each dimension.
func compare(binary, sampler, target string, dims []string) error {
	var peer []float64
	python := cmp.Or(os.Getenv("PYTHON"), "python3")
	if _, err := run(&peer, python, append([]string{"-c", peerScript, sampler, target}, dims...)...); err != nil {
		return err
	}
	for i, dim := range dims {
		ours, err := secondsPerUpdate(binary, sampler, target, dim)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %s | %.2f | %.2f | %.1f |\n", strings.ToUpper(sampler), target, dim, ours*1e9, peer[i]*1e9, peer[i]/ours)
	}
	return nil
}

func secondsPerUpdate(binary, sampler, target, dim string) (float64, error) {
	least := math.Inf(1)
	for n, spent := 0, time.Duration(0); n < repeats && spent < budget; n++ {
		var result struct{ Runs []struct{ Updates float64 } }
		cpu, err := run(&result, binary, "measure", "--sampler", sampler, "--target", target, "--dim", dim,
			"--direct", "--workers", "1", "--json")
		if err != nil {
			return 0, err
		}
		updates := 0.0
		for _, r := range result.Runs {
			updates += r.Updates
		}
		least, spent = min(least, cpu.Seconds()/updates), spent+cpu
	}
	return least, nil
}

// run decodes a program's JSON output into result, and returns its CPU time.
func run(result any, program string, args ...string) (time.Duration, error) {
	cmd := exec.Command(program, args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", program, err, stderr.String())
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), json.Unmarshal(out, result)
}
