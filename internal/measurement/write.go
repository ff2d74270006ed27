package measurement

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/mixbound/mixbound/internal/report"
	"github.com/mixbound/mixbound/internal/store"
)

// CheckDirectory refuses a directory that is not new or empty. It is called
// before measuring, so that no work is done in vain and nothing is overwritten.
func CheckDirectory(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty: choose another --out, or remove it", dir)
	}
	return nil
}

// Write puts measure.json, figures/ and tables/ in a directory.
func (s *Summary) Write(dir string) error {
	exhibits, err := s.exhibits()
	if err != nil {
		return err
	}
	files, err := report.Exhibits(exhibits)
	if err != nil {
		return err
	}
	if files["measure.json"], err = json.MarshalIndent(s, "", "  "); err != nil {
		return err
	}
	return store.Dir(dir).WriteAll(files)
}
