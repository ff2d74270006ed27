package vec

const useAVX2 = false

func affineAVX2(int, *float64, *float64, float64, float64)                             {}
func addScaledAVX2(int, *float64, *float64, *float64, float64)                         {}
func addScaledPairAVX2(int, *float64, *float64, *float64, *float64, float64, float64)  {}
func mulAVX2(int, *float64, *float64, *float64)                                        {}
func divAVX2(int, *float64, *float64, *float64)                                        {}
func sqrtAVX2(int, *float64, *float64)                                                 {}
func expAVX2(int, *float64, *float64)                                                  {}
func logAVX2(int, *float64, *float64)                                                  {}
func firstNaNAVX2(int, *float64) int                                                   { return 0 }
func normalDensityAVX2(int, *Sums, *float64, *float64)                                 {}
func logisticFactorsAVX2(int, *Sums, *Sums, *float64, *float64)                        {}
func productAVX2(int, *Sums, *float64)                                                 {}
func langevinTermsAVX2(int, *Sums, *float64, *float64, *float64, float64)              {}
func acceptAVX2(int, *uint64, *float64, *float64) int                                  { return 0 }
func blendAVX2(int, *float64, *float64, *uint64, int)                                  {}
func radialMoveAVX2(n int, a, b, c, d, e, f, g, h *float64, i, j, k, l float64)        {}
func cellsAVX2(int, *int32, *float64, float64, float64, float64)                       {}
func fillAVX2(int, *float64, *sfc, *float64, uint64, float64)                          {}
func gammaCandidatesAVX2(int, *float64, *float64, *float64, float64, float64, float64) {}
