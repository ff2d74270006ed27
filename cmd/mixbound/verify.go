package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/pipeline"
	"github.com/mixbound/mixbound/internal/table"
	"github.com/mixbound/mixbound/internal/witness"
)

func init() { commands = append(commands, verifyCommand) }

func verifyCommand() *cobra.Command {
	var directory directoryFlags
	cmd := &cobra.Command{
		Use:   "verify DIR | FILE",
		Short: "Check a results directory, or the certificate of a distance",
		Long: `Check a results directory, or the certificate of a distance.

For a directory that "reproduce" wrote, compare the checksums and derive the
claims again from the raw counts. For a file that "distance --certificate"
wrote, check in exact arithmetic, with no solver, that its coupling and its test
function prove its value. The exit status is 1 if anything is wrong.`,
		Example: `  mixbound verify results --rerun
  mixbound verify certificate.json`,
		Args: takes(1, "one results directory or certificate"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
				return directory.verify(cmd, args[0])
			}
			if pipeline.IsReport(args[0]) {
				return fmt.Errorf("%s is part of a run: verify its directory, %s", args[0], filepath.Dir(args[0]))
			}
			name, data, err := table.ReadFile(args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			if directory.rerun || cmd.Flags().Changed("sample") {
				return fmt.Errorf("--rerun and --sample are for a results directory, and %s is a file", name)
			}
			return verifyCertificate(cmd, name, data)
		},
	}
	directory.bind(cmd)
	return cmd
}

func verifyCertificate(cmd *cobra.Command, name string, data []byte) error {
	claim, problems, err := witness.Verify(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	result := struct {
		OK       bool     `json:"ok"`
		Problems []string `json:"problems"`
		witness.Statement
	}{OK: len(problems) == 0, Problems: append([]string{}, problems...)}
	if result.OK {
		result.Statement = claim
	}
	err = emit(cmd, result, func(w *strings.Builder) {
		if !result.OK {
			fmt.Fprintf(w, "FAILED: in %s,\n  %s\n", name, strings.Join(problems, "\n  "))
			return
		}
		writeStatement(w, claim)
		fmt.Fprintf(w, "OK: %s is verified.\n", name)
	})
	if err == nil && !result.OK {
		return errFailed
	}
	return err
}
