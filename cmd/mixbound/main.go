// Mixbound verifies and reproduces Roberts and Rosenthal's "Complexity Bounds
// for MCMC via Diffusion Limits". Run "mixbound --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/pipeline"
)

// The exit statuses other than 0.
const (
	exitFailed      = 1 // a claim, check or verification failed
	exitUsage       = 2 // bad usage or input
	exitInterrupted = 130
)

// errFailed is returned by a command that has printed a failed claim, check or
// verification. Any other error is bad usage or input, and is printed as one line.
var errFailed = errors.New("a check failed")

// commands holds the subcommands. Each adds itself from its own file.
var commands []func() *cobra.Command

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	err := rootCommand().ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "mixbound: interrupted")
		return exitInterrupted
	case errors.Is(err, errFailed):
		return exitFailed
	default:
		fmt.Fprintln(os.Stderr, "mixbound:", err)
		return exitUsage
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:                "mixbound",
		Short:              `Verify and reproduce "Complexity Bounds for MCMC via Diffusion Limits"`,
		Example:            "  mixbound reproduce --profile quick --out results-quick",
		Version:            pipeline.Version,
		SilenceErrors:      true,
		SilenceUsage:       true,
		DisableSuggestions: true,
	}
	root.PersistentFlags().Bool("json", false, "print one JSON object instead of a table")
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}
