package distance

import (
	"math"
	"math/big"
	"math/bits"
)

// accumulateExactly turns the sorted atoms in s.steps into F, as accumulate
// does, but in integers, so that each value is rounded only once. With partial
// sums Aᵢ and Bᵢ of totals A and B, F is (Aᵢ·B − Bᵢ·A) / (A·B). It reports
// whether the measures are equal.
func (s *lineSolver) accumulateExactly() (equal bool) {
	atoms := s.steps
	unit := math.MaxInt // every weight is a multiple of 2^unit
	for _, atom := range atoms {
		_, exponent := lineSplit(atom.value)
		unit = min(unit, exponent)
	}
	var weight, term, f big.Int
	integer := func(value float64) *big.Int {
		mantissa, exponent := lineSplit(value)
		return weight.Lsh(weight.SetUint64(mantissa), uint(exponent-unit))
	}
	var scales [2]big.Int // B for the first measure's atoms, and −A for the second's
	for _, atom := range atoms {
		other := &scales[1-math.Float64bits(atom.value)>>63]
		other.Add(other, integer(atom.value))
	}
	// Values are kept as multiples of the power of two just above A·B.
	shift := term.Mul(&scales[0], &scales[1]).BitLen()
	s.total, s.noise = lineRound(&term, shift), 0
	scales[1].Neg(&scales[1])

	equal = true
	s.steps = s.steps[:0]
	for i, atom := range atoms {
		f.Add(&f, term.Mul(integer(atom.value), &scales[math.Float64bits(atom.value)>>63]))
		if i+1 < len(atoms) && atoms[i+1].key == atom.key {
			continue
		}
		s.steps = append(s.steps, linePair{atom.key, lineRound(&f, shift)})
		if f.Sign() != 0 {
			equal = false
			if f.BitLen()-shift < -1020 {
				s.noise = 2 * math.SmallestNonzeroFloat64
			}
		}
	}
	return equal
}

// lineSplit returns the odd mantissa and the exponent of |x|, which is not zero.
func lineSplit(x float64) (mantissa uint64, exponent int) {
	fraction, exponent := math.Frexp(math.Abs(x))
	mantissa = uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(mantissa)
	return mantissa >> zeros, exponent - 53 + zeros
}

// lineRound returns n / 2^shift, from the leading 64 bits of n.
func lineRound(n *big.Int, shift int) float64 {
	var lead uint64
	words, length := n.Bits(), n.BitLen()
	for i := len(words) - 1; i >= 0; i-- {
		place := i*bits.UintSize - (length - 64) // of this word's lowest bit in lead
		if place < 0 {
			lead |= uint64(words[i]) >> -place
			break
		}
		lead |= uint64(words[i]) << place
	}
	return math.Ldexp(float64(n.Sign())*float64(lead), length-64-shift)
}
