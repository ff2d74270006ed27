package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/table"
)

// readingFlags settle what the files of distance leave open.
type readingFlags struct {
	columns, weights, header, decimal []string
}

func (f *readingFlags) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.columns, "columns", nil, "the `COLUMNS` that hold coordinates, by name or by place from 1")
	flags.StringSliceVar(&f.weights, "weights", nil, "the `COLUMN` that holds weights, or last, or none; \"last,none\" gives one for each file")
	flags.StringSliceVar(&f.header, "header", nil, "`yes` or no: whether the first row holds names, where that is ambiguous; or one for each file")
	flags.StringSliceVar(&f.decimal, "decimal", nil, "the decimal `MARK`, point or comma, where that is ambiguous; or one for each file")
	completeOne(cmd, "header", "yes", "no", "auto")
	completeOne(cmd, "decimal", "point", "comma", "auto")
}

// parse returns the formats of A, B and the matrix, and the columns of A and B.
func (f *readingFlags) parse() (formats [3]table.Format, columns [2]table.Selection, err error) {
	if len(f.weights) > 2 || len(f.header) > 3 || len(f.decimal) > 3 {
		return formats, columns, fmt.Errorf("--weights, --header and --decimal take one value, or one for each file")
	}
	headers := map[string]table.Header{"": 0, "auto": 0, "yes": table.HasHeader, "no": table.NoHeader}
	marks := map[string]table.Mark{"": 0, "auto": 0, "point": table.Point, "comma": table.Comma}
	for i := range formats {
		var ok bool
		header := forFile(f.header, i)
		if i == 2 && len(f.header) == 1 {
			header = "" // a matrix shows its header by its shape
		}
		if formats[i].Header, ok = headers[strings.ToLower(header)]; !ok {
			return formats, columns, fmt.Errorf("--header takes yes, no or auto, not %q", header)
		}
		if formats[i].Decimal, ok = marks[strings.ToLower(forFile(f.decimal, i))]; !ok {
			return formats, columns, fmt.Errorf("--decimal takes point, comma or auto, not %q", forFile(f.decimal, i))
		}
	}
	for i := range columns {
		if weights := forFile(f.weights, i); weights != "auto" {
			columns[i].Weights = weights
		}
		if len(f.columns) > 0 {
			columns[i].Columns = f.columns
		}
	}
	return formats, columns, nil
}

// forFile returns the only value, or that of file i.
func forFile(values []string, i int) string {
	switch {
	case len(values) == 1:
		return values[0]
	case i < len(values):
		return values[i]
	}
	return ""
}
