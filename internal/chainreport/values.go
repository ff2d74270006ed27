package chainreport

import (
	"cmp"
	"encoding/json"
	"math"
	"math/big"
	"strconv"
)

type scalar interface{ float64 | *big.Rat }

// Values is a curve or a law. In JSON it is a list of numbers or, if it is
// exact, of rationals in strings.
type Values struct {
	floats []float64
	exact  []*big.Rat // nil unless the run is exact
}

// push appends x, unless it is undefined.
func push[T scalar](v *Values, x T) {
	switch x := any(x).(type) {
	case float64:
		if !math.IsNaN(x) {
			v.floats = append(v.floats, x)
		}
	case *big.Rat:
		if x != nil {
			nearest, _ := x.Float64()
			v.floats, v.exact = append(v.floats, nearest), append(v.exact, x)
		}
	}
}

// Len returns the number of values.
func (v Values) Len() int { return len(v.floats) }

// MarshalJSON writes null for a curve that is undefined.
func (v Values) MarshalJSON() ([]byte, error) {
	if v.exact == nil {
		return json.Marshal(v.floats)
	}
	texts := make([]string, v.Len())
	for i, x := range v.exact {
		texts[i] = x.RatString()
	}
	return json.Marshal(texts)
}

// maxFractionBits is the longest rational that a table shows whole: about 40 digits.
const maxFractionBits = 133

func (v Values) text(i int) string {
	if v.exact == nil {
		return strconv.FormatFloat(v.floats[i], 'g', 6, 64)
	}
	x := v.exact[i]
	if x.Num().BitLen()+x.Denom().BitLen() > maxFractionBits {
		return "≈" + new(big.Float).SetPrec(64).SetRat(x).Text('g', 12)
	}
	return x.RatString()
}

// tie is how near a float64 distance must be to ε, relatively, to count as
// equal to it. Round chains meet round thresholds exactly, and rounding should
// not move the step.
const tie = 1e-11

func (v Values) crossing(eps *big.Rat) Crossing {
	threshold, _ := eps.Float64()
	var c Crossing
	for n, value := range v.floats {
		below := value < threshold*(1-tie)
		if v.exact != nil {
			below = v.exact[n].Cmp(eps) < 0
		}
		if !below {
			c.Stays = nil
		} else if c.Stays == nil {
			c.Stays = new(n)
			c.First = cmp.Or(c.First, c.Stays)
		}
	}
	return c
}
