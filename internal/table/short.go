package table

// Programs write floats with at most 19 digits, and those fit one machine word.
// Reading them is most of the cost of a quick distance, so they have their own
// path to a float and to a rational. The tests hold it against strconv and math/big.

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

const maxPlaces = 27 // 5²⁷ < 2⁶⁴

var powersOfFive = func() (powers [maxPlaces + 1]uint64) {
	powers[0] = 1
	for k := range maxPlaces {
		powers[k+1] = 5 * powers[k]
	}
	return powers
}()

// A short is the number ±mantissa/10^places, which is not 0.
type short struct {
	mantissa uint64
	places   int
	negative bool
}

// scanShort reports whether text is a decimal that a short can hold.
func scanShort(text string) (s short, ok bool) {
	mantissa, rest := appendDigits(0, skipSign(text))
	if rest != "" && rest[0] == '.' {
		s.places = len(rest) - 1
		mantissa, rest = appendDigits(mantissa, rest[1:])
		s.places -= len(rest)
	}
	if mantissa == 0 {
		return s, false
	}
	if rest != "" {
		if rest[0]|0x20 != 'e' || len(rest) > 4 {
			return s, false
		}
		exponent, err := strconv.Atoi(rest[1:])
		if err != nil {
			return s, false
		}
		s.places -= exponent
	}
	s.mantissa, s.negative = mantissa, text[0] == '-'
	return s, s.places >= 0 && s.places <= maxPlaces
}

// appendDigits extends m by the digits that begin text, up to 19 in all, and returns the rest.
func appendDigits(m uint64, text string) (uint64, string) {
	const ones = 0x0101010101010101
	for len(text) >= 8 && m < 1e11 { // eight at once, joined in pairs, then fours
		v := binary.LittleEndian.Uint64([]byte(text[:8])) ^ '0'*ones
		if ((v+0x76*ones)|v)&(0x80*ones) != 0 {
			break
		}
		v = (10*v + v>>8) & 0x00ff00ff00ff00ff
		v = (100*v + v>>16) & 0x0000ffff0000ffff
		m, text = 1e8*m+(10000*v+v>>32)&0xffffffff, text[8:]
	}
	for text != "" && text[0]-'0' < 10 && m < 1e18 {
		m, text = 10*m+uint64(text[0]-'0'), text[1:]
	}
	return m, text
}

// float returns the nearest float64. The quotient has more than 60 bits, and
// its last is set if anything was dropped, so that it rounds as the true one does.
func (s short) float() float64 {
	divisor := powersOfFive[s.places]
	up, down := bits.LeadingZeros64(s.mantissa), bits.LeadingZeros64(divisor)
	top := s.mantissa << up
	quotient, remainder := bits.Div64(top>>2, top<<62, divisor<<down)
	x := float64(int64(quotient|min(remainder, 1))) * math.Float64frombits(uint64(1023-62+down-up-s.places)<<52)
	if s.negative {
		return -x
	}
	return x
}

// rat is several times faster than SetString, since only twos and fives can cancel.
func (s short) rat() *big.Rat {
	twos, fives := min(bits.TrailingZeros64(s.mantissa), s.places), s.places
	for ; fives > 0 && s.mantissa%5 == 0; fives-- {
		s.mantissa /= 5
	}
	r := new(big.Rat).SetUint64(s.mantissa >> twos)
	denominator := r.Denom() // r's own
	denominator.Lsh(denominator.SetUint64(powersOfFive[fives]), uint(s.places-twos))
	if s.negative {
		r.Neg(r)
	}
	return r
}

// Scaled sets z to n·10²⁷, and reports whether it could. That takes 0, or a
// decimal of at most 19 digits and 27 places. It is much faster than Rat.
func (n Number) Scaled(z *big.Int) bool {
	s, ok := scanShort(n.String())
	if !ok || n.IsFloat() && (n.float != math.Trunc(n.float) || math.Abs(n.float) >= 1<<53) {
		z.SetUint64(0)
		return n.Sign() == 0
	}
	high, low := bits.Mul64(s.mantissa, powersOfFive[maxPlaces-s.places])
	var word [16]byte
	binary.BigEndian.PutUint64(word[:8], high)
	binary.BigEndian.PutUint64(word[8:], low)
	if z.SetBytes(word[:]).Lsh(z, uint(maxPlaces-s.places)); s.negative {
		z.Neg(z)
	}
	return true
}
