package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa holds the operations in which the instruction sets differ.
type isa interface {
	// vector returns a new register.
	vector() reg.VecVirtual
	// loadQuads fills v four floats at a time, from the addresses that quad gives.
	loadQuads(quad func(int) operand.Mem, v reg.VecVirtual)
	// atMost returns a mask of the elements where x <= limit.
	atMost(x operand.Op, limit reg.VecVirtual) reg.Register
	// addWhere adds the integers x to v under a mask.
	addWhere(mask reg.Register, x, v reg.VecVirtual)
	// moveWhere copies x to v under a mask.
	moveWhere(mask reg.Register, x operand.Mem, v reg.VecVirtual)
}

// greaterOrEqual is a predicate of VCMPPS.
const greaterOrEqual = operand.U8(0x1d)

type avx512 struct{ *build.Context }

func (a avx512) vector() reg.VecVirtual { return a.ZMM() }

func (a avx512) loadQuads(quad func(int) operand.Mem, v reg.VecVirtual) {
	a.VBROADCASTF32X4(quad(0), v)
	for q := 1; q < 4; q++ {
		a.VINSERTF32X4(operand.U8(q), quad(q), v, v)
	}
}

func (a avx512) atMost(x operand.Op, limit reg.VecVirtual) reg.Register {
	mask := a.K()
	a.VCMPPS(greaterOrEqual, x, limit, mask)
	return mask
}

func (a avx512) addWhere(mask reg.Register, x, v reg.VecVirtual) { a.VPADDD(x, v, mask, v) }

func (a avx512) moveWhere(mask reg.Register, x operand.Mem, v reg.VecVirtual) {
	a.VMOVUPS(x, mask, v)
}

type avx2 struct{ *build.Context }

func (a avx2) vector() reg.VecVirtual { return a.YMM() }

func (a avx2) loadQuads(quad func(int) operand.Mem, v reg.VecVirtual) {
	a.VBROADCASTF128(quad(0), v)
	a.VINSERTF128(operand.U8(1), quad(1), v, v)
}

func (a avx2) atMost(x operand.Op, limit reg.VecVirtual) reg.Register {
	mask := a.YMM()
	a.VCMPPS(greaterOrEqual, x, limit, mask)
	return mask
}

func (a avx2) addWhere(mask reg.Register, x, v reg.VecVirtual) {
	masked := a.YMM()
	a.VPAND(x, mask, masked)
	a.VPADDD(masked, v, v)
}

func (a avx2) moveWhere(mask reg.Register, x operand.Mem, v reg.VecVirtual) {
	a.VBLENDVPS(mask, x, v, v)
}
