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
	label      []float64 // keeps the reduced costs from being negative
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
		net.augment(p.A, p.B, net.search(p.A, p.B))
	}

	answer := guard.Answer{Coupling: net.plan, Potential: slices.Repeat([]float64{math.Inf(1)}, n)}
	for i, row := range net.cost {
		for j, c := range row {
			answer.Value += c * net.plan[i][j]
			answer.Potential[i] = min(answer.Potential[i], c-net.label[n+j])
		}
	}
	return answer
}

// search finds the nearest column with demand left, by Dijkstra's method on the
// reduced costs, and raises the labels so that the path to it costs nothing.
func (net *network) search(supply, demand []float64) (column int) {
	n := len(net.cost)
	distance, settled := slices.Repeat([]float64{math.Inf(1)}, 2*n), make([]bool, 2*n)
	for i, left := range supply {
		if left > 0 {
			distance[i], net.parent[i] = 0, -1
		}
	}
	offer := func(from, to int, cost float64) {
		if d := distance[from] + max(0, cost+net.label[from]-net.label[to]); d < distance[to] {
			distance[to], net.parent[to] = d, from
		}
	}
	for {
		node := slices.Index(settled, false)
		for other, d := range distance {
			if !settled[other] && d < distance[node] {
				node = other
			}
		}
		if node >= n && demand[node-n] > 0 {
			for other, d := range distance {
				net.label[other] += min(d, distance[node])
			}
			return node - n
		}
		settled[node] = true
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
