package chainfile

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/mixbound/mixbound/internal/markov"
	"github.com/mixbound/mixbound/numeric/distance"
)

// badSum says what row i sums to, and the likely reason why that is not 1.
func (f *File) badSum(i int) error {
	name, kernel := f.kernel()
	sum := kernel[i].floatSum()
	shown, advice := fmt.Sprintf("%.12g", sum), ""
	switch {
	case sumsToOne(sum):
		shown, advice = nearOne(kernel[i].sum()), ": --exact reads a decimal as it is typed, so write fractions such as 1/3"
	case columnsSumToOne(kernel):
		advice = ": the columns sum to 1, so the matrix may be transposed"
	case math.Abs(sum-1) < 0.05:
		advice = ": if its entries are rounded, write fractions such as 1/3, or 10 digits"
	}
	return fmt.Errorf("%s: %s sums to %s, not 1%s", kernel[i].where, markov.Row(name, i), shown, advice)
}

// nearOne writes out a number that 12 digits may not tell from 1.
func nearOne(x *big.Rat) string {
	if digits, exact := x.FloatPrec(); exact && digits <= 30 {
		return x.FloatString(digits)
	}
	return fmt.Sprintf("1%+.2g", new(big.Float).SetRat(new(big.Rat).Sub(x, big.NewRat(1, 1))))
}

func columnsSumToOne(matrix []row) bool {
	for j := range matrix {
		sum := 0.0
		for _, r := range matrix {
			sum += r.numbers[j].Float()
		}
		if !sumsToOne(sum) {
			return false
		}
	}
	return true
}

// explain places an error from building the chain in the file.
func (f *File) explain(err error) error {
	if fault, ok := errors.AsType[*distance.MetricError](err); ok && f.metric != nil {
		return fmt.Errorf("%s: %s", f.metric[fault.I].where, fault.From(1))
	}
	if errors.Is(err, markov.ErrReducible) {
		return fmt.Errorf(`%s: %w: give --stationary WEIGHTS, or "stationary" in JSON`, f.Name, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}
