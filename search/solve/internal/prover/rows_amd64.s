#include "go_asm.h"
#include "textflag.h"

// These are the truth tables of dst | (src & mask) and of dst | (^src & mask).
#define SET 0xf8
#define CLEAR 0xf2

#define NEXT(label) \
	ADDQ $fragment__size, R8; \
	CMPQ R8, R9;              \
	JNE  label;               \
	VZEROUPPER;               \
	RET

// STEP moves DI and SI on to a fragment's words, and leaves its shape at (R11)(BX*8).
#define STEP(beforeShift) \
	MOVBQSX fragment_before(R8), DX; \
	MOVBQSX fragment_after(R8), AX;  \
	MOVWLZX fragment_shape(R8), BX;  \
	SHLQ    $beforeShift, DX;        \
	IMULQ   CX, AX;                  \
	ADDL    BX, BX;                  \
	ADDQ    DX, DI;                  \
	ADDQ    AX, SI

// PREFETCH moves R10 on to the word after of a later fragment, which is often not in any cache.
#define PREFETCH(distance) \
	MOVBQSX    (distance*fragment__size+fragment_after)(R8), AX; \
	IMULQ      CX, AX;                                           \
	ADDQ       AX, R10;                                          \
	PREFETCHT0 (R10)

#define EIGHT_ROWS(label, table) \
	STEP(6);                                                  \
	VMOVDQU64.Z     (SI), K2, Z2;                             \
	VPBROADCASTQ    shape_starts(R11)(BX*8), Z3;              \
	VMOVDQU64       (DI), Z4;                                 \
	VPERMQ          Z2, Z0, Z2;                               \
	VPMULTISHIFTQB  Z2, Z3, Z2;                               \
	VPTERNLOGQ.BCST $table, shape_mask(R11)(BX*8), Z2, K1, Z4; \
	VMOVDQU64       Z4, (DI);                                 \
	NEXT(label)

// func gatherVectors(before, after *uint64, beforeStride, afterStride int, which uint64, move *move, m *laneMap)
TEXT ·gatherVectors(SB), NOSPLIT, $0-56
	MOVQ   before+0(FP), DI
	MOVQ   after+8(FP), SI
	MOVQ   afterStride+24(FP), CX
	MOVQ   which+32(FP), R10
	MOVQ   move+40(FP), AX
	MOVQ   move_shapes(AX), R11
	MOVQ   move_fragments(AX), R8
	MOVQ   (move_fragments+8)(AX), R9
	LEAQ   (R8)(R9*fragment__size), R9
	MOVQ   m+48(FP), BX
	CMPQ   beforeStride+16(FP), $1
	JEQ    oneRow

	// K1 has the lanes to write, and K2 those that there are to read.
	VPMOVZXBQ laneMap_after(BX), Z0
	MOVBLZX   laneMap_used(BX), AX
	KMOVW     AX, K1
	MOVL      $1, AX
	SHLL      CX, AX
	DECL      AX
	KMOVW     AX, K2
	SHLQ      $3, CX
	TESTQ     R10, R10
	JNE       clearBits

	// Set bits are read from the slices, and clear bits from rows that have just been written.
	MOVQ SI, R10
	MOVL $const_lookAhead, DX

firstWords:
	PREFETCH(0)
	ADDQ $fragment__size, R8
	DECL DX
	JNE  firstWords
	SUBQ $(const_lookAhead*fragment__size), R8

setBits:
	PREFETCH(const_lookAhead)
	EIGHT_ROWS(setBits, SET)

clearBits:
	EIGHT_ROWS(clearBits, CLEAR)

oneRow:
	MOVBLZX laneMap_after(BX), AX
	LEAQ    (SI)(AX*8), SI
	SHLQ    $3, CX

nextWord:
	STEP(3)
	VMOVQ               shape_starts(R11)(BX*8), X3
	VPMULTISHIFTQB.BCST (SI), X3, X2
	VMOVQ               X2, AX
	XORQ                R10, AX
	ANDQ                shape_mask(R11)(BX*8), AX
	ORQ                 AX, (DI)
	NEXT(nextWord)
