// Renew runs a profile with the default seed in a directory, or resumes it
// there, and archives the results in fixtures/. "make renew-fixtures" calls it.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/mixbound/mixbound/internal/baseline"
	"github.com/mixbound/mixbound/internal/pipeline"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: renew PROFILE DIR")
	}
	if err := renew(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func renew(name, dir string) error {
	profile, err := study.ProfileNamed(name)
	if err != nil {
		return err
	}
	plan, err := pipeline.NewPlan(pipeline.Request{Seed: baseline.Seed, Profile: profile})
	if err != nil {
		return err
	}
	ctx, options := context.Background(), pipeline.Options{Workers: runtime.GOMAXPROCS(0)}
	outcome, err := plan.Reproduce(ctx, dir, options)
	if err != nil {
		return err
	}
	if len(outcome.Failed) > 0 {
		return fmt.Errorf("the %s run is not archived, since these claims failed: %v", profile, outcome.Failed)
	}
	if outcome.Reused > 0 { // the code may have changed since then, in a way that no design shows
		v, err := pipeline.Verify(ctx, dir, pipeline.Rerun{Tasks: outcome.Reused/32 + 1, Seed: rand.Uint64()}, options)
		if err != nil {
			return err
		}
		if !v.OK {
			return fmt.Errorf("remove %s, whose counts are not this code's: %s", dir, v.Problems[0])
		}
	}
	for _, difference := range outcome.Archived.Differences {
		fmt.Println("changed:", difference)
	}
	data, err := json.MarshalIndent(outcome.Summary, "", " ")
	if err != nil {
		return err
	}
	file := baseline.File(string(profile))
	fmt.Printf("fixtures/%s sums up %s, where %d tasks were done already.\n", file, dir, outcome.Reused)
	return store.Dir("fixtures").Write(file, append(data, '\n'))
}
