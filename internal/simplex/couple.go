package simplex

// Masses is the arithmetic of one type of mass. Sub must leave its arguments unchanged.
type Masses[T any] struct {
	Sub  func(a, b T) T
	Cmp  func(a, b T) int
	Sign func(a T) int
}

// Couple turns shipments between sites into shipments between atoms, several of which may share a
// site. Atom i lies at site[i], and may send mu[i] and receive nu[i]. Whatever can still be matched
// within a site afterwards stays there. It modifies mu and nu.
func Couple[T any](m Masses[T], site []int, sites int, mu, nu []T, moves []Shipment[T]) []Shipment[T] {
	senders, receivers := newQueues(m, site, sites, mu), newQueues(m, site, sites, nu)
	coupling := make([]Shipment[T], 0, len(moves)+len(site)/2)
	// ship matches the first atoms at two sites, up to limit if there is one, and returns the mass.
	ship := func(from, to int, limit *T) T {
		i, j := senders.first[from], receivers.first[to]
		mass := mu[i]
		if m.Cmp(nu[j], mass) < 0 {
			mass = nu[j]
		}
		if limit != nil && m.Cmp(*limit, mass) < 0 {
			mass = *limit
		}
		coupling = append(coupling, Shipment[T]{i, j, mass})
		if mu[i] = m.Sub(mu[i], mass); m.Sign(mu[i]) == 0 {
			senders.first[from] = senders.next[i]
		}
		if nu[j] = m.Sub(nu[j], mass); m.Sign(nu[j]) == 0 {
			receivers.first[to] = receivers.next[j]
		}
		return mass
	}
	for _, move := range moves {
		for left := move.Mass; m.Sign(left) > 0; {
			left = m.Sub(left, ship(move.Source, move.Sink, &left))
		}
	}
	for s := range sites {
		for senders.first[s] >= 0 && receivers.first[s] >= 0 {
			ship(s, s, nil)
		}
	}
	return coupling
}

// queues links the atoms that have mass at each site. -1 ends a queue.
type queues struct{ first, next []int }

func newQueues[T any](m Masses[T], site []int, sites int, mass []T) queues {
	q := queues{make([]int, sites), make([]int, len(site))}
	for s := range q.first {
		q.first[s] = -1
	}
	for i := len(site) - 1; i >= 0; i-- {
		if m.Sign(mass[i]) > 0 {
			q.first[site[i]], q.next[i] = i, q.first[site[i]]
		}
	}
	return q
}
