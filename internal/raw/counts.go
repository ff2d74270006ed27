package raw

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/mixbound/mixbound/numeric/mixing"
)

// encode returns counts as a sequence of unsigned LEB128 integers.
func encode(counts mixing.Counts) []byte {
	var data []byte
	put := func(x uint64) { data = binary.AppendUvarint(data, x) }
	put(uint64(counts.Proposed))
	put(uint64(counts.Accepted))
	put(uint64(counts.Updates))
	put(uint64(len(counts.Tables)))
	for _, table := range counts.Tables {
		put(uint64(len(table)))
		next := uint32(0)
		for _, e := range table {
			if e.Index > next {
				put(0) // no count is 0, so this marks a run of zeros
				put(uint64(e.Index - next))
			}
			put(uint64(e.Count))
			next = e.Index + 1
		}
	}
	return data
}

// ErrDamaged is the error for a file that is not a task's, whole.
var ErrDamaged = errors.New("damaged, or not the counts of this seed, experiment and batch")

// decode reads what encode wrote.
func decode(data []byte) (mixing.Counts, error) {
	damaged := false
	get := func(most uint64) uint64 {
		x, n := binary.Uvarint(data)
		if n <= 0 || x > most {
			damaged = true
			return 0
		}
		data = data[n:]
		return x
	}
	var counts mixing.Counts
	counts.Proposed = int64(get(math.MaxInt64))
	counts.Accepted = int64(get(uint64(counts.Proposed)))
	counts.Updates = int64(get(math.MaxInt64))
	counts.Tables = make([]mixing.Table, get(uint64(len(data))))
	for k := 0; k < len(counts.Tables) && !damaged; k++ {
		table := make(mixing.Table, get(uint64(len(data))))
		next := uint64(0)
		for i := range table {
			count := get(math.MaxUint32)
			if count == 0 {
				next += get(math.MaxUint32)
				count = get(math.MaxUint32)
			}
			damaged = damaged || count == 0 || next > math.MaxUint32
			table[i] = mixing.Entry{Index: uint32(next), Count: uint32(count)}
			next++
		}
		counts.Tables[k] = table
	}
	if damaged || len(data) > 0 {
		return mixing.Counts{}, ErrDamaged
	}
	return counts, nil
}
