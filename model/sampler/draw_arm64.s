// The NEON kernel follows drawPortable step by step. It draws four tokens at a
// time, and a vector of 16 lanes takes four registers.

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions on four floats. They take register
// numbers, with the destination first.
#define OP(code, d, n, m) WORD $((code) | (m)<<16 | (n)<<5 | (d))
#define FADD4(d, n, m)    OP(0x4e20d400, d, n, m)
#define FSUB4(d, n, m)    OP(0x4ea0d400, d, n, m)
#define FMUL4(d, n, m)    OP(0x6e20dc00, d, n, m)
#define FDIV4(d, n, m)    OP(0x6e20fc00, d, n, m)
#define FCMGE4(d, n, m)   OP(0x6e20e400, d, n, m)
#define SCVTF4(d, n)      OP(0x4e21d800, d, n, 0)
#define UCVTF4_24(d, n)   OP(0x6f28e400, d, n, 0) // also divides by 2^24

#define BATCH   R0
#define VECTORS R1
#define GROUP   R2 // the first token of the four in hand
#define LEFT    R3 // vectors
#define SCALES  R19
#define SUMS    R20

// ROW_BYTES is the room for the scales, and for each token's running sums.
#define ROW_BYTES (const_maxVectors*const_lanes*4)

#define ZERO(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16

// ROWS reads the next token from R21 and finds its rows in the tables at R22 and R23.
#define ROWS(word, page) \
	LDPW.P 8(R21), (word, page); \
	ADD    word<<2, R22, word;   \
	ADD    page<<2, R23, page

// WEIGH4 adds the weights of one quarter of a vector to register sum.
#define WEIGH4(quarter, sum) \
	FMUL4(4+quarter, 4+quarter, quarter);   \
	FMUL4(4+quarter, 4+quarter, 8+quarter); \
	FADD4(sum+quarter, sum+quarter, 4+quarter)

// WEIGH adds a token's next vector, scaled by V0 to V3, to the registers from sum.
#define WEIGH(word, page, sum) \
	VLD1.P 64(word), [V4.S4, V5.S4, V6.S4, V7.S4];   \
	VLD1.P 64(page), [V8.S4, V9.S4, V10.S4, V11.S4]; \
	WEIGH4(0, sum); WEIGH4(1, sum); WEIGH4(2, sum); WEIGH4(3, sum)

// TRANSPOSE turns four lanes of each token, in a to d, into four tokens of
// each lane, in w to z. It overwrites a to d.
#define TRANSPOSE(a, b, c, d, w, x, y, z) \
	VZIP1 b.S4, a.S4, x.S4; \
	VZIP2 b.S4, a.S4, a.S4; \
	VZIP1 d.S4, c.S4, b.S4; \
	VZIP2 d.S4, c.S4, c.S4; \
	VZIP1 b.D2, x.D2, w.D2; \
	VZIP2 b.D2, x.D2, x.D2; \
	VZIP1 c.D2, a.D2, y.D2; \
	VZIP2 c.D2, a.D2, z.D2

// CARRY3 continues the running sum in register n through the next three.
#define CARRY3(n) FADD4(n+1, n, n+1); FADD4(n+2, n+1, n+2); FADD4(n+3, n+2, n+3)

// PASS counts a lane in V17, and keeps its running sum in V18, wherever the
// target in V16 lies beyond it.
#define PASS(n, sum) \
	FCMGE4(19, 16, n);            \
	VSUB V19.S4, V17.S4, V17.S4;  \
	VBIT V19.B16, sum.B16, V18.B16

// PROBE is one step of a binary search: it moves topic on by R21 if the vector
// before that is within rest. Floats that are not negative compare as integers do.
#define PROBE(i, topic, rest) \
	ADD   R21, topic, R22;                           \
	ADD   R22<<2, SUMS, R23;                         \
	MOVWU (i*ROW_BYTES-const_lanes*4)(R23), R23;     \
	CMPW  rest, R23;                                 \
	CSEL  LS, R22, topic, topic

// STORE writes a topic, at most R22, to the drawn topics at R21.
#define STORE(i, topic) \
	CMPW R22, topic;            \
	CSEL HI, R22, topic, topic; \
	MOVB topic, (batch_drawn+i)(R21)

// func drawNEON(b *batch)
TEXT ·drawNEON(SB), 0, $5120-8
	MOVD b+0(FP), BATCH
	MOVD batch_vectors(BATCH), VECTORS
	MOVD $scratch-5120(SP), SCALES
	ADD  $ROW_BYTES, SCALES, SUMS

	// Scale each topic by 1 / (count + total).
	ADD   $batch_counts, BATCH, R4
	ADD   $batch_totals, BATCH, R5
	MOVD  SCALES, R6
	LSL   $2, VECTORS, LEFT
	FMOVS $1.0, F2
	VDUP  V2.S[0], V2.S4

scale:
	VLD1.P 16(R4), [V0.S4]
	VLD1.P 16(R5), [V1.S4]
	SCVTF4(0, 0)
	FADD4(0, 0, 1)
	FDIV4(0, 2, 0)
	VST1.P [V0.S4], 16(R6)
	SUB    $1, LEFT
	CBNZ   LEFT, scale

	MOVD ZR, GROUP

group:
	// Weigh the topics of four tokens, into V16 to V31.
	MOVD batch_tokens(BATCH), R21
	ADD  GROUP<<3, R21
	MOVD batch_words(BATCH), R22
	MOVD batch_pages(BATCH), R23
	ROWS(R4, R5)
	ROWS(R6, R7)
	ROWS(R8, R9)
	ROWS(R10, R11)
	MOVD SUMS, R12
	ADD  $ROW_BYTES, R12, R13
	ADD  $ROW_BYTES, R13, R14
	ADD  $ROW_BYTES, R14, R15
	MOVD SCALES, R21
	MOVD VECTORS, LEFT
	ZERO(V16, V17, V18, V19)
	ZERO(V20, V21, V22, V23)
	ZERO(V24, V25, V26, V27)
	ZERO(V28, V29, V30, V31)

weigh:
	VLD1.P 64(R21), [V0.S4, V1.S4, V2.S4, V3.S4]
	WEIGH(R4, R5, 16)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(R12)
	WEIGH(R6, R7, 20)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], 64(R13)
	WEIGH(R8, R9, 24)
	VST1.P [V24.S4, V25.S4, V26.S4, V27.S4], 64(R14)
	WEIGH(R10, R11, 28)
	VST1.P [V28.S4, V29.S4, V30.S4, V31.S4], 64(R15)
	SUB    $1, LEFT
	CBNZ   LEFT, weigh

	// Sum across the lanes, into V0 to V15, with one token in each element.
	TRANSPOSE(V16, V20, V24, V28, V0, V1, V2, V3)
	TRANSPOSE(V17, V21, V25, V29, V4, V5, V6, V7)
	TRANSPOSE(V18, V22, V26, V30, V8, V9, V10, V11)
	TRANSPOSE(V19, V23, V27, V31, V12, V13, V14, V15)
	CARRY3(0); CARRY3(3); CARRY3(6); CARRY3(9); CARRY3(12)

	// Choose each token's lane.
	ADD   $batch_random, BATCH, R21
	ADD   GROUP<<2, R21
	VLD1  (R21), [V20.S4]
	ZERO(V16, V17, V18, V19)
	VUSHR $8, V20.S4, V20.S4
	UCVTF4_24(20, 20)
	FMUL4(16, 20, 15)
	PASS(0, V0); PASS(1, V1); PASS(2, V2); PASS(3, V3); PASS(4, V4)
	PASS(5, V5); PASS(6, V6); PASS(7, V7); PASS(8, V8); PASS(9, V9)
	PASS(10, V10); PASS(11, V11); PASS(12, V12); PASS(13, V13); PASS(14, V14)
	FSUB4(16, 16, 18)

	// Choose the vector within each lane.
	VMOV V17.S[0], R4; VMOV V16.S[0], R5
	VMOV V17.S[1], R6; VMOV V16.S[1], R7
	VMOV V17.S[2], R8; VMOV V16.S[2], R9
	VMOV V17.S[3], R10; VMOV V16.S[3], R11
	MOVD VECTORS, LEFT

search:
	LSR $1, LEFT, R21
	CBZ R21, found
	SUB R21, LEFT
	LSL $4, R21
	PROBE(0, R4, R5)
	PROBE(1, R6, R7)
	PROBE(2, R8, R9)
	PROBE(3, R10, R11)
	B   search

found:
	ADD   GROUP, BATCH, R21
	MOVWU batch_last(BATCH), R22
	STORE(0, R4)
	STORE(1, R6)
	STORE(2, R8)
	STORE(3, R10)

	ADD  $4, GROUP
	MOVD batch_width(BATCH), R21
	CMP  R21, GROUP
	BLO  group
	RET
