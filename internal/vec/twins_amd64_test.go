package vec

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func trials() (all []trial) {
	for _, boundary := range []int{9, 28, 64, chiSquareSpan} {
		for n := boundary - 9; n <= boundary+9; n++ {
			all = append(all, trial{n, false, false}, trial{n, true, false}, trial{n, n%2 == 0, true})
		}
	}
	for _, n := range []int{logisticSpan - 1, logisticSpan, logisticSpan + 1, 2*logisticSpan + Lanes} {
		all = append(all, trial{n, false, false}, trial{n, true, true})
	}
	return all
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	if !useAVX2 {
		t.Skip("no AVX2")
	}
	defer func() { useAVX2 = true }()
	for _, p := range primitives {
		for _, c := range trials() {
			useAVX2 = true
			kernel := p.results(t, c)
			useAVX2 = false
			if twin := p.results(t, c); !slices.Equal(twin, kernel) {
				t.Errorf("%s %+v (-twin +kernel):\n%s", p.name, c, cmp.Diff(twin, kernel))
				break
			}
		}
	}
}

// Under pressure avo allocates registers 16 to 31, which only AVX-512 has. On a
// CPU with AVX-512 no other test would notice.
func TestKernelsNeedOnlyAVX2(t *testing.T) {
	source, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`.*(AVX512|FMA|\b[XY](1[6-9]|[23]\d)\b).*`).Find(source); found != nil {
		t.Errorf("a kernel needs more than AVX2: %s", found)
	}
}
