// Makeproofs is the program behind "make proofs". It audits the Coq sources
// and, if the audit succeeds, writes the record to the file that it is given.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/mixbound/mixbound/internal/proof/audit"
	"github.com/mixbound/mixbound/proofs"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: makeproofs RECORD")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "proofs:", err)
		os.Exit(1)
	}
}

func run(path string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	record, err := audit.Run(ctx, proofs.Sources, os.Stderr)
	if err != nil {
		return err
	}
	if err := record.Write(path); err != nil {
		return err
	}
	fmt.Printf("%d statements proved with Coq %s; sources have SHA-256 %s\n", len(record.Statements), record.Coq, record.Hash)
	return nil
}
