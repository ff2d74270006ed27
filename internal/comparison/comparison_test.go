package comparison

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/internal/table"
	"github.com/mixbound/mixbound/internal/witness"
	"github.com/mixbound/mixbound/numeric/distance"
)

var kinds = []distance.Kind{distance.KR, distance.W1, distance.TV}

func parse(t *testing.T, text string) *table.Table {
	t.Helper()
	parsed, err := table.Parse("file", []byte(text), table.Format{})
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// agree requires that Float and Certified are within 1e-9 of Exact, and that both certificates verify.
func agree(t *testing.T, c *Comparison, files ...string) {
	t.Helper()
	fail := func(what string, err any) {
		t.Helper()
		t.Fatalf("%s %s, %s: %v\n%s", c.Kind, c.Metric, what, err, strings.Join(files, "\n"))
	}
	want, err := c.Exact(t.Context())
	if err != nil {
		fail("Exact", err)
	}
	value, err := c.Float(t.Context())
	if err != nil {
		fail("Float", err)
	}
	certified, err := c.Certified(t.Context())
	if err != nil {
		fail("Certified", err)
	}
	for _, got := range []*big.Rat{value, certified.Low, certified.High} {
		miss := new(big.Rat).Sub(got, want.Low)
		if miss.Abs(miss).Mul(miss, big.NewRat(1e9, 1)).Cmp(want.Low) > 0 {
			fail("value", fmt.Sprint(witness.Decimal(got), " for ", witness.Decimal(want.Low)))
		}
	}
	for _, proof := range []*witness.Proof{want, certified} {
		data, err := proof.Marshal()
		if err != nil {
			fail("Marshal", err)
		}
		if _, problems, err := witness.Verify(data); err != nil || problems != nil {
			fail("Verify", fmt.Sprint(problems, err))
		}
	}
}

// typed returns a decimal that often differs from others only beyond a float64's digits.
func typed(r *rand.Rand, whole string) string {
	return fmt.Sprintf("%s.%d%s%d", whole, 1+r.IntN(2), strings.Repeat("0", []int{0, 7, 11, 14, 30}[r.IntN(5)]), r.IntN(2))
}

func TestFloatIsRightForTypedDecimals(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	metrics := []distance.Metric{distance.Euclidean, distance.Manhattan, distance.Chebyshev, distance.Hamming}
	for range 600 {
		dimension, n := 1+r.IntN(2), 1+r.IntN(5)
		whole := []string{"0", "0", "7", "1000000000"}[r.IntN(4)]
		scale := []string{"", "", "", "e-30", "e30", "e-400", "e400"}
		xScale, wScale := scale[r.IntN(len(scale))], scale[r.IntN(len(scale))]
		var files [2]string
		for i := range files {
			files[i] = "weight" + ",x,y"[:2*dimension] + "\n"
		}
		for range n {
			row := []string{typed(r, "0") + wScale}
			for range dimension {
				row = append(row, typed(r, whole)+xScale)
			}
			files[0] += strings.Join(row, ",") + "\n"
			switch r.IntN(4) {
			case 0:
				row[0] = typed(r, "0") + wScale
			case 1:
				row[1] = typed(r, whole) + xScale
			}
			files[1] += strings.Join(row, ",") + "\n"
		}
		tables := [2]*table.Table{parse(t, files[0]), parse(t, files[1])}
		c, err := Clouds(kinds[r.IntN(3)], metrics[r.IntN(4)], Files{Tables: tables})
		if err != nil {
			t.Fatal(err)
		}
		agree(t, c, files[:]...)
	}
}

func TestFloatIsRightForNearlyEqualHistograms(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		files := [2]string{"x,y,weight\n", "x,y,weight\n"}
		for range 2 + r.IntN(6) {
			x, y, weight := r.IntN(2), r.IntN(2), r.Uint64N(1e17)
			for i := range files { // the points repeat, and the weights differ in their last digit, or not at all
				files[i] += fmt.Sprintf("%d.1,%d,%de-20\n", x, y, weight+r.Uint64N(2))
			}
		}
		c, err := Clouds(kinds[r.IntN(3)], distance.Manhattan, Files{Tables: [2]*table.Table{parse(t, files[0]), parse(t, files[1])}})
		if err != nil {
			t.Fatal(err)
		}
		agree(t, c, files[:]...)
	}
}

func TestFloatIsRightOnMatrices(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		near, far := typed(r, "0"), []string{"0.3", "2", "1e30"}[r.IntN(3)]
		matrix := strings.NewReplacer("n", near, "f", far).Replace("0 n f f\nn 0 f f\nf f 0 n\nf f n 0\n")
		var files [2]string
		for range 4 {
			weight := typed(r, "0")
			files[0] += weight + "\n"
			if r.IntN(2) == 0 {
				weight = typed(r, "0")
			}
			files[1] += weight + "\n"
		}
		tables := [2]*table.Table{parse(t, files[0]), parse(t, files[1])}
		c, err := Histograms(kinds[r.IntN(3)], parse(t, matrix), Files{Tables: tables})
		if err != nil {
			t.Fatal(err)
		}
		agree(t, c, matrix, files[0], files[1])
	}
}

func TestLimits(t *testing.T) {
	for limit, exactly := range map[int]bool{maxCloud: false, maxExactCloud: true} {
		for _, extra := range []int{0, 1} {
			cloud := parse(t, "x,y\n"+strings.Repeat("0,1\n", limit+extra))
			_, err := Clouds(distance.KR, distance.Euclidean, Files{Tables: [2]*table.Table{cloud, cloud}, Exactly: exactly})
			if strings.Contains(fmt.Sprint(err), fmt.Sprint("limit of ", limit)) != (extra == 1) {
				t.Errorf("%d points: %v", limit+extra, err)
			}
		}
	}
}
