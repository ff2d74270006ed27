package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/comparison"
	"github.com/mixbound/mixbound/internal/table"
	"github.com/mixbound/mixbound/internal/witness"
	"github.com/mixbound/mixbound/numeric/distance"
)

func init() { commands = append(commands, distanceCommand) }

var metrics = []distance.Metric{distance.Euclidean, distance.Manhattan, distance.Chebyshev, distance.Hamming}

type distanceFlags struct {
	kind, metric, matrix, certificate string
	exact                             bool
	reading                           readingFlags
}

func distanceCommand() *cobra.Command {
	var f distanceFlags
	cmd := &cobra.Command{
		Use:   "distance A B",
		Short: "Find the KR, W1 or TV distance between two distributions",
		Long: `Find the distance between the distributions in files A and B ("-" is standard input).

A file is a table with one point a row, or a .npy array. A column named weight,
mass, count, prob or probability holds weights, which are divided by their sum.
Without one, the rows are equally weighted samples. With --matrix, a file holds
a weight for each point of the matrix.

Each distance is the supremum of A(f) - B(f) over some test functions f:

  kr   |f| <= 1 and f is 1-Lipschitz (Kantorovich-Rubinstein)
  w1   f is 1-Lipschitz (Wasserstein)
  tv   |f| <= 1, as in the paper: twice the usual total variation

The value is good to a relative 1e-9, for the numbers as they are typed.`,
		Example: `  mixbound distance a.csv b.csv
  mixbound distance --kind w1 --columns mu,tau chain1.csv chain2.csv
  mixbound distance --exact --matrix metric.csv --certificate proof.json a.csv b.csv`,
		Args: takes(2, "two files"),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.kind, "kind", "kr", "the distance: kr, w1 or tv")
	flags.StringVar(&f.metric, "metric", "euclidean", "the metric: euclidean, manhattan, chebyshev or hamming")
	flags.StringVar(&f.matrix, "matrix", "", "take the distances between points from `FILE`")
	flags.BoolVar(&f.exact, "exact", false, "give a rational, or certified bounds where distances are irrational")
	flags.StringVar(&f.certificate, "certificate", "", "write the coupling and the test function to `FILE`, for \"mixbound verify\"")
	f.reading.bind(cmd)
	completeOne(cmd, "kind", distance.KR, distance.W1, distance.TV)
	completeOne(cmd, "metric", metrics...)
	return cmd
}

func (f *distanceFlags) run(cmd *cobra.Command, args []string) error {
	delayFirstCollection()
	if cmd.Flags().Changed("certificate") {
		if err := checkCertificatePath(f.certificate, append(args, f.matrix)); err != nil {
			return err
		}
	}
	c, err := f.read(cmd, args)
	if err != nil {
		return err
	}
	result := distanceResult{Definition: definitions[c.Kind]}
	if result.Statement, err = f.solve(cmd, c); err != nil {
		return err
	}
	if result.Enclosure != nil {
		result.Note = "some Euclidean distances are irrational, so there is a certified enclosure and no exact value"
	}
	for _, side := range c.Sides {
		result.Inputs = append(result.Inputs, distanceSide{side.File, side.Len(), side.Dimension, side.Columns, side.WeightColumn, side.Ignored})
	}
	return emit(cmd, result, func(w *strings.Builder) {
		writeStatement(w, result.Statement)
		if result.Note != "" {
			fmt.Fprintf(w, "note        %s\n", result.Note)
		}
		for i, side := range result.Inputs {
			fmt.Fprintf(w, "%-11c %s\n", 'A'+i, side)
		}
		if f.certificate != "" {
			fmt.Fprintf(w, "certificate %s\n", f.certificate)
		}
	})
}

// delayFirstCollection lets the heap grow to 16 MB, not 4, before it is first collected.
// Files of a few thousand points then need no collection, which would take a fifth of their time.
func delayFirstCollection() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func (f *distanceFlags) read(cmd *cobra.Command, args []string) (*comparison.Comparison, error) {
	kind, metric := distance.Kind(strings.ToLower(f.kind)), distance.Metric(strings.ToLower(f.metric))
	withMatrix := cmd.Flags().Changed("matrix")
	switch {
	case definitions[kind] == "":
		return nil, fmt.Errorf("unknown --kind %q: use kr, w1 or tv", f.kind)
	case !slices.Contains(metrics, metric):
		return nil, fmt.Errorf("unknown --metric %q: use euclidean, manhattan, chebyshev or hamming", f.metric)
	case withMatrix && cmd.Flags().Changed("metric"):
		return nil, errors.New("give --metric or --matrix, not both")
	case args[0] == "-" && args[1] == "-" || f.matrix == "-" && (args[0] == "-" || args[1] == "-"):
		return nil, errors.New("only one file can be standard input")
	}
	formats, columns, err := f.reading.parse()
	if err != nil {
		return nil, err
	}
	files := comparison.Files{Columns: columns, Exactly: f.exact}
	for i, path := range args {
		if files.Tables[i], err = table.Load(path, cmd.InOrStdin(), formats[i]); err != nil {
			return nil, err
		}
	}
	if !withMatrix {
		return comparison.Clouds(kind, metric, files)
	}
	matrix, err := table.Load(f.matrix, cmd.InOrStdin(), formats[2])
	if err != nil {
		return nil, err
	}
	return comparison.Histograms(kind, matrix, files)
}

func (f *distanceFlags) solve(cmd *cobra.Command, c *comparison.Comparison) (s witness.Statement, err error) {
	if !f.exact && f.certificate == "" {
		value, err := c.Float(cmd.Context())
		if err != nil {
			return s, err
		}
		return witness.Statement{Kind: c.Kind, Metric: c.Metric, Value: witness.Decimal(value)}, nil
	}
	prove := c.Certified
	if f.exact {
		prove = c.Exact
	}
	proof, err := prove(cmd.Context())
	if err != nil {
		return s, err
	}
	if s = proof.Statement(); !f.exact {
		s.Exact, s.Enclosure = nil, nil
	}
	if f.certificate == "" {
		return s, nil
	}
	data, err := proof.Marshal()
	if err != nil {
		return s, err
	}
	return s, os.WriteFile(f.certificate, data, 0o666)
}

// checkCertificatePath lets a certificate replace only an empty file or another certificate.
func checkCertificatePath(path string, inputs []string) error {
	if path == "" || path == "-" {
		return errors.New("--certificate needs the name of a file")
	}
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil //nolint:nilerr // there is nothing to lose, and writing will report any fault
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("--certificate %s would overwrite the input %s", path, input)
		}
	}
	_, old, err := table.ReadFile(path, nil)
	if err == nil && len(old) > 0 && !bytes.Contains(old, []byte(`"`+witness.Format+`"`)) {
		return fmt.Errorf("--certificate %s would overwrite a file that is not a certificate", path)
	}
	return err
}
