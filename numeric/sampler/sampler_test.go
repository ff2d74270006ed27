package sampler

import (
	"math"
	"testing"
)

func TestAcceptanceNearsTheLimit(t *testing.T) {
	for _, s := range Samplers() {
		for _, target := range Targets() {
			limit := s.Limit(target)
			ell := limit.Optimum()
			for _, dim := range []int{400, 1001} {
				c := Config{Target: target, Dim: dim, Sigma: s.Sigma(ell, dim), Watch: dim}
				all := []Chains{}
				b, _ := s.Direct(c)
				all = append(all, b)
				if r, err := s.Reduced(c); err == nil {
					all = append(all, r)
				}
				for _, chains := range all {
					var accepted int64
					var square, n float64
					for range 400 / chains.Width() {
						chains.Restart()
						accepted += chains.Advance(20)
						for _, x := range chains.Watched() {
							square += x * x
							n++
						}
					}
					rate := float64(accepted) / (20 * n / float64(dim))
					t.Log(s.Name, target.Name, ell, rate, square/n)
					if math.Abs(rate-limit.Acceptance(ell)) > 0.04 {
						t.Errorf("%s on %s: acceptance %g", s.Name, target.Name, rate)
					}
				}
			}
		}
	}
}
