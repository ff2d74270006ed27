package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/checks/guard"
	"github.com/mixbound/mixbound/fixtures/vectors"
)

func init() { commands = append(commands, vectorsCommand) }

func vectorsCommand() *cobra.Command {
	var out string
	var schema bool
	cmd := &cobra.Command{
		Use:   "vectors",
		Short: "Write test vectors for distances and samplers, with their JSON Schema",
		Long: `Write test vectors for projects that do not run mixbound: inputs, exact answers,
and the fault that each is aimed at. With no flag, list them.`,
		Example: `  mixbound vectors --out testdata
  mixbound vectors --json > vectors.json`,
		Args: onlyFlags,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if out != "" {
				return writeVectors(cmd, out)
			}
			if schema {
				text, err := vectors.Files.ReadFile(vectors.Schema)
				return errors.Join(err, emit(cmd, json.RawMessage(text), func(w *strings.Builder) { w.Write(text) }))
			}
			return listVectors(cmd)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write "+vectors.Data+" and "+vectors.Schema+" to this `directory`")
	cmd.Flags().BoolVar(&schema, "schema", false, "print the JSON Schema")
	cmd.MarkFlagsMutuallyExclusive("out", "schema")
	return cmd
}

func writeVectors(cmd *cobra.Command, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var paths []string
	for _, name := range []string{vectors.Data, vectors.Schema} {
		text, err := vectors.Files.ReadFile(name)
		if err != nil {
			return err
		}
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, text, 0o666); err != nil {
			return err
		}
		paths = append(paths, path)
	}
	return emit(cmd, map[string][]string{"files": paths}, func(w *strings.Builder) { fmt.Fprintln(w, "wrote", strings.Join(paths, " and ")) })
}

func listVectors(cmd *cobra.Command) error {
	text, err := vectors.Files.ReadFile(vectors.Data)
	if err != nil {
		return err
	}
	var all guard.Vectors
	if err := json.Unmarshal(text, &all); err != nil {
		return err
	}
	return emit(cmd, all, func(w *strings.Builder) {
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "vector\tanswer\taimed at")
		for _, v := range all.Distances {
			answer := "an error"
			if v.Answer != nil {
				answer = fmt.Sprintf("%.6g", v.Answer.Value)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\n", v.ID, answer, v.Fault)
		}
		for _, v := range all.Kernels {
			answer := "reject"
			if v.LogRatio != nil {
				answer = fmt.Sprintf("%.6g", *v.LogRatio)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\n", v.ID, answer, v.Fault)
		}
		_ = table.Flush() // a builder cannot fail
		fmt.Fprintln(w, "\nFor the inputs and exact answers, add --json or --out DIRECTORY.")
	})
}
