package sampler

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../draw_amd64.s

func vectorKernels() (found []kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL {
		found = append(found, kernel{"avx512", drawAVX512})
	}
	if cpu.X86.HasAVX2 {
		found = append(found, kernel{"avx2", drawAVX2})
	}
	return found
}

//go:noescape
func drawAVX2(b *batch)

//go:noescape
func drawAVX512(b *batch)
