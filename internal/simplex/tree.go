package simplex

// A tree is a basis: a spanning tree of the sources, the sinks and the hub, rooted at the hub.
// Every arc leaves a source or enters a sink, so the arc between a node and its parent points up
// if the node is a source, and down if it is a sink.
//
// The nodes are threaded in a ring in preorder, so the subtree of v is the run from v to last[v].
type tree struct {
	sources, hub int32
	parent       []int32 // -1 at the hub
	next, prev   []int32
	last, size   []int32
	tailPath     []int32 // scratch for cycle
	headPath     []int32
}

// newTree returns the star in which all mass passes through the hub.
func newTree(sources, sinks int) *tree {
	n := sources + sinks + 1
	store := make([]int32, 7*n)
	part := func(k int) []int32 { return store[k*n : (k+1)*n : (k+1)*n] }
	t := &tree{
		sources: int32(sources), hub: int32(n - 1),
		parent: part(0), next: part(1), prev: part(2), last: part(3), size: part(4),
		tailPath: part(5), headPath: part(6),
	}
	for v := range t.hub {
		t.parent[v], t.last[v], t.size[v] = t.hub, v, 1
		t.link(v, v+1)
	}
	t.parent[t.hub], t.last[t.hub], t.size[t.hub] = -1, max(t.hub-1, 0), int32(n)
	t.link(t.hub, 0)
	return t
}

func (t *tree) link(u, v int32) { t.next[u], t.prev[v] = v, u }

// arc returns the ends of the arc between v and its parent.
func (t *tree) arc(v int32) (tail, head int32) {
	if v < t.sources {
		return v, t.parent[v]
	}
	return t.parent[v], v
}

// cycle returns the paths from tail and from head up to their first common ancestor, which is left out.
func (t *tree) cycle(tail, head int32) (tailPath, headPath []int32) {
	tailPath, headPath = t.tailPath[:0], t.headPath[:0]
	parent, size := t.parent, t.size
	for tail != head {
		if size[tail] < size[head] {
			tailPath, tail = append(tailPath, tail), parent[tail]
		} else {
			headPath, head = append(headPath, head), parent[head]
		}
	}
	return tailPath, headPath
}

// rehang cuts the arc above path[cut], and hangs the subtree that falls off from anchor by path[0].
// path and other are the two sides of the cycle; other starts at anchor, unless it is empty.
func (t *tree) rehang(path []int32, cut int, anchor int32, other []int32) {
	parent, next, prev, last, size := t.parent, t.next, t.prev, t.last, t.size
	top := path[cut]
	moved, before := size[top], prev[top]
	t.link(before, next[last[top]])
	for v := parent[top]; v >= 0 && last[v] == last[top]; v = parent[v] {
		last[v] = before
	}

	// Turn the stem over. Each node on it follows its former child, and brings what is left of its
	// subtree: the runs before and after the gap where that child was.
	end := last[path[0]]
	gapStart, gapEnd := prev[path[0]], next[end]
	for k := 1; k <= cut; k++ {
		v, child := path[k], path[k-1]
		start := prev[v]
		t.link(end, v)
		end = gapStart
		if last[v] != last[child] {
			t.link(end, gapEnd)
			end, gapEnd = last[v], next[last[v]]
		}
		gapStart = start
	}
	for k := cut; k > 0; k-- {
		v, child := path[k], path[k-1]
		parent[v], last[v], size[v] = child, end, moved-size[child]
	}
	parent[path[0]], last[path[0]], size[path[0]] = anchor, end, moved

	t.link(end, next[anchor])
	t.link(anchor, path[0])
	for v := anchor; v >= 0 && last[v] == anchor; v = parent[v] {
		last[v] = end
	}
	for _, v := range path[cut+1:] {
		size[v] -= moved
	}
	for _, v := range other {
		size[v] += moved
	}
}
