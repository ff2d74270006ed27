package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/mixbound/mixbound/internal/store"
)

// makeBag turns a directory that holds only data/ into a BagIt bag (RFC 8493).
func makeBag(dir store.Dir, name string, date time.Time) error {
	names, err := dir.Names()
	if err != nil {
		return err
	}
	sums, size := store.Sums{}, 0
	for _, name := range names {
		data, err := dir.Read(name)
		if err != nil {
			return err
		}
		sums[name], size = store.Sum(data), size+len(data)
	}
	tags := map[string][]byte{
		"bagit.txt":           []byte("BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n"),
		"manifest-sha256.txt": sums.Encode(),
		"bag-info.txt": fmt.Appendf(nil, "Bagging-Date: %s\nExternal-Description: %s\nExternal-Identifier: %s\nPayload-Oxum: %d.%d\n",
			date.Format(time.DateOnly), `Source, proofs, binaries and results that reproduce "Complexity Bounds for MCMC via Diffusion Limits"`,
			name, size, len(names)),
	}
	tagSums := store.Sums{}
	for name, data := range tags {
		tagSums[name] = store.Sum(data)
	}
	tags["tagmanifest-sha256.txt"] = tagSums.Encode()
	return dir.WriteAll(tags)
}

// pack returns a directory's files as a gzipped tarball, under one folder. It
// keeps no owner or time of theirs, and of their modes only whether they can run.
func pack(dir store.Dir, folder string, date time.Time) ([]byte, error) {
	var tarball bytes.Buffer
	zipped := gzip.NewWriter(&tarball)
	w := tar.NewWriter(zipped)
	err := dir.Walk(func(name string) error {
		data, errRead := dir.Read(name)
		info, errStat := os.Stat(dir.Path(name))
		if err := errors.Join(errRead, errStat); err != nil {
			return err
		}
		header := &tar.Header{Name: folder + "/" + name, Size: int64(len(data)), Mode: 0o644, ModTime: date}
		if info.Mode()&0o100 != 0 {
			header.Mode = 0o755
		}
		if err := w.WriteHeader(header); err != nil {
			return err
		}
		_, err := w.Write(data)
		return err
	})
	err = errors.Join(err, w.Close(), zipped.Close())
	return tarball.Bytes(), err
}
