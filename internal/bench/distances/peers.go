package main

import (
	"bufio"
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/mixbound/mixbound/internal/bench/usage"
)

var (
	//go:embed peers/serve.py
	pythonSource string
	//go:embed peers/lemon.cpp
	lemonSource string
)

// A bench holds the settings of a run, and the peers that have been started.
type bench struct {
	seed   uint64
	binary string
	dir    string

	compiled bool
	pythons  map[string]*python // by the CPU features that NumPy may not use
}

type python struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) close() {
	for _, p := range b.pythons {
		if err := cmp.Or(p.in.Close(), p.cmd.Wait()); err != nil {
			log.Print(err)
		}
	}
	if err := os.RemoveAll(b.dir); err != nil {
		log.Print(err)
	}
}

// command returns a command that runs on one thread.
func command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1")
	cmd.Stderr = os.Stderr
	return cmd
}

func cpuTime(cmd *exec.Cmd) time.Duration {
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// parseReply reads "seconds value".
func parseReply(who, reply string) (timing, error) {
	var seconds float64
	t := timing{who: who, value: new(big.Rat)}
	if _, err := fmt.Sscan(reply, &seconds, t.value); err != nil {
		return t, fmt.Errorf("%s replied %q: %w", who, reply, err)
	}
	t.time = time.Duration(seconds * float64(time.Second))
	return t, nil
}

// python sends a request to peers/serve.py, with some of NumPy's CPU features turned off.
func (b *bench) python(who, without string, request ...string) (timing, error) {
	p := b.pythons[without]
	if p == nil {
		p = &python{cmd: command(cmp.Or(os.Getenv("PYTHON"), "python3"), "-c", pythonSource)}
		p.cmd.Env = append(p.cmd.Env, "NPY_DISABLE_CPU_FEATURES="+without)
		in, inErr := p.cmd.StdinPipe()
		out, outErr := p.cmd.StdoutPipe()
		if err := cmp.Or(inErr, outErr, p.cmd.Start()); err != nil {
			return timing{}, err
		}
		if p.in, p.out = in, bufio.NewReader(out); b.pythons == nil {
			b.pythons = map[string]*python{}
		}
		b.pythons[without] = p
	}
	fmt.Fprintln(p.in, strings.Join(request, "\t"))
	reply, err := p.out.ReadString('\n')
	if err != nil {
		return timing{}, fmt.Errorf("%s did not reply: %w", who, err)
	}
	return parseReply(who, reply)
}

// lemon runs peers/lemon.cpp, which it compiles the first time.
func (b *bench) lemon(request ...string) (timing, error) {
	if !b.compiled {
		compile := command(cmp.Or(os.Getenv("CXX"), "c++"), "-std=c++17", "-O3", "-march=native", "-fno-math-errno",
			"-DNDEBUG", "-w", "-x", "c++", "-", "-o", b.path("lemon"))
		compile.Stdin = strings.NewReader(lemonSource)
		if err := compile.Run(); err != nil {
			return timing{}, fmt.Errorf("compiling the LEMON peer: %w", err)
		}
		b.compiled = true
	}
	reply, err := command(b.path("lemon"), request...).Output()
	if err != nil {
		return timing{}, fmt.Errorf("LEMON: %w", err)
	}
	return parseReply("LEMON", string(reply))
}

// commandLine times the whole of "mixbound distance" on two CSV files, and returns its peak memory in MB.
func (b *bench) commandLine(kind string, p pair) (t timing, megabytes int64, err error) {
	args := []string{"distance", "--json", "--kind", kind}
	for side, c := range p.clouds() {
		var text bytes.Buffer
		for k := range c.Points[0] {
			fmt.Fprintf(&text, "x%d,", k+1)
		}
		text.WriteString("weight\n")
		for i, point := range c.Points {
			for _, x := range point {
				fmt.Fprintf(&text, "%v,", x)
			}
			fmt.Fprintln(&text, c.Weights[i])
		}
		args = append(args, b.path(strconv.Itoa(side)+".csv"))
		if err := os.WriteFile(args[len(args)-1], text.Bytes(), 0o600); err != nil {
			return t, 0, err
		}
	}
	t, err = fastest(cloudBudget, func() (timing, error) {
		cmd := command(b.binary, args...)
		out, err := cmd.Output()
		if err != nil {
			return timing{}, fmt.Errorf("%s: %w", b.binary, err)
		}
		megabytes = usage.PeakMegabytes(cmd.ProcessState)
		var reply struct{ Value float64 }
		err = json.Unmarshal(out, &reply)
		return timing{"command", cpuTime(cmd), new(big.Rat).SetFloat64(reply.Value)}, err
	})
	return t, megabytes, err
}
