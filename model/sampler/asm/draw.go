package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror the parent package.
const (
	lanes      = 16
	batchSize  = 16
	maxVectors = 16
	tokenBytes = 8
)

// The scratch memory on the stack.
const (
	vectorBytes = 4 * lanes
	// sumsStride parts two tokens' sums. The spare vector spreads them over the cache's sets.
	sumsStride   = (maxVectors + 1) * vectorBytes
	scalesAt     = 0
	beforeAt     = scalesAt + maxVectors*vectorBytes
	sumsAt       = beforeAt + batchSize*vectorBytes
	scratchBytes = sumsAt + batchSize*sumsStride
)

// kernel writes one function.
type kernel struct {
	*build.Context
	isa
	name     string
	size     int          // of a register, in bytes
	batch    reg.Register // the argument
	scratch  operand.Mem  // aligned to a vector
	rowBytes reg.Register
}

func generate(ctx *build.Context, name string, isa isa) {
	ctx.Function(name)
	ctx.SignatureExpr("func(b *struct{})")
	k := kernel{Context: ctx, isa: isa, name: name, size: int(isa.vector().Size())}
	k.enter()
	k.scale()
	const together = 4 // as many tokens as there are registers for their rows
	for first := 0; first < batchSize; first += together {
		k.weigh(first, together)
	}
	for first := 0; first < batchSize; first += k.size / 4 {
		topic, rest := k.chooseLane(first)
		k.chooseVector(first, topic, rest)
	}
	k.VZEROUPPER()
	k.RET()
}

func (k *kernel) enter() {
	k.batch = k.Load(k.Param("b"), k.GP64())
	k.scratch, k.rowBytes = operand.Mem{Base: k.GP64()}, k.GP64()
	k.LEAQ(k.AllocLocal(scratchBytes+vectorBytes).Offset(vectorBytes), k.scratch.Base)
	k.ANDQ(operand.I8(-vectorBytes), k.scratch.Base)
	k.MOVQ(k.field("vectors"), k.rowBytes)
	k.IMUL3Q(operand.U8(vectorBytes), k.rowBytes, k.rowBytes)
}

func (k *kernel) scale() {
	k.Comment("Scale each topic by 1 / (count + total).")
	one := k.splat(k.ConstData(k.name+"One", operand.F32(1)))
	k.alongRow("scale", k.size, func(at reg.Register) {
		v := k.vector()
		k.VCVTDQ2PS(k.field("counts").Idx(at, 1), v)
		k.VADDPS(k.field("totals").Idx(at, 1), v, v)
		k.VDIVPS(v, one, v)
		k.VMOVUPS(v, k.scratch.Offset(scalesAt).Idx(at, 1))
	})
}

func (k *kernel) weigh(first, n int) {
	k.Commentf("Weigh the topics of tokens %d to %d.", first, first+n-1)
	parts := vectorBytes / k.size
	words, pages := make([]operand.Mem, n), make([]operand.Mem, n)
	sums := make([]reg.VecVirtual, n*parts)
	tokens := k.load("tokens")
	for i := range n {
		words[i] = k.row("words", tokens.Offset((first+i)*tokenBytes))
		pages[i] = k.row("pages", tokens.Offset((first+i)*tokenBytes+4))
	}
	for i := range sums {
		sums[i] = k.zero()
	}
	k.alongRow(fmt.Sprint("weigh", first), vectorBytes, func(at reg.Register) {
		for part := range parts {
			here := func(m operand.Mem) operand.Mem { return m.Offset(part*k.size).Idx(at, 1) }
			scale := k.vector()
			k.VMOVUPS(here(k.scratch.Offset(scalesAt)), scale)
			for i := range n {
				weight, sum := k.vector(), sums[i*parts+part]
				k.VMULPS(here(words[i]), scale, weight)
				k.VMULPS(here(pages[i]), weight, weight)
				k.VADDPS(weight, sum, sum)
				k.VMOVUPS(sum, here(k.sums(first+i)))
			}
		}
	})
}

// chooseLane works on a register's worth of tokens, one in each element. It
// returns their lanes, and what is left of their targets within those lanes.
func (k *kernel) chooseLane(first int) (lane, rest reg.VecVirtual) {
	k.Commentf("Choose a lane for tokens %d onwards.", first)
	through := func(l int) operand.Mem { return k.scratch.Offset(beforeAt + (l*batchSize+first)*4) }
	total := k.zero()
	for l := 0; l < lanes; l += 4 {
		for i, sum := range k.transpose(first, l) {
			k.VADDPS(sum, total, total)
			k.VMOVUPS(total, through(l+i))
		}
	}

	rest = k.vector()
	k.VMOVUPS(k.field("random").Offset(4*first), rest)
	k.VPSRLD(operand.U8(8), rest, rest)
	k.VCVTDQ2PS(rest, rest)
	k.VMULPS(k.splat(k.ConstData(fmt.Sprint(k.name, "Unit", first), operand.F32(0x1p-24))), rest, rest)
	k.VMULPS(total, rest, rest)

	lane, before := k.zero(), k.zero()
	one := k.splat(k.ConstData(fmt.Sprint(k.name, "Step", first), operand.U32(1)))
	for l := range lanes - 1 {
		passed := k.atMost(through(l), rest)
		k.addWhere(passed, one, lane)
		k.moveWhere(passed, through(l), before)
	}
	k.VSUBPS(before, rest, rest)
	return lane, rest
}

// transpose returns the totals of four lanes, with one token in each element.
func (k *kernel) transpose(first, lane int) (columns [4]reg.VecVirtual) {
	var rows, pairs [4]reg.VecVirtual
	for i := range rows {
		totals := func(quad int) operand.Mem {
			return k.sums(first+4*quad+i).Offset(4*lane-vectorBytes).Idx(k.rowBytes, 1)
		}
		rows[i], pairs[i], columns[i] = k.vector(), k.vector(), k.vector()
		k.loadQuads(totals, rows[i])
	}
	k.VUNPCKLPS(rows[1], rows[0], pairs[0])
	k.VUNPCKLPS(rows[3], rows[2], pairs[1])
	k.VUNPCKHPS(rows[1], rows[0], pairs[2])
	k.VUNPCKHPS(rows[3], rows[2], pairs[3])
	k.VUNPCKLPD(pairs[1], pairs[0], columns[0])
	k.VUNPCKHPD(pairs[1], pairs[0], columns[1])
	k.VUNPCKLPD(pairs[3], pairs[2], columns[2])
	k.VUNPCKHPD(pairs[3], pairs[2], columns[3])
	return columns
}

// chooseVector finishes the draw by a binary search down each token's lane.
func (k *kernel) chooseVector(first int, topic, rest reg.VecVirtual) {
	k.Comment("Choose a vector within each lane.")
	starts := k.StaticGlobal(fmt.Sprint(k.name, "Starts", first))
	k.DataAttributes(attr.RODATA | attr.NOPTR)
	for i := range k.size / 4 {
		k.AppendDatum(operand.U32(i * sumsStride / 4))
	}
	k.VPADDD(starts, topic, topic)

	left, half, base := k.GP64(), k.GP64(), k.GP64()
	search, done := fmt.Sprint("search", first), fmt.Sprint("found", first)
	k.MOVQ(k.field("vectors"), left)
	k.Label(search)
	k.MOVQ(left, half)
	k.SHRQ(operand.U8(1), half)
	k.JZ(operand.LabelRef(done))
	k.SUBQ(half, left)
	k.IMUL3Q(operand.U8(lanes), half, half)
	step := k.vector()
	k.VMOVQ(half, step.AsX())
	k.VPBROADCASTD(step.AsX(), step)
	k.LEAQ(k.sums(first).Offset(-vectorBytes).Idx(half, 4), base)
	k.addWhere(k.atMost(k.gather(operand.Mem{Base: base}.Idx(topic, 4)), rest), step, topic)
	k.JMP(operand.LabelRef(search))
	k.Label(done)

	k.VPSUBD(starts, topic, topic)
	k.VPMINSD(k.splat(k.field("last")), topic, topic)
	k.storeBytes(topic, k.field("drawn").Offset(first))
}

// alongRow writes a loop over the byte offsets of a row.
func (k *kernel) alongRow(label string, step int, body func(at reg.Register)) {
	at := k.GP64()
	k.XORL(at.As32(), at.As32())
	k.Label(label)
	body(at)
	k.ADDQ(operand.U8(step), at)
	k.CMPQ(at, k.rowBytes)
	k.JB(operand.LabelRef(label))
}

func (k *kernel) field(name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "batch_" + name}, Base: k.batch}
}

// load returns what a field of the batch points to.
func (k *kernel) load(field string) operand.Mem {
	pointer := k.GP64()
	k.MOVQ(k.field(field), pointer)
	return operand.Mem{Base: pointer}
}

// row returns the address of the row that starts at the given cell of a table.
func (k *kernel) row(table string, cell operand.Mem) operand.Mem {
	row := k.GP64()
	k.MOVL(cell, row.As32())
	k.SHLQ(operand.U8(2), row)
	k.ADDQ(k.field(table), row)
	return operand.Mem{Base: row}
}

func (k *kernel) sums(token int) operand.Mem { return k.scratch.Offset(sumsAt + token*sumsStride) }

func (k *kernel) splat(from operand.Mem) reg.VecVirtual {
	v := k.vector()
	k.VBROADCASTSS(from, v)
	return v
}

func (k *kernel) zero() reg.VecVirtual {
	v := k.vector()
	k.VXORPS(v, v, v)
	return v
}
