#include "go_asm.h"
#include "textflag.h"

// Two 32-bit words to broadcast: a pair of 1s, and a pair of -1s. Then a pair of One.
DATA pairs<>+0(SB)/4, $0x00010001
DATA pairs<>+4(SB)/4, $0xffffffff
DATA pairs<>+8(SB)/4, $(const_One*0x10001)
GLOBL pairs<>(SB), RODATA|NOPTR, $12

// R12 is the bytes in a row, and BX the tile's place in it. The list of changes is
// indexed from its end, R11, by a count that starts at R13. R15 is the result.
#define START \
	MOVQ Step_To(AX), DI; MOVQ (Step_To+8)(AX), R12; ADDQ R12, R12; MOVQ Step_From(AX), SI; \
	MOVQ Step_Weights(AX), R8; MOVQ Step_Output(AX), R9; MOVQ Step_Offsets(AX), R10; \
	MOVQ (Step_Changes+8)(AX), R13; MOVQ Step_Changes(AX), R11; LEAQ (R11)(R13*2), R11; NEGQ R13; \
	LEAQ pairs<>(SB), R14; XORQ BX, BX; XORQ R15, R15

// NEXT_ROW points AX at a change's weights, and fills a register with 1 or -1 to
// multiply them by. That spares a branch that could not be predicted.
#define NEXT_ROW(sign) \
	MOVWLZX (R11)(CX*2), AX; MOVL AX, DX; ANDL $1, DX; SHRL $1, AX; \
	MOVL (R10)(AX*4), AX; LEAQ (R8)(AX*2), AX; VPBROADCASTD (R14)(DX*4), sign

// NEXT_TILE adds the lanes of Y0 to the result, and moves on by some bytes.
#define NEXT_TILE(bytes) \
	VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0; VPSHUFD $0x4e, X0, X1; VPADDD X1, X0, X0; \
	VPSHUFD $0xb1, X0, X1; VPADDD X1, X0, X0; VMOVD X0, AX; MOVLQSX AX, AX; ADDQ AX, R15; \
	ADDQ $bytes, R8; ADDQ $bytes, BX

#define EACH_Y(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define LOAD_Y(at, sums) VMOVDQU at(SI)(BX*1), sums
#define ADD_Y(at, sums) VPMULLW at(AX), Y8, Y9; VPADDW Y9, sums, sums
#define OUTPUT_Y(at, sums) \
	VMOVDQU sums, at(DI)(BX*1); VPMAXSW Y12, sums, sums; VPMINSW Y13, sums, sums; \
	VPMULLW at(R9)(BX*1), sums, Y9; VPMADDWD Y9, sums, sums

// func stepAVX2(s *Step) int64
TEXT ·stepAVX2(SB), NOSPLIT, $0-16
	MOVQ s+0(FP), AX
	START
	VPXOR Y12, Y12, Y12
	VPBROADCASTD 8(R14), Y13

tile:
	EACH_Y(LOAD_Y)
	MOVQ  R13, CX
	TESTQ CX, CX
	JZ    output

change:
	NEXT_ROW(Y8)
	EACH_Y(ADD_Y)
	INCQ CX
	JNZ  change

output:
	EACH_Y(OUTPUT_Y)
	VPADDD Y1, Y0, Y0; VPADDD Y3, Y2, Y2; VPADDD Y5, Y4, Y4; VPADDD Y7, Y6, Y6
	VPADDD Y2, Y0, Y0; VPADDD Y6, Y4, Y4; VPADDD Y4, Y0, Y0
	NEXT_TILE(256)
	CMPQ BX, R12
	JB   tile

	VZEROUPPER
	MOVQ R15, ret+8(FP)
	RET

// AVX-512 holds two tiles at once while there are two left. Their dot product
// just fits 32 bits. It builds up in Z10 and Z11.
#define ONE_TILE(op) op(0, Z0, Z10); op(64, Z1, Z11); op(128, Z2, Z10); op(192, Z3, Z11)
#define TWO_TILES(op) ONE_TILE(op); op(256, Z4, Z10); op(320, Z5, Z11); op(384, Z6, Z10); op(448, Z7, Z11)
#define LOAD_Z(at, sums, dot) VMOVDQU64 at(SI)(BX*1), sums
#define ADD_Z(at, sums, dot) VPMULLW at(AX), Z8, Z9; VPADDW Z9, sums, sums
#define CLIP_Z(at, sums) \
	VMOVDQU64 sums, at(DI)(BX*1); VPMAXSW Z12, sums, sums; VPMINSW Z13, sums, sums; VPMULLW at(R9)(BX*1), sums, Z9
#define OUTPUT_Z(at, sums, dot) CLIP_Z(at, sums); VPMADDWD Z9, sums, sums; VPADDD sums, dot, dot
#define OUTPUT_VNNI(at, sums, dot) CLIP_Z(at, sums); VPDPWSSD Z9, sums, dot

#define PASS_Z(tiles, bytes, OUTPUT, change, output) \
	tiles(LOAD_Z); MOVQ R13, CX; TESTQ CX, CX; JZ output; \
change: \
	NEXT_ROW(Z8); tiles(ADD_Z); INCQ CX; JNZ change; \
output: \
	VPXORD Z10, Z10, Z10; VPXORD Z11, Z11, Z11; tiles(OUTPUT); \
	VPADDD Z11, Z10, Z0; VEXTRACTI64X4 $1, Z0, Y1; VPADDD Y1, Y0, Y0; NEXT_TILE(bytes)

#define STEP_Z(OUTPUT) \
	START; VPXORD Z12, Z12, Z12; VPBROADCASTD 8(R14), Z13; \
	TESTQ $256, R12; JZ more; \
	PASS_Z(ONE_TILE, 256, OUTPUT, change1, output1); JMP more; \
two: \
	PASS_Z(TWO_TILES, 512, OUTPUT, change2, output2); \
more: \
	CMPQ BX, R12; JB two; VZEROUPPER

// func stepAVX512(s *Step) int64
TEXT ·stepAVX512(SB), NOSPLIT, $0-16
	MOVQ s+0(FP), AX
	STEP_Z(OUTPUT_Z)
	MOVQ R15, ret+8(FP)
	RET

// func stepVNNI(s *Step) int64
TEXT ·stepVNNI(SB), NOSPLIT, $0-16
	MOVQ s+0(FP), AX
	STEP_Z(OUTPUT_VNNI)
	MOVQ R15, ret+8(FP)
	RET

// bothAVX512 holds a tile of each step at once: White's in Z0 to Z3, and Black's in Z4 to Z7.
#define WHITE(op) op(0, Z0, Z10); op(64, Z1, Z11); op(128, Z2, Z10); op(192, Z3, Z11)
#define BLACK(op) op(0, Z4, Z10); op(64, Z5, Z11); op(128, Z6, Z10); op(192, Z7, Z11)

// func bothAVX512(white, black *Step) int64
TEXT ·bothAVX512(SB), NOSPLIT, $0-24
	MOVQ white+0(FP), AX
	START
	VPXORD Z12, Z12, Z12
	VPBROADCASTD 8(R14), Z13

tile:
	MOVQ white+0(FP), AX; MOVQ Step_From(AX), SI; WHITE(LOAD_Z)
	MOVQ black+8(FP), AX; MOVQ Step_From(AX), SI; BLACK(LOAD_Z)
	MOVQ  Step_Offsets(AX), DI
	MOVQ  R13, CX
	TESTQ CX, CX
	JZ    output

change:
	MOVWLZX (R11)(CX*2), SI; SHRL $1, SI; MOVL (DI)(SI*4), SI
	NEXT_ROW(Z8); WHITE(ADD_Z)
	LEAQ (R8)(SI*2), AX; BLACK(ADD_Z)
	INCQ CX
	JNZ  change

output:
	VPXORD Z10, Z10, Z10; VPXORD Z11, Z11, Z11
	MOVQ white+0(FP), AX; MOVQ Step_To(AX), DI; MOVQ Step_Output(AX), R9; WHITE(OUTPUT_Z)
	MOVQ black+8(FP), AX; MOVQ Step_To(AX), DI; MOVQ Step_Output(AX), R9; BLACK(OUTPUT_Z)
	VPADDD Z11, Z10, Z0; VEXTRACTI64X4 $1, Z0, Y1; VPADDD Y1, Y0, Y0
	NEXT_TILE(256)
	CMPQ BX, R12
	JB   tile

	VZEROUPPER
	MOVQ R15, ret+16(FP)
	RET
