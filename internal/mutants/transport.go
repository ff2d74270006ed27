package mutants

import (
	"math"
	"slices"

	"github.com/mixbound/mixbound/checks/guard"
)

// A network is a transport problem, solved by sending mass along one shortest
// augmenting path after another. It is slow and plain, and shares no code with
// the project's solvers. Node i is row i, and node n+j is column j.
type network struct {
	cost, plan [][]float64
	label      []float64 // the cost of the best path found to each node
	parent     []int
}

func transport(p guard.Problem) guard.Answer { return transportWithin(p, math.MaxInt) }

// transportWithin stops after the given number of paths. It uses up the weights of p.
func transportWithin(p guard.Problem, paths int) guard.Answer {
	n := len(p.Cost)
	net := network{
		cost:  mapCosts(p.Cost, func(c float64) float64 { return ground(p.Kind, c) }),
		plan:  mapCosts(p.Cost, func(float64) float64 { return 0 }),
		label: make([]float64, 2*n), parent: make([]int, 2*n),
	}
	for ; paths > 0 && sum(p.A) > 0 && sum(p.B) > 0; paths-- {
		net.relax(func(node int) bool { return node < n && p.A[node] > 0 })
		last := -1
		for j, wanted := range p.B {
			if wanted > 0 && (last < 0 || net.label[n+j] < net.label[n+last]) {
				last = j
			}
		}
		net.augment(p.A, p.B, last)
	}

	answer := guard.Answer{Coupling: net.plan, Potential: slices.Repeat([]float64{math.Inf(1)}, n)}
	net.relax(func(int) bool { return true })
	for i, row := range net.cost {
		for j, c := range row {
			answer.Value += c * net.plan[i][j]
			answer.Potential[i] = min(answer.Potential[i], c-net.label[n+j])
		}
	}
	return answer
}

// relax finds the shortest paths from the sources, by Bellman and Ford's method.
func (net *network) relax(source func(node int) bool) {
	n := len(net.cost)
	var queue []int
	for node := range net.label {
		net.label[node], net.parent[node] = math.Inf(1), -1
		if source(node) {
			net.label[node], queue = 0, append(queue, node)
		}
	}
	queued := make([]bool, 2*n)
	offer := func(from, to int, cost float64) {
		// A gain within rounding could close a cycle.
		if label := net.label[from] + cost; label+1e-14*(math.Abs(net.label[from])+math.Abs(cost)) < net.label[to] {
			net.label[to], net.parent[to] = label, from
			if !queued[to] {
				queued[to], queue = true, append(queue, to)
			}
		}
	}
	for visits := 0; len(queue) > 0 && visits < 8*n*n; visits++ {
		node := queue[0]
		queued[node], queue = false, queue[1:]
		for other := range n {
			if node < n {
				offer(node, n+other, net.cost[node][other])
			} else if net.plan[other][node-n] > 0 {
				offer(node, other, -net.cost[other][node-n])
			}
		}
	}
}

// augment sends all that it can along the path that ends at column last.
func (net *network) augment(supply, demand []float64, last int) {
	n := len(net.cost)
	mass, first := demand[last], net.parent[n+last]
	for ; net.parent[first] >= 0; first = net.parent[net.parent[first]] {
		mass = min(mass, net.plan[first][net.parent[first]-n])
	}
	mass = min(mass, supply[first])
	supply[first] -= mass
	demand[last] -= mass
	for column := n + last; column >= 0; {
		row := net.parent[column]
		net.plan[row][column-n] += mass
		if column = net.parent[row]; column >= 0 {
			net.plan[row][column-n] -= mass
		}
	}
}
