package main

import (
	"encoding/json"
	"math/rand/v2"
	"os"

	"github.com/mixbound/mixbound/internal/protocol"
)

// exactDraws is a user's sampler that forgets its state in one step.
func exactDraws() {
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r protocol.KernelRequest
		if requests.Decode(&r) != nil {
			return
		}
		rng := rand.New(rand.NewPCG(r.Seed, 0))
		for _, row := range r.States {
			for i := range row {
				row[i] = rng.NormFloat64()
			}
		}
		reply := map[string]any{"states": r.States}
		if r.Target != "normal" {
			reply = map[string]any{"error": "only the normal target"}
		}
		if replies.Encode(reply) != nil {
			return
		}
	}
}
