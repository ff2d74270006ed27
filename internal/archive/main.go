// Archive writes the project and a verified run as one tarball for a long-term
// repository. "make archive" calls it from the root of a git checkout, as
//
//	archive RESULTS_DIR DIST_DIR
//
// The bytes depend on the tracked files, the commit, the results and Go's
// version: not on the time, the user or the place of the checkout.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/mixbound/mixbound/internal/pipeline"
	"github.com/mixbound/mixbound/internal/store"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("archive: ")
	if len(os.Args) != 3 {
		log.Fatal("usage: archive RESULTS_DIR DIST_DIR")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := archive(ctx, os.Args[1], os.Args[2])
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func archive(ctx context.Context, results, dist string) error {
	stage, err := os.MkdirTemp("", "mixbound-archive-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }() // a leftover in the temporary directory does no harm

	p := &payload{Dir: store.Dir(filepath.Join(stage, "data")), results: store.Dir(results), Version: pipeline.Version}
	for _, add := range []func(context.Context) error{p.addResults, p.addSource, p.addLicences, p.addBinaries, p.addReadme} {
		if err := add(ctx); err != nil {
			return err
		}
	}
	name := "mixbound-" + pipeline.Version
	if err := makeBag(store.Dir(stage), name, p.committed); err != nil {
		return err
	}
	tarball, err := pack(store.Dir(stage), name, p.committed)
	if err != nil {
		return err
	}
	if err := store.Dir(dist).Write(name+".tar.gz", tarball); err != nil {
		return err
	}
	fmt.Printf("%s  %s\n", store.Sum(tarball), store.Dir(dist).Path(name+".tar.gz"))
	return nil
}

// verified returns an error unless a directory holds a sound report of this version.
func verified(ctx context.Context, dir store.Dir) error {
	v, err := pipeline.Verify(ctx, string(dir), pipeline.Rerun{}, pipeline.Options{Workers: runtime.GOMAXPROCS(0)})
	switch {
	case err != nil:
		return err
	case !v.OK:
		return fmt.Errorf("%s does not verify:\n  %s", dir, strings.Join(v.Problems, "\n  "))
	case v.MadeBy != pipeline.Version:
		return fmt.Errorf("%s holds no report of mixbound %s: its reproduce command writes one, and reuses the counts", dir, pipeline.Version)
	}
	return nil
}
