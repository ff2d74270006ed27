package table

import (
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func join(numbers []Number) string {
	var texts []string
	for _, r := range Rats(numbers) {
		texts = append(texts, r.RatString())
	}
	return strings.Join(texts, " ")
}

// read shows a distribution as "coordinates | weights", or its error.
func read(text string, f Format, s Selection) string {
	t, err := Parse("f", []byte(text), f)
	if err != nil {
		return err.Error()
	}
	d, err := t.Distribution(s)
	if err != nil {
		return err.Error()
	}
	return strings.TrimSpace(join(d.Coordinates) + " | " + join(d.Weights))
}

func TestFormsOfOneTable(t *testing.T) {
	const want = "1/2 -3 | 1/4 3/4"
	for name, text := range map[string]string{
		"comma":               "x,weight\n0.5,0.25\n-3,0.75\n",
		"no final newline":    "x,weight\n0.5,0.25\n-3,0.75",
		"tab":                 "x\tmass\n0.5\t0.25\n-3\t0.75\n",
		"aligned":             "   x   prob\n 0.5   0.25\n  -3 \t 0.75  \n",
		"comma and blank":     "x, weight\n0.5, 0.25\n-3,\t0.75\n",
		"semicolon":           "x;Weight\n0,5;0,25\n-3;0,75\n",
		"blank and commas":    "x weight\n0,5 0,25\n-3 0,75\n",
		"quoted commas":       "x,weight\n\"0,5\",\"0,25\"\n-3,\"0,75\"\n",
		"markdown":            "| x | weight |\n|---|---:|\n| 0.5 | 0.25 |\n| -3 | 0.75 |\n",
		"fractions":           "x,PROBABILITY\n1/2,1/4\n-03/1,3 / 4\n",
		"percent":             "x,Probability (%)\n.5,25%\n−3.,75 %\n",
		"exponents":           "x,weights\n5E-1,+2.5D-01\n-3e0,75e-2\n",
		"BOM and CRLF":        "\ufeffweight,x\r\n0.25,0.5\r\n0.75,-3\r\n",
		"CR":                  "x,weight\r0.5,0.25\r-3,0.75\r",
		"UTF-16":              "\xff\xfe" + strings.Join(strings.Split("x\tmass\r\n0.5\t0.25\r\n-3\t0.75\r\n", ""), "\x00") + "\x00",
		"empty rows":          "\n,\nx,weight\n\n0.5,0.25\n,\n\"\",\"\"\n  \n-3,0.75\n,\n",
		"margins":             ",,,\n,x,,weight,\n,0.5,,0.25,\n,-3,,0.75,\n",
		"titles":              "sep=;\nRun 3, second try;\nExported;2024\n;\nx;weight\n0.5;0.25\n-3;0.75\n",
		"title with blanks":   "Run 3\nx weight\n0.5 0.25\n-3 0.75\n",
		"savetxt":             "# x weight\n5.0e-01 2.5e-01\n-3.0e+00 7.5e-01\n",
		"savetxt, two lines":  "# x weight\n# second run\n0.5 0.25\n-3 0.75\n",
		"savetxt, own commas": "# x, weight\n0.5 0.25\n-3 0.75\n",
		"savetxt, own blanks": "# x weight\n0.5,0.25\n-3,0.75\n",
		"comments":            "# a b\nx weight\n# 1 2\n0.5 0.25\n-3 0.75\n# end\n",
		"pandas":              ",x,weight\n7,0.5,0.25\n2,-3,0.75\n",
		"pandas twice":        ",Unnamed: 0,x,weight\n0,0,0.5,0.25\n1,1,-3,0.75\n",
		"R csv":               "\"\",\"x\",\"weight\"\n\"1\",0.5,0.25\n\"2\",-3,0.75\n",
		"R table":             "\"x\" \"weight\"\n\"1\" 0.5 0.25\n\"2\" -3 0.75\n",
		"R table, filtered":   "\"x\" \"weight\"\n\"4\" 0.5 0.25\n\"9\" -3 0.75\n",
		"R table, bare":       "x\tweight\n1\t0.5\t0.25\n2\t-3\t0.75\n",
		"labels":              "name,x,count\nleft,0.5,0.25\n\"right, far\",-3,0.75\n",
		"remarks":             "x,weight,Remarks\n0.5,0.25,\n-3,0.75,checked\n",
		"pasted":              "```csv\nx,weight\n０．５,0.25\n-3,0.75\n```\n",
		"joined files":        "x,weight\n0.5,0.25\nx,weight\n-3,0.75\n",
	} {
		if got := read(text, Format{}, Selection{}); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestReadings(t *testing.T) {
	for _, c := range []struct {
		text, want string
		Format
		Selection
	}{
		{text: "0\n0\n4\n", want: "0 0 4 |"},
		{text: "0\n0.5\n0.25\n", want: "0 1/2 1/4 |"},
		{text: "My samples, run 3\n1\n2\n", want: "1 2 |"},
		{text: "Run 3\n1\n2\n", want: "1 2 |"},
		{text: "x\n1,5\n2,5\n", want: "3/2 5/2 |"},
		{text: "Wert\n1,5\n1,25\n", want: "3/2 5/4 |"},
		{text: "length in mm\n1,5\n2\n", want: "3/2 2 |"},
		{text: "1,5\n2,5\n", Format: Format{Decimal: Comma}, want: "3/2 5/2 |"},
		{text: "1,5\n2,5\n", Selection: Selection{Weights: "last"}, want: "1 2 | 5 5"},
		{text: "1,5\n2,5\n", Selection: Selection{Weights: "1"}, want: "5 5 | 1 2"},
		{text: "1,5\n2,5\n", Selection: Selection{Weights: "none"}, want: "1 5 2 5 |"},
		{text: "0,0.5,7\n1,1.5,8\n2,2.5,9\n", Selection: Selection{Columns: []string{"2"}}, want: "1/2 3/2 5/2 |"},
		{text: "0 0 0\n1 0 0\n2 0 1\n", want: "0 0 0 1 0 0 2 0 1 |"},
		{text: "X,Y\n1,5\n2,7\n3,4\n", want: "1 5 2 7 3 4 |"},
		{text: "x,n\n0,5\n", Selection: Selection{Weights: "none"}, want: "0 5 |"},
		{text: "n\n0\n5\n", want: "0 5 |"},
		{text: "0 0 0\n0 0 1\n", want: "0 0 0 0 0 1 |"},
		{text: ",0\n0,2.5\n1,3.5\n", want: "5/2 7/2 |"},
		{text: "0\n2.0\n3.5\n", Format: Format{Header: HasHeader}, want: "2 7/2 |"},
		{text: "0\n2.0\n3.5\n", Format: Format{Header: NoHeader}, want: "0 2 7/2 |"},
		{text: "x,2.5\n1,2\n", Format: Format{Header: HasHeader}, want: "1 2 |"},
		{text: "\"x\"\n\"1\" 5\n\"2\" 6\n", want: "5 6 |"},
		{text: "x,count\n\"1,234.5\",\"1,000\"\n", want: "2469/2 | 1000"},
		{text: "x;count\n1.234,5;1\u00a0000\n1,125;2\n", want: "2469/2 9/8 | 1000 2"},
		{text: "x;count\n0,5;1.000\n", Format: Format{Decimal: Comma}, want: "1/2 | 1000"},
		{text: "lp__,mu,theta.1,theta.2\nnan,1,2,3\n", want: "1 2 3 |"},
		{text: "lp__,mu,theta.1,theta.2\n-7,1,2,3\n", Selection: Selection{Columns: []string{"theta", "LP__"}}, want: "2 3 -7 |"},
		{text: "mu,theta.1,theta.2\n1,2,3\n", Selection: Selection{Columns: []string{"theta[2]"}}, want: "3 |"},
		{text: "height,weight\n180,75\n", Selection: Selection{Weights: "none"}, want: "180 75 |"},
		{text: "height,weight\n180,75\n", Selection: Selection{Columns: []string{"weight"}}, want: "75 |"},
		{text: "x,count,prob\n5,2,1\n", Selection: Selection{Weights: "count"}, want: "5 | 2"},
		{text: ",count\n4,2\n0,1\n", Selection: Selection{Columns: []string{"1"}}, want: "4 0 | 2 1"},
	} {
		if got := read(c.text, c.Format, c.Selection); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "f: there are no rows of numbers",
		"x,weight\n":                         "f: there are no rows of numbers",
		"PK\x03\x04\x00":                     "save it as CSV",
		"NaN\n1\n":                           `f: line 1: "NaN" in column 1 is not a finite number`,
		"x\n1\n\n-inf\n":                     `f: line 4: "-inf" in column "x" is not a finite number`,
		"x\n1\n#N/A\n":                       `f: line 3: "#N/A"`,
		"x\n1\n\"\"\n":                       `f: line 3: column "x" is empty`,
		"1\nabc\n3\n":                        `f: line 2: "abc" in column 1 is not a number`,
		"1.2.3\n1\n":                         `f: line 1: "1.2.3"`,
		"x\n0x10\n1_0\n":                     `f: line 2: "0x10"`,
		"x\nabc\n1\n":                        `f: line 2: "abc"`,
		"Value\nabout 0.5\n1\n":              `f: line 2: "about 0.5" is not a number`,
		"(1.5)\n1\n":                         `f: line 1: "(1.5)" is not a number`,
		"x,y\n1,\n2,\n":                      `f: line 2: column "y" is empty`,
		"My data\n0 5\n1 5\n":                "--weights last",
		"Histogram\n0,5\n1,5\n":              "--decimal comma",
		"x,p\n0,0.5\n1,0.5\n":                `--weights "p"`,
		"p,x\n0.5,0\n0.5,1\n":                `--weights "p"`,
		"x,.log_weight\n0,5\n3,1\n":          "logarithms of weights",
		"x,n\n0,5\n3,1\n":                    `--weights "n"`,
		"x,sample_weight\n0,5\n3,1\n":        `--weights "sample_weight"`,
		"0,0.5,7\n1,1.5,8\n2,2.5,9\n":        "column 1 counts the rows",
		"0,0.5\n1,1.5\n2,2.5\n":              "--columns 2",
		"X,V1\n1,5\n2,7\n3,4\n":              `column "X" counts the rows`,
		"sample,x\n0,5\n1,7\n2,4\n":          `column "sample" counts the rows`,
		"0\n" + strings.Repeat("1.25\n", 20): "--header yes",
		"0,1,2\n" + strings.Repeat("7,1.5,3\n", 20): "--header yes",
		"x,y\nabc,1\n2,3\n":                         `f: line 2: "abc"`,
		"x,y\n1,\n2,3\n":                            `f: line 2: column "y" is empty`,
		"x,y\n,1.5\n2,3\n":                          `f: line 2: column "x" is empty`,
		"x,y\n1,2\n3\n":                             "f: line 3: the rows are ragged",
		"x y\n1 2\n3  \n":                           "f: line 3: the rows are ragged",
		"x,y\n1,2\n3,4,5\n":                         "f: line 3: the rows are ragged",
		"x,weight\n1\n2\n":                          "f: line 1: the header has 2 columns",
		"x,weight\n1,2,3\n":                         "f: line 1: the header has 2 columns",
		"x,y\n0,5,6\n3,5,6\n":                       "f: line 1: the header has 2 columns",
		"x,weight\nm,kg\n1,2\n":                     "f: line 2: ",
		"x,weight\n1,2\n2,-1\n":                     `f: line 3: the weight "-1" is negative`,
		"x,weight\n1,2\n2,-1e-900\n":                "f: line 3: the weight",
		"x,weight\n1,0\n2,0.0\n":                    "there is no mass",
		"x,weight\n1,1/0\n":                         "divides by zero",
		"1e1001\n":                                  "beyond the limit",
		"1e-99999999999999999999\n":                 "beyond the limit",
		strings.Repeat("1", 2001):                   "limit of 2000 digits",
		strings.Repeat("1,", 100001):                "more columns than the limit",
		"0 1\n2 3\n":                                "--weights last or --weights none",
		"0,5\n2,5\n":                                "--decimal comma",
		"0,5\n2\n":                                  "--decimal comma",
		"0 0 0.25\n1 1 0.75\n":                      "sums to 1",
		"0\n2.0\n3.5\n":                             "--header yes",
		"x\tcount\n1\t1,234\n":                      "--decimal point",
		"x;count\n0,5;1.000\n":                      "--decimal point",
		"x,count,prob\n1,2,3\n":                     "name one with --weights",
		"Var1,Freq\n1,2\n":                          `--weights "Freq"`,
		"kind,x\na,1\nb,2\n":                        "--columns",
		",count\n4,2\n":                             "--columns 1",
		"name,x,count\na,1,2\nTotal,1,2\n":          "f: line 3: the row \"Total\"",
	} {
		if got := read(text, Format{}, Selection{}); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%.40q: got %s, want %s", text, got, want)
		}
	}
}

func TestParseRat(t *testing.T) {
	for text, want := range map[string]*big.Rat{
		"0.1": big.NewRat(1, 10), "010/3": big.NewRat(10, 3), "010": big.NewRat(10, 1), "09.5/010": big.NewRat(19, 20),
		"-2.5e-2": big.NewRat(-1, 40), "9007199254740993": big.NewRat(1<<53+1, 1), "1/-2": big.NewRat(-1, 2),
		"0x10": nil, "1_0": nil, "1p3": nil, "1e999999": nil, "1/0": nil, "1/2/3": nil, "": nil, ".": nil, "1e": nil, "0,5": nil, "Inf": nil,
	} {
		got, err := ParseRat(text)
		if (err != nil) != (want == nil) || err == nil && got.Cmp(want) != 0 {
			t.Errorf("ParseRat(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func matrix(t *testing.T, text string) *Matrix {
	t.Helper()
	table, err := Parse("m", []byte(text), Format{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	m, err := table.Matrix()
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return m
}

func TestMatrix(t *testing.T) {
	for _, text := range []string{
		"0,1\n0.5,0.5\n", "0 1\n1/2 1/2\n", "0;1\n0,5;0,5\n", "a,b\n0,1\n0.5,0.5\n", "a 0 1\nb 0.5 0.5\n",
		",0,1\n0,0,1\n1,0.5,0.5\n", "0,1\n0,1\n0.5,0.5\n", ",5,9\n5,0,1\n9,0.5,0.5\n", "from,a,b\na,0,1\nb,0.5,0.5\n",
		",b,a\na,1,0\nb,0.5,0.5\n", "\"1\" \"2\"\n\"1\" 0 1\n\"2\" 0.5 0.5\n", "\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 0.5 0.5\n",
		"Transition matrix\n0 1\n0.5 0.5\n", "0,0,1\n1,0.5,0.5\n", "\"1\" 0 1\n\"2\" 0.5 0.5\n", "row_0,0,1\n0,0,1\n1,0.5,0.5\n",
		"     0    1\n0  0.0  1.0\n1  0.5  0.5\n",
	} {
		m := matrix(t, text)
		if diff := cmp.Diff([]string{"0 1", "1/2 1/2"}, []string{join(m.Entries[0]), join(m.Entries[1])}); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestOn(t *testing.T) {
	const bare, labelled = "0,1,1\n1,0,1\n1,1,0\n", ",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0\n"
	for _, c := range []struct {
		matrix, text string
		points       []int
		want         string
	}{
		{bare, "5\n0\n7\n", []int{0, 1, 2}, "5 0 7"},
		{bare, "5 0 7\n", []int{0, 1, 2}, "5 0 7"},
		{bare, "\"\",\"x\"\n\"1\",5\n\"2\",0\n\"3\",7\n", []int{0, 1, 2}, "5 0 7"},
		{bare, ",count\n2,7\n0,5\n", []int{2, 0}, "7 5"},
		{bare, "point,weight\n2.0,7\n", []int{2}, "7"},
		{labelled, "city,weight\nC,7\na,5\n", []int{2, 0}, "7 5"},
		{labelled, "c,a,b\n7,5,0\n", []int{2, 0, 1}, "7 5 0"},
		{bare, "1\n1\n", nil, "f has 2 weights, but the matrix in m has 3 points"},
		{bare, ",weight\n0,1\n1,1\n", nil, "f has 2 weights, but the matrix in m has 3 points"},
		{bare, "point,weight\n3,1\n", nil, `f: line 2: "3" is no point of m, whose points are 0 to 2`},
		{bare, "0 1\n1 1\n", nil, "f: it is ambiguous which column holds the weights: name it with --weights"},
	} {
		table, err := Parse("f", []byte(c.text), Format{})
		if err != nil {
			t.Fatal(err)
		}
		d, points, err := table.On(matrix(t, c.matrix), Selection{})
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = join(d.Weights)
		}
		if got != c.want || !cmp.Equal(points, c.points) {
			t.Errorf("%q: got %s on %v, want %s on %v", c.text, got, points, c.want, c.points)
		}
	}
}
