package checks

import (
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/oracle"
)

// mainTheorem follows the paper's proof on a family where D and T are explicit.
//
// Take any chain R, periodic or reducible too, with stationary law π. The limit
// P moves by R or, with probability 1/2, draws afresh from π, so it converges
// to π from every start. The d-th chain is (1 - 1/d) P + Q/d, where Q stands
// still or is R run backwards. All share π, and they tend to P from each start
// and at each time. For d = 1 the chain is Q, which need not converge at all.
//
// T is the first step at which the limit's distance is below ε/2. In T steps
// the d-th chain uses Q with probability at most T/d, which moves its law by at
// most cT/d in KR, for c = min(2, diameter). So D = ⌊2cT/ε⌋ + 1 serves at time T,
// and the theorem says that it serves at every later time.
//
// On a finite space weak convergence is convergence in total variation, and a
// case tries only a few d and t. This exercises the statement; it cannot prove it.
func mainTheorem(t *trial) {
	base := t.anyChain()
	n, s := base.Len(), t.space(base.Len())
	law := vector(n, base.Stationary)
	process := func(entry func(i, j int) *big.Rat) *oracle.Process {
		return must(must(oracle.NewChain(matrix(n, entry), law)).Observe(s, nil))
	}
	limit := let(t, "P", process(func(i, j int) *big.Rat { return quo(add(base.Transition(i, j), law[j]), whole(2)) }))
	disturbance := let(t, "Q", matrix(n, func(i, j int) *big.Rat {
		if t.knob[knobPoints].choice(2) == 0 || law[i].Sign() == 0 {
			return indicator(i == j)
		}
		return quo(mul(law[j], base.Transition(j, i)), law[i])
	}))

	// The limit's distance at least halves in each step, so T is at most 4.
	a := average(t.upTo(limit, 4))
	if t.nonTrivial = a[0].Sign() > 0; !t.nonTrivial {
		return
	}
	eps := let(t, "ε", quo(a[0], whole(2+t.knob[knobScale].choice(3))))
	mixed := slices.IndexFunc(a, func(x *big.Rat) bool { return less(add(x, x), eps) })
	if mixed < 0 {
		t.require(false, "the limit's distance is %s, and never below ε/2", list(a))
		return
	}
	let(t, "T", mixed)
	ratio := quo(mul(whole(2*mixed), farthest(s)), eps)
	first := let(t, "D", add(new(big.Rat).SetInt(new(big.Int).Quo(ratio.Num(), ratio.Denom())), whole(1)))

	times := []int{mixed, mixed + 1 + t.knob[knobStep].choice(4)}
	for _, d := range []*big.Rat{first, mul(first, whole(1000))} {
		chain := process(func(i, j int) *big.Rat {
			p := limit.Chain().Transition(i, j)
			return add(p, quo(sub(disturbance[i][j], p), d))
		})
		for i, distance := range average(t.at(chain, times...)) {
			t.require(less(distance, eps), "at d = %s and t = %d the distance is %s, not below ε", d, times[i], distance)
		}
	}
}
