package vec

import "math"

// LangevinTerms adds s*(a*s + b*z) to sums, where s = g + h.
func LangevinTerms(sums *Sums, z, g, h []float64, a, b float64) {
	g, h = fit(g, len(z)), fit(h, len(z))
	n := head(len(z))
	if n > 0 {
		langevinTermsAVX2(n, &sums[0], &z[0], &g[0], &h[0], a, b)
	}
	for i := n; i < len(z); i++ {
		s := g[i] + h[i]
		sums[uint(i)%Lanes] += float64((float64(a*s) + float64(b*z[i])) * s)
	}
}

// Accept makes Metropolis decisions, and returns the number of acceptances. It
// sets mask to all ones where logRatio + exponential > 0, and to zero elsewhere,
// so that NaN rejects.
func Accept(mask []uint64, logRatio, exponential []float64) (accepted int) {
	mask, exponential = fit(mask, len(logRatio)), fit(exponential, len(logRatio))
	n := head(len(logRatio))
	if n > 0 {
		accepted = acceptAVX2(n, &mask[0], &logRatio[0], &exponential[0])
	}
	for i := n; i < len(logRatio); i++ {
		var bit uint64
		if logRatio[i]+exponential[i] > 0 {
			bit = 1
		}
		mask[i] = -bit
		accepted += int(bit)
	}
	return accepted
}

// Blend copies src to dst in the columns that mask, from [Accept], selects.
// Both are whole rows of len(mask) elements, and that is a multiple of [Lanes].
func Blend(dst, src []float64, mask []uint64) {
	dst = fit(dst, len(src))
	if len(mask)%Lanes != 0 || len(src)%len(mask) != 0 {
		panic("vec: Blend needs whole rows of whole lanes")
	}
	if head(len(src)) > 0 {
		blendAVX2(len(src), &dst[0], &src[0], &mask[0], len(mask))
		return
	}
	for column, selected := range mask {
		if selected != 0 {
			for i := column; i < len(src); i += len(mask) {
				dst[i] = src[i]
			}
		}
	}
}

// RadialMove proposes y = (1+pull) x + sigma z, for z standard normal, in terms
// of x's component along a fixed axis and its distance from that axis.
//
// from holds len(chi) components and then as many distances, and to receives
// y's. noise holds z's components in the same two directions, and chi its
// squared length in all the others. change receives weight * (|y|² - |x|²),
// computed from the increments, so that two large squares never cancel.
func RadialMove(to, change, from, noise, chi []float64, pull, sigma, weight float64) {
	w := len(chi)
	to, change, from, noise = fit(to, 2*w), fit(change, w), fit(from, 2*w), fit(noise, 2*w)
	variance := sigma * sigma
	n := head(w)
	if n > 0 {
		radialMoveAVX2(n, &to[0], &to[w], &change[0], &from[0], &from[w], &noise[0], &noise[w], &chi[0],
			pull, sigma, variance, weight)
	}
	for i := n; i < w; i++ {
		u, r := from[i], from[w+i]
		du := float64(pull*u) + float64(sigma*noise[i])
		dr := float64(pull*r) + float64(sigma*noise[w+i])
		across := float64(variance * chi[i])
		u1, r1 := u+du, r+dr
		change[i] = (float64((u1+u)*du) + float64((r1+r)*dr) + across) * weight
		to[i], to[w+i] = u1, math.Sqrt(float64(r1*r1)+across)
	}
}
