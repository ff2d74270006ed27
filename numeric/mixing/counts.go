package mixing

import "slices"

// Counts is all that one batch of an experiment records. It holds integers
// only, and is the same for one seed on every machine.
type Counts struct {
	Proposed, Accepted int64
	// Updates is the number of coordinate updates that were really done.
	Updates int64
	// Tables holds one table for each recorded step. For A(n) it holds two,
	// which count the two halves of the replicas.
	Tables []Table
}

// Table counts starts by row and ends by cell. It lists the entries that are
// not zero, in order.
type Table []Entry

// Entry is one count, at Index = row·cells + cell.
type Entry struct {
	Index, Count uint32
}

// denseTables returns n zeroed tables of the given size, for counting in.
func denseTables(n, size int) [][]uint32 {
	tables := make([][]uint32, n)
	for i := range tables {
		tables[i] = make([]uint32, size)
	}
	return tables
}

// sparse drops the zeros of dense tables.
func sparse(dense [][]uint32) []Table {
	tables := make([]Table, len(dense))
	var entries Table
	for k, counts := range dense {
		entries = entries[:0]
		for i, count := range counts {
			if count != 0 {
				entries = append(entries, Entry{uint32(i), count})
			}
		}
		tables[k] = slices.Clone(entries)
	}
	return tables
}
