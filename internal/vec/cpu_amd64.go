package vec

import "golang.org/x/sys/cpu"

// useAVX2 selects the kernels. GODEBUG=cpu.avx2=off turns it off.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT
