package main

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// countFlag is a whole number that may be written as 1000000 or 1e6.
type countFlag int

func (c *countFlag) Type() string   { return "int" }
func (c *countFlag) String() string { return strconv.Itoa(int(*c)) }

func (c *countFlag) Set(text string) error {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || x != math.Trunc(x) || math.Abs(x) > 1e15 {
		return fmt.Errorf("%q is not a whole number of at most 15 digits", text)
	}
	*c = countFlag(x)
	return nil
}

// countsFlag is a list of counts, separated by commas.
type countsFlag []int

func (c *countsFlag) Type() string   { return "ints" }
func (c *countsFlag) String() string { return strings.Trim(fmt.Sprint([]int(*c)), "[]") }

func (c *countsFlag) Set(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		var n countFlag
		if err := n.Set(item); err != nil {
			return err
		}
		*c = append(*c, int(n))
	}
	return nil
}

// fractionFlag is a number that may be written as 0.25 or 1/4.
type fractionFlag float64

func (f *fractionFlag) Type() string   { return "number" }
func (f *fractionFlag) String() string { return fmt.Sprint(float64(*f)) }

func (f *fractionFlag) Set(text string) error {
	above, below, _ := strings.Cut(text, "/")
	x, errAbove := strconv.ParseFloat(strings.TrimSpace(above), 64)
	y, errBelow := strconv.ParseFloat(cmp.Or(strings.TrimSpace(below), "1"), 64)
	if errAbove != nil || errBelow != nil {
		return fmt.Errorf("%q is neither a decimal nor a fraction", text)
	}
	*f = fractionFlag(x / y)
	return nil
}
