package table

import (
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// fixtures returns the files that the scripts in testdata wrote, by name.
func fixtures(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*-*")
	if len(paths) == 0 {
		t.Fatal("there are no fixtures")
	}
	files := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	return files
}

func TestFilesFromNumPyPandasAndR(t *testing.T) {
	want := map[string]string{
		"weighted": "1/2 -1 2 1/4 -3 8 | 1 2 5",
		"points":   "1/2 -1 2 1/4 -3 8 |",
		"samples":  "3 -1 3 |",
		"matrix":   "0 3/2 2, 3/2 0 1, 2 1 0",

		"refused-complex.npy":         "f: the array must hold plain floats",
		"refused-pickle.npy":          "f: the array must hold plain floats",
		"refused-axes.npy":            "f: the array has 3 axes",
		"refused-nan.npy":             `f: row 1: "NaN"`,
		"refused-weights.npy":         "f: the last column is ambiguous",
		"refused-pandas-nan.csv":      "f: line 3: column 1 is empty",
		"refused-pandas-no-index.csv": `f: line 1: "0" may be a point or the header`,
		"refused-r-na.csv":            `f: line 3: "NA" in column "x"`,
	}
	for name, data := range fixtures(t) {
		got := read(string(data), Format{}, Selection{})
		group, _, _ := strings.Cut(name, "-")
		if group == "matrix" {
			e := matrix(t, string(data)).Entries
			got = join(e[0]) + ", " + join(e[1]) + ", " + join(e[2])
		}
		if got != want[group] && (want[name] == "" || !strings.HasPrefix(got, want[name])) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, data := range fixtures(f) {
		f.Add(data, byte(0))
	}
	f.Add([]byte("Title\n# x\nx;weight\n1.234,5;1/2\n"), byte(5))
	f.Fuzz(func(t *testing.T, data []byte, flags byte) {
		format := Format{Header(flags % 3), []Mark{0, Point, Comma}[flags/3%3]}
		s := Selection{Weights: []string{"", "last", "none", "1"}[flags/9%4]}
		table, err := Parse("f", data, format)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f: ") || strings.Contains(err.Error(), "\n") {
				t.Fatalf("the message is %q", err)
			}
			return
		}
		if d, err := table.Distribution(s); err == nil {
			if d.Len() != table.Rows() || d.Len() == 0 || d.Weights != nil && len(Rats(d.Weights)) != d.Len() {
				t.Fatalf("%d points and %d weights from %d rows", d.Len(), len(d.Weights), table.Rows())
			}
			Rats(d.Coordinates)
		}
		if m, err := table.Matrix(); err == nil {
			m.Rats()
		}
		if d, points, err := table.On(matrix(t, ",a,b\na,0,1\nb,1,0\n"), s); err == nil && len(points) != len(d.Weights) {
			t.Fatalf("%d points for %d weights", len(points), len(d.Weights))
		}
	})
}

func FuzzNumber(f *testing.F) {
	for _, text := range []string{"-1.5e-3", "010/3", "25%", "1,234.5", "1e-400", "9007199254740993", "0/5", "-0.625", "1.2500e+01", "9.999999999999999999e-9"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := numberStyle{}.parse(text)
		if err != nil {
			return
		}
		if want, ok := new(big.Rat).SetString(n.text); ok && !strings.Contains(n.text, "/") && want.String() != n.Rat().String() {
			t.Fatalf("%q is %v, not %v", text, want, n.Rat())
		}
		nearest, same := n.Rat().Float64()
		if nearest != n.Float() || n.IsFloat() && !same || n.Sign() != n.Rat().Sign() {
			t.Fatalf("%q is %v exactly, but %v rounded", text, n.Rat(), n.Float())
		}
	})
}

func BenchmarkMillionRows(b *testing.B) {
	data := []byte("x,weight\n")
	for i := range 1_000_000 {
		data = append(strconv.AppendFloat(data, math.Sin(float64(i)), 'g', -1, 64), ',')
		data = append(strconv.AppendFloat(data, math.Sqrt(float64(i)), 'g', -1, 64), '\n')
	}
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		table, err := Parse("f", data, Format{})
		if err == nil {
			_, err = table.Distribution(Selection{})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
