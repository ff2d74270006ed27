package store

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// SumsFile lists the checksum of every other file, as sha256sum does.
const SumsFile = "SHA256SUMS"

// Sums maps the names of files to their SHA-256 checksums, in hexadecimal.
type Sums map[string]string

// Sum returns the checksum of some content.
func Sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Encode returns what sha256sum prints for the files, in order of their names.
func (s Sums) Encode() []byte {
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(s)) {
		data = fmt.Appendf(data, "%s  %s\n", s[name], name)
	}
	return data
}

// parseSums reads the output of sha256sum.
func parseSums(data []byte) (Sums, error) {
	sums := Sums{}
	for line := range strings.Lines(string(data)) {
		sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		if len(sum) != 2*sha256.Size || len(name) < 2 {
			return nil, fmt.Errorf("%.80q is not a checksum and a name", line)
		}
		name = strings.TrimPrefix(name[1:], "./") // name[0] tells text from binary
		if other, listed := sums[name]; listed && other != sum {
			return nil, fmt.Errorf("it gives two checksums for %.80q", name)
		}
		sums[name] = sum
	}
	return sums, nil
}

// sumsOf computes the checksums of some files.
func (d Dir) sumsOf(names []string) (Sums, error) {
	sums := Sums{}
	for _, name := range names {
		data, err := d.Read(name)
		if err != nil {
			return nil, err
		}
		sums[name] = Sum(data)
	}
	return sums, nil
}

// ReadSums returns what [SumsFile] lists.
func (d Dir) ReadSums() (Sums, error) {
	data, err := d.Read(SumsFile)
	if err != nil {
		return nil, err
	}
	return parseSums(data)
}

// WriteSums writes [SumsFile] for some files, as they are on the disk.
func (d Dir) WriteSums(names []string) (Sums, error) {
	sums, err := d.sumsOf(names)
	if err != nil {
		return nil, err
	}
	return sums, d.Write(SumsFile, sums.Encode())
}

// Check says what is wrong with each file that is changed, missing or extra.
func (d Dir) Check(listed Sums) (faults map[string]string, err error) {
	faults = map[string]string{}
	for name := range listed {
		faults[name] = "missing"
	}
	return faults, d.Walk(func(name string) error {
		want, ok := listed[name]
		delete(faults, name)
		if name == SumsFile {
			return nil
		}
		if !ok {
			faults[name] = "extra: " + SumsFile + " does not list it"
		} else if data, err := d.Read(name); err != nil {
			faults[name] = err.Error()
		} else if Sum(data) != want {
			faults[name] = "changed: its checksum is not that in " + SumsFile
		}
		return nil
	})
}
