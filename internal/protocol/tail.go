package protocol

import (
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const (
	tailBytes    = 4096
	excerptBytes = 120
)

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	if extra := len(t.text) - tailBytes; extra > 0 {
		t.text = append(t.text[:0], t.text[extra:]...)
	}
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return printable(string(t.text))
}

// printable drops the control characters that would act on a terminal.
func printable(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, s))
}

// excerpt quotes the start of a line for a message.
func excerpt(line []byte) string {
	if len(line) > excerptBytes {
		return excerpt(line[:excerptBytes]) + "..."
	}
	if strconv.CanBackquote(string(line)) {
		return "`" + string(line) + "`"
	}
	return strconv.Quote(string(line))
}
