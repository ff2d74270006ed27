package diffusion

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/stat"

	"github.com/mixbound/mixbound/numeric/distance"
)

// lattice is the process that jumps from node i to a neighbour j at the rate
// √(π_j/π_i) / (2·step²), and is reflected at both ends.
type lattice struct {
	step  float64
	nodes []float64
	mass  []float64 // π
	rates []float64 // the decay rate of each mode, in increasing order
	// modes[k][i] is mode k at node i, times π_i. Then
	// P_t(i, j) = Σ_k exp(−rates[k]·t) · modes[k][i] · modes[k][j] / π_i.
	modes [][]float64
}

func newLattice(logDensity func(float64) float64, low, high, step float64) (*lattice, error) {
	l := &lattice{step: step}
	var logs []float64
	for i := math.Floor(low / step); i <= math.Ceil(high/step); i++ {
		l.nodes = append(l.nodes, i*step)
		logs = append(logs, logDensity(i*step))
	}
	logTotal := floats.LogSumExp(logs)
	for _, g := range logs {
		l.mass = append(l.mass, math.Exp(g-logTotal))
	}

	// The negated generator, made symmetric by the similarity diag(√π).
	n, rate := len(l.nodes), 1/(2*step*step)
	l.rates = make([]float64, n)
	beside := make([]float64, n-1)
	for i := range beside {
		odds := math.Exp((logs[i+1] - logs[i]) / 2)
		l.rates[i] += rate * odds
		l.rates[i+1] += rate / odds
		beside[i] = -rate
	}
	vectors := make([]float64, n*n)
	if !(gonum.Implementation{}).Dsteqr(lapack.EVTridiag, n, l.rates, beside, vectors, n, make([]float64, 2*n)) {
		return nil, errors.New("the eigenvalues of the diffusion's generator did not converge")
	}
	for k := range n {
		mode := make([]float64, n)
		for i := range mode {
			mode[i] = vectors[i*n+k] * math.Sqrt(l.mass[i])
		}
		l.modes = append(l.modes, mode)
	}
	return l, nil
}

func (l *lattice) variance() float64 { return stat.PopVariance(l.nodes, l.mass) }

// spentMode is the value of rate × time past which a mode is below rounding error.
const spentMode = 36

// distance returns the π-average of KR(P_t(i, ·) − π).
func (l *lattice) distance(t float64) (float64, error) {
	var decay []float64
	for _, rate := range l.rates {
		if rate*t < spentMode {
			decay = append(decay, math.Exp(-rate*t))
		}
	}
	law := make([]float64, len(l.nodes))
	average := 0.0
	for i, mass := range l.mass {
		if mass < 1e-14 { // it adds nothing, and its law is lost in rounding
			continue
		}
		clear(law)
		for k, weight := range decay {
			floats.AddScaled(law, weight*l.modes[k][i]/mass, l.modes[k])
		}
		for j, p := range law {
			law[j] = max(p, 0) // rounding leaves specks below zero
		}
		kr, err := distance.LineKR(l.nodes, law, l.nodes, l.mass)
		if err != nil {
			return 0, err
		}
		average += mass * kr
	}
	return average, nil
}
