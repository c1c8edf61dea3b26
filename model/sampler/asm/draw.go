package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These must agree with the parent package.
const (
	lanes      = 16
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
	lanesAt      = beforeAt + lanes*vectorBytes
	restsAt      = lanesAt + vectorBytes
	sumsAt       = restsAt + vectorBytes
	scratchBytes = sumsAt + lanes*sumsStride
)

// together is how many tokens the general registers can follow at once.
const together = 4

// kernel writes one function, which draws a full batch.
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
	for first := 0; first < lanes; first += together {
		k.weigh(first)
	}
	k.chooseLanes()
	for first := 0; first < lanes; first += together {
		k.chooseVectors(first)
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

func (k *kernel) weigh(first int) {
	k.Commentf("Weigh the topics of tokens %d to %d.", first, first+together-1)
	parts := k.parts()
	words, pages := make([]operand.Mem, together), make([]operand.Mem, together)
	tokens := k.load("tokens")
	for i := range together {
		words[i] = k.row("words", tokens.Offset((first+i)*tokenBytes))
		pages[i] = k.row("pages", tokens.Offset((first+i)*tokenBytes+4))
	}
	sums := k.zeros(together * parts)
	k.alongRow(fmt.Sprint("weigh", first), vectorBytes, func(at reg.Register) {
		for part := range parts {
			here := func(m operand.Mem) operand.Mem { return m.Offset(part*k.size).Idx(at, 1) }
			scale := k.vector()
			k.VMOVUPS(here(k.scratch.Offset(scalesAt)), scale)
			for i := range together {
				weight, sum := k.vector(), sums[i*parts+part]
				k.VMULPS(here(words[i]), scale, weight)
				k.VMULPS(here(pages[i]), weight, weight)
				k.VADDPS(weight, sum, sum)
				k.VMOVUPS(sum, here(k.sums(first+i)))
			}
		}
	})
}

// chooseLanes works on the whole batch, with one token in each element. It stores
// their lanes, and what is left of their targets within those lanes. Each step waits
// for the one before, so the registers that make up a vector take turns.
func (k *kernel) chooseLanes() {
	k.Comment("Choose each token's lane.")
	through := func(l, part int) operand.Mem { return k.scratch.Offset(beforeAt + l*vectorBytes + part*k.size) }
	totals := k.zeros(k.parts())
	for l := 0; l < lanes; l += 4 {
		for part, total := range totals {
			for i, sum := range k.transpose(part*k.size/4, l) {
				k.VADDPS(sum, total, total)
				k.VMOVUPS(total, through(l+i, part))
			}
		}
	}

	unit, rests := k.splat(k.ConstData(k.name+"Unit", operand.F32(0x1p-24))), make([]reg.VecVirtual, k.parts())
	for part, total := range totals {
		rest := k.vector()
		k.VMOVUPS(k.field("random").Offset(part*k.size), rest)
		k.VPSRLD(operand.U8(8), rest, rest)
		k.VCVTDQ2PS(rest, rest)
		k.VMULPS(unit, rest, rest)
		k.VMULPS(total, rest, rest)
		rests[part] = rest
	}

	chosen, befores := k.zeros(k.parts()), k.zeros(k.parts())
	count := k.counter()
	for l := range lanes - 1 {
		for part, rest := range rests {
			passed := k.atMost(through(l, part), rest)
			count(passed, chosen[part])
			k.moveWhere(passed, through(l, part), befores[part])
		}
	}
	for part, rest := range rests {
		k.VSUBPS(befores[part], rest, rest)
		k.VMOVUPS(chosen[part], k.scratch.Offset(lanesAt+part*k.size))
		k.VMOVUPS(rest, k.scratch.Offset(restsAt+part*k.size))
	}
}

// transpose returns the totals of four lanes, with one token in each element, from first on.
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

// chooseVectors finishes the draw by a binary search down each token's lane.
// Floats that are not negative compare as integers do, so the general
// registers can search, which is quicker than gathering.
func (k *kernel) chooseVectors(first int) {
	k.Commentf("Choose the vectors of tokens %d to %d.", first, first+together-1)
	var topics, rests [together]reg.GPVirtual
	for i := range together {
		topics[i], rests[i] = k.GP64(), k.GP32()
		k.MOVL(k.scratch.Offset(lanesAt+4*(first+i)), topics[i].As32())
		k.MOVL(k.scratch.Offset(restsAt+4*(first+i)), rests[i])
	}

	search, found := fmt.Sprint("search", first), fmt.Sprint("found", first)
	left, half, probe := k.GP64(), k.GP64(), k.GP64()
	k.MOVQ(k.field("vectors"), left)
	k.Label(search)
	k.MOVQ(left, half)
	k.SHRQ(operand.U8(1), half)
	k.JZ(operand.LabelRef(found))
	k.SUBQ(half, left)
	k.SHLQ(operand.U8(bits.TrailingZeros(lanes)), half)
	for i, topic := range topics {
		k.LEAQ(operand.Mem{Base: topic}.Idx(half, 1), probe)
		k.CMPL(k.sums(first+i).Offset(-vectorBytes).Idx(probe, 4), rests[i])
		k.CMOVQLS(probe, topic)
	}
	k.JMP(operand.LabelRef(search))
	k.Label(found)

	for i, topic := range topics {
		k.CMPL(topic.As32(), k.field("last"))
		k.CMOVLHI(k.field("last"), topic.As32())
		k.MOVB(topic.As8(), k.field("drawn").Offset(first+i))
	}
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

func (k *kernel) zeros(n int) []reg.VecVirtual {
	zeros := make([]reg.VecVirtual, n)
	for i := range zeros {
		zeros[i] = k.vector()
		k.VXORPS(zeros[i], zeros[i], zeros[i])
	}
	return zeros
}

// parts is the number of registers that make up a vector.
func (k *kernel) parts() int { return vectorBytes / k.size }
