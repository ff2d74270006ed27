package checks

import (
	"math/big"

	"github.com/mixbound/mixbound/internal/markov"
	"github.com/mixbound/mixbound/oracle"
)

// metric returns the distances between the recipe's first n points.
func (r *recipe) metric(n int) [][]*big.Rat {
	length := vector(n, func(i int) *big.Rat { return r.column[columnLength][i].length() })
	apart := func(distance func(i, j int) *big.Rat) [][]*big.Rat {
		return matrix(n, func(i, j int) *big.Rat {
			if i == j {
				return new(big.Rat)
			}
			return distance(min(i, j), max(i, j))
		})
	}
	line := func(i, j int) *big.Rat { return sum(j-i, func(k int) *big.Rat { return length[i+k] }) }

	switch r.knob[knobGeometry].choice(5) {
	case 0:
		return apart(line)
	case 1: // shortest paths in a complete graph, which can be any finite metric
		rho := apart(func(i, j int) *big.Rat { return r.table[tableLength][i][j].length() })
		for k := range n {
			for i := range n {
				for j := range i {
					rho[i][j] = least(rho[i][j], add(rho[i][k], rho[k][j]))
					rho[j][i] = rho[i][j]
				}
			}
		}
		return rho
	case 2: // the tips of a star
		return apart(func(i, j int) *big.Rat { return add(length[i], length[j]) })
	case 3: // an ultrametric
		return apart(func(i, j int) *big.Rat { return greatest(length[i], length[j]) })
	default: // close pairs on a line
		for i := 1; i < n; i += 2 {
			length[i] = quo(length[i], whole(100))
		}
		return apart(line)
	}
}

// space returns the recipe's first n points.
func (r *recipe) space(n int) *oracle.Space { return must(oracle.NewSpace(r.metric(n))) }

// narrowSpace returns all the points, scaled down if need be to diameter 2.
func (r *recipe) narrowSpace() *oracle.Space {
	s := r.space(r.size)
	if !wide(s) {
		return s
	}
	return scaledTo(whole(2), s)
}

// wideSpace returns all the points, scaled up if need be to diameter 4.
func (r *recipe) wideSpace() *oracle.Space {
	s := r.space(r.size)
	if s.Len() == 1 || wide(s) {
		return s
	}
	return scaledTo(whole(4), s)
}

func wide(s *oracle.Space) bool { return less(whole(2), s.Diameter()) }

func scaledTo(diameter *big.Rat, s *oracle.Space) *oracle.Space {
	factor := quo(diameter, s.Diameter())
	return must(oracle.NewSpace(matrix(s.Len(), func(i, j int) *big.Rat { return mul(factor, s.Distance(i, j)) })))
}

func (r *recipe) weights(column, n int) []*big.Rat {
	return vector(n, func(i int) *big.Rat { return r.column[column][i].weight() })
}

// laws returns two probability measures. The simplest are unit masses at the
// first and last points.
func (r *recipe) laws(s *oracle.Space) (mu, nu oracle.Measure) {
	n := s.Len()
	return must(oracle.NewMeasure(s, normalised(r.weights(columnFirst, n), 0))),
		must(oracle.NewMeasure(s, normalised(r.weights(columnSecond, n), n-1)))
}

// signed returns a signed measure. One in three has total mass 0.
func (r *recipe) signed(s *oracle.Space, plus, minus int) oracle.Measure {
	n := s.Len()
	up, down := r.weights(plus, n), r.weights(minus, n)
	if r.knob[knobVariant].choice(3) == 2 {
		up, down = normalised(up, 0), normalised(down, n-1)
	}
	return must(oracle.NewMeasure(s, vector(n, func(i int) *big.Rat { return sub(up[i], down[i]) })))
}

// dynamics builds a chain of one family on the recipe's states.
type dynamics func(r *recipe) *oracle.Chain

// chain builds a chain of one of the given families.
func (r *recipe) chain(families ...dynamics) *oracle.Chain {
	return families[r.knob[knobDynamics].choice(len(families))](r)
}

func (r *recipe) anyChain() *oracle.Chain {
	return r.chain(unrestricted, network, metropolis, cyclic, permutation)
}

func (r *recipe) reversibleChain() *oracle.Chain { return r.chain(network, metropolis, bipartite) }

func (r *recipe) move(i, j int) *big.Rat { return r.table[tableMove][i][j].weight() }

func (r *recipe) conductance(i, j int) *big.Rat { return r.move(min(i, j), max(i, j)) }

// kernel normalises rows of weights. A row of zeros moves to the state fallback(i).
func (r *recipe) kernel(weight func(i, j int) *big.Rat, fallback func(i int) int) [][]*big.Rat {
	rows := matrix(r.size, weight)
	for i := range rows {
		rows[i] = normalised(rows[i], fallback(i))
	}
	return rows
}

func stay(i int) int { return i }

func unrestricted(r *recipe) *oracle.Chain {
	return r.withLaw(r.kernel(r.move, func(i int) int { return (i + 1) % r.size }))
}

// network is the random walk on a graph with conductances, which is reversible.
func network(r *recipe) *oracle.Chain { return r.withLaw(r.kernel(r.conductance, stay)) }

// bipartite is a reversible walk of period 2, between odd and even states.
func bipartite(r *recipe) *oracle.Chain {
	return r.withLaw(r.kernel(func(i, j int) *big.Rat {
		return mul(indicator(i%2 != j%2), add(r.conductance(i, j), indicator(i+1 == j || j+1 == i)))
	}, stay))
}

func metropolis(r *recipe) *oracle.Chain {
	target := r.weights(columnThird, r.size)
	target[0] = add(target[0], whole(1))
	return must(oracle.MetropolisHastings(target, r.kernel(r.move, stay)))
}

// cyclic moves from the states i ≡ k to the states i ≡ k+1, modulo 2 or 3.
func cyclic(r *recipe) *oracle.Chain {
	period := min(2+r.knob[knobVariant].choice(2), r.size)
	next := func(i int) int { return (i + 1) % period }
	return r.withLaw(r.kernel(func(i, j int) *big.Rat { return mul(indicator(j%period == next(i)), r.move(i, j)) }, next))
}

// permutation moves deterministically. The simplest is one long cycle.
func permutation(r *recipe) *oracle.Chain {
	next := vector(r.size, func(i int) int { return (i + 1) % r.size })
	for i := range next {
		j := i + r.column[columnThird][i].choice(r.size-i)
		next[i], next[j] = next[j], next[i]
	}
	uniform := vector(r.size, func(int) *big.Rat { return whole(1) })
	return must(oracle.NewChain(matrix(r.size, func(i, j int) *big.Rat { return indicator(j == next[i]) }), uniform))
}

// withLaw names a mixture of the stationary laws of a reducible kernel.
func (r *recipe) withLaw(kernel [][]*big.Rat) *oracle.Chain {
	classes := markov.ClosedClasses(len(kernel), func(i, j int) bool { return kernel[i][j].Sign() > 0 })
	if len(classes) == 1 {
		return must(oracle.NewChain(kernel, nil))
	}
	law := vector(len(kernel), func(int) *big.Rat { return new(big.Rat) })
	for k, class := range classes {
		part := must(oracle.NewChain(matrix(len(class), func(i, j int) *big.Rat { return kernel[class[i]][class[j]] }), nil))
		share := add(r.column[columnThird][k].weight(), whole(1))
		for i, state := range class {
			law[state] = mul(share, part.Stationary(i))
		}
	}
	return must(oracle.NewChain(kernel, law))
}

// seenWhole lets every state of c show a point of its own, so that X is Markov.
func (r *recipe) seenWhole(c *oracle.Chain) *oracle.Process {
	return must(c.Observe(r.space(c.Len()), nil))
}

// seenThrough maps the states of c to a space of the given number of points.
// The first states show one point each, and the others share them.
func (r *recipe) seenThrough(c *oracle.Chain, points int) *oracle.Process {
	return must(c.Observe(r.space(points), vector(c.Len(), func(z int) int {
		if z < points {
			return z
		}
		return r.column[columnShown][z].choice(points)
	})))
}
