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
	// counter returns an operation that adds one to the integers of v under a mask.
	counter() func(mask reg.Register, v reg.VecVirtual)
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

func (a avx512) counter() func(reg.Register, reg.VecVirtual) {
	one := a.ZMM()
	a.VBROADCASTSS(a.ConstData("drawAVX512Step", operand.U32(1)), one)
	return func(mask reg.Register, v reg.VecVirtual) { a.VPADDD(one, v, mask, v) }
}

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

// A mask's elements are minus one where it holds.
func (a avx2) counter() func(reg.Register, reg.VecVirtual) {
	return func(mask reg.Register, v reg.VecVirtual) { a.VPSUBD(mask, v, v) }
}

func (a avx2) moveWhere(mask reg.Register, x operand.Mem, v reg.VecVirtual) {
	a.VBLENDVPS(mask, x, v, v)
}
