package table

// A .npy file is a magic string, a Python dictionary that describes the array,
// and the array's bytes. Only arrays of real numbers are read, never pickles, and
// the shape is checked against the file's length before anything is allocated.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const npyMagic = "\x93NUMPY"

var (
	npyType   = pattern(`'descr': *'([<>|])(f[248]|[iu][1248]|b1)'`)
	npyShape  = pattern(`'shape': *\(([\d, L]*)\)`)
	npyColumn = pattern(`'fortran_order': *True`)
)

func (t *Table) readArray(data []byte) error {
	header, data, ok := npyHeader(data[len(npyMagic):])
	shape := npyShape().FindStringSubmatch(header)
	if !ok || shape == nil {
		return errors.New("the .npy header is damaged")
	}
	element := npyType().FindStringSubmatch(header)
	if element == nil {
		return errors.New("the array must hold plain floats, integers or booleans; convert it with astype(float)")
	}
	rows, err := t.setShape(shape[1])
	if err != nil {
		return err
	}
	kind, size := element[2][0], int(element[2][1]-'0')
	if want := rows * t.width * size; len(data) != want {
		return fmt.Errorf("the array's shape needs %d bytes of data, but there are %d", want, len(data))
	}
	rowStride, columnStride := t.width*size, size
	if npyColumn().MatchString(header) {
		rowStride, columnStride = size, rows*size
	}
	word := func(i int) uint64 {
		var padded [8]byte
		cell := data[i/t.width*rowStride+i%t.width*columnStride:][:size]
		if element[1] == ">" {
			copy(padded[8-size:], cell)
			return binary.BigEndian.Uint64(padded[:])
		}
		copy(padded[:], cell)
		return binary.LittleEndian.Uint64(padded[:])
	}
	if kind == 'f' {
		t.floats = make([]float64, rows*t.width)
		for i := range t.floats {
			t.floats[i] = npyFloat(word(i), size)
		}
		return nil
	}
	// Not every 64-bit integer is a float64, so integers are kept as text.
	t.cells = make([]string, rows*t.width)
	for i := range t.cells {
		if spare := 64 - 8*size; kind == 'i' {
			t.cells[i] = strconv.FormatInt(int64(word(i)<<spare)>>spare, 10)
		} else {
			t.cells[i] = strconv.FormatUint(word(i), 10)
		}
	}
	return nil
}

// npyHeader cuts the dictionary from what follows the magic string.
func npyHeader(data []byte) (header string, rest []byte, ok bool) {
	if len(data) < 6 {
		return "", nil, false
	}
	length, rest := uint32(binary.LittleEndian.Uint16(data[2:])), data[4:]
	if version := data[0]; version > 1 {
		length, rest = binary.LittleEndian.Uint32(data[2:]), data[6:]
	}
	if length > 1<<16 || int(length) > len(rest) {
		return "", nil, false
	}
	return string(rest[:length]), rest[length:], true
}

func (t *Table) setShape(shape string) (rows int, err error) {
	axes := words(strings.ReplaceAll(shape, "L", ""))
	if len(axes) > 2 {
		return 0, fmt.Errorf("the array has %d axes; reshape it to one point a row", len(axes))
	}
	lengths := [2]int{1, 1}
	for i, axis := range axes {
		lengths[i], _ = strconv.Atoi(axis) // digits can only overflow, which gives the largest int
	}
	rows, t.width = lengths[0], lengths[1]
	switch {
	case rows == 0 || t.width == 0:
		return 0, errors.New("the array is empty")
	case rows > MaxRows:
		return 0, errRows
	case t.width > MaxColumns:
		return 0, errColumns
	case rows > MaxCells/t.width:
		return 0, errCells
	}
	return rows, nil
}

func npyFloat(bits uint64, size int) float64 {
	switch size {
	case 8:
		return math.Float64frombits(bits)
	case 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	sign, exponent, mantissa := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch exponent {
	case 31:
		return math.NaN()
	case 0:
		return sign * math.Ldexp(mantissa, -24)
	}
	return sign * math.Ldexp(1024+mantissa, exponent-25)
}
