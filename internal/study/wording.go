package study

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var superscripts = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// dimText writes a dimension, as a power of ten if it is a large one.
func dimText(dim int) string {
	digits := strconv.Itoa(dim)
	if dim < 10_000 || strings.TrimRight(digits, "0") != "1" {
		return digits
	}
	return "10" + superscripts.Replace(strconv.Itoa(len(digits)-1))
}

// powerText writes d^α.
func powerText(exponent float64) string {
	switch root := math.Round(1 / exponent); {
	case exponent == 1:
		return "d"
	case exponent == 2:
		return "d²"
	case math.Abs(root*exponent-1) < 1e-9:
		return fmt.Sprintf("d^(1/%g)", root)
	}
	return fmt.Sprintf("d^%g", exponent)
}

func rangeText(dims []int) string {
	return fmt.Sprintf("d = %s to %s", dimText(dims[0]), dimText(dims[len(dims)-1]))
}

// per writes a quantity divided by d^α.
func per(quantity string, exponent float64) string {
	if exponent == 0 {
		return quantity
	}
	return quantity + "/" + powerText(exponent)
}
