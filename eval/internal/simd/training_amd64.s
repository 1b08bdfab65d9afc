#include "go_asm.h"
#include "textflag.h"

DATA one<>+0(SB)/4, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $4

// With AVX2 one perspective's columns fill Y0 to Y7. With AVX-512 White's are in Z0 to Z3, and Black's in Z4 to Z7.
#define EACH_Y(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define WHITE_Z(op) op(0, Z0); op(64, Z1); op(128, Z2); op(192, Z3)
#define BLACK_Z(op) op(0, Z4); op(64, Z5); op(128, Z6); op(192, Z7)

// BX is the pass, DI its sums, and R12 the sums before or the slopes. SI is the weights or their
// gradient, R8 the changes and R9 their end, R10 the output weights and R11 their gradient.
#define ARGUMENTS(other, rows) \
	MOVQ Pass_Sums(BX), DI; MOVQ other(BX), R12; MOVQ rows(BX), SI; \
	MOVQ Pass_Changes(BX), R8; MOVQ (Pass_Changes+8)(BX), R9; LEAQ (R8)(R9*8), R9
#define NEXT_SIDE ADDQ $256, DI; ADDQ $256, R12

// ROW points AX at a row. A sign is 1 or -1, so fusing its multiplication changes no bit.
#define ROW(number) MOVWLZX number, AX; SHLQ $8, AX; ADDQ SI, AX
#define LOAD(at, r) VMOVUPS at(R12), r
#define GATHER_Y(at, r) VFMADD231PS at(AX), Y9, r
#define GATHER_Z(at, r) VFMADD231PS at(AX), Z9, r
#define SCATTER(at, r, t, sign) VMOVUPS at(AX), t; VFMADD231PS r, sign, t; VMOVUPS t, at(AX)
#define SCATTER_Y(at, r) SCATTER(at, r, Y8, Y9)
#define SCATTER_Z(at, r) SCATTER(at, r, Z8, Z9)
#define ACTIVATE(at, r, zero, one) \
	VMOVUPS r, at(DI); VMAXPS zero, r, r; VMINPS one, r, r; VMULPS r, r, r; VMULPS at(R10), r, r
#define ACTIVATE_Y(at, r) ACTIVATE(at, r, Y12, Y13)
#define ACTIVATE_Z(at, r) ACTIVATE(at, r, Z12, Z13); VADDPS r, Z10, Z10

// REDUCE adds the 16 lanes of Y10 and Y11 into X10.
#define REDUCE \
	VADDPS Y11, Y10, Y10; VEXTRACTF128 $1, Y10, X11; VADDPS X11, X10, X10; \
	VMOVHLPS X10, X10, X11; VADDPS X11, X10, X10; VMOVSHDUP X10, X11; VADDSS X11, X10, X10

// func forwardAVX2(p *Pass) float32
TEXT ·forwardAVX2(SB), NOSPLIT, $0-12
	MOVQ p+0(FP), BX
	ARGUMENTS(Pass_From, Pass_Weights)
	VXORPS Y10, Y10, Y10
	VXORPS Y11, Y11, Y11
	VXORPS Y12, Y12, Y12
	VBROADCASTSS one<>(SB), Y13
	XORQ DX, DX

side:
	EACH_Y(LOAD)
	MOVQ R8, CX
	JMP  more

change:
	VBROADCASTSS RowChange_Sign(CX), Y9
	ROW((CX)(DX*2))
	EACH_Y(GATHER_Y)
	ADDQ $8, CX

more:
	CMPQ CX, R9
	JB   change
	MOVQ Pass_Output(BX)(DX*8), R10
	EACH_Y(ACTIVATE_Y)
	VADDPS Y0, Y10, Y10; VADDPS Y1, Y11, Y11; VADDPS Y2, Y10, Y10; VADDPS Y3, Y11, Y11
	VADDPS Y4, Y10, Y10; VADDPS Y5, Y11, Y11; VADDPS Y6, Y10, Y10; VADDPS Y7, Y11, Y11
	NEXT_SIDE
	XORQ $1, DX
	JNZ  side

	REDUCE
	VMOVSS X10, ret+8(FP)
	VZEROUPPER
	RET

// func forwardAVX512(p *Pass) float32
TEXT ·forwardAVX512(SB), NOSPLIT, $0-12
	MOVQ p+0(FP), BX
	ARGUMENTS(Pass_From, Pass_Weights)
	VPXORD Z10, Z10, Z10
	VPXORD Z12, Z12, Z12
	VBROADCASTSS one<>(SB), Z13
	WHITE_Z(LOAD)
	ADDQ $256, R12
	BLACK_Z(LOAD)
	JMP  more

change:
	VBROADCASTSS RowChange_Sign(R8), Z9
	ROW(0(R8))
	WHITE_Z(GATHER_Z)
	ROW(2(R8))
	BLACK_Z(GATHER_Z)
	ADDQ $8, R8

more:
	CMPQ R8, R9
	JB   change
	MOVQ Pass_Output(BX), R10
	WHITE_Z(ACTIVATE_Z)
	NEXT_SIDE
	MOVQ (Pass_Output+8)(BX), R10
	BLACK_Z(ACTIVATE_Z)
	VEXTRACTF64X4 $1, Z10, Y11
	REDUCE
	VMOVSS X10, ret+8(FP)
	VZEROUPPER
	RET

// SLOPE leaves in r the slope of the loss by a sum, if that is below 1, and in sum the sum.
#define SLOPE(at, r, sum, t, zero, one, slope) \
	VMOVUPS at(DI), sum; VMAXPS zero, sum, t; VMINPS one, t, t; VMULPS slope, t, r; \
	VMULPS  r, t, t; VADDPS at(R11), t, t; VMOVUPS t, at(R11); \
	VADDPS  r, r, r; VMULPS at(R10), r, r
#define ACCUMULATE(at, r) VADDPS at(R12), r, r; VMOVUPS r, at(R12)
#define SLOPE_Y(at, r) SLOPE(at, r, Y8, Y9, Y12, Y13, Y14); VCMPPS $1, Y13, Y8, Y8; VANDPS Y8, r, r; ACCUMULATE(at, r)
#define SLOPE_Z(at, r) SLOPE(at, r, Z8, Z9, Z12, Z13, Z14); VCMPPS $1, Z13, Z8, K1; VMOVAPS.Z r, K1, r; ACCUMULATE(at, r)

// One side comes after the other, since both may add to one row. The sums of the
// fourth position before are prefetched, as a batch's do not fit the cache.
#define PREFETCH_SUMS PREFETCHT0 -2048(DI); PREFETCHT0 -1984(DI); PREFETCHT0 -1920(DI); PREFETCHT0 -1856(DI)
#define BACKWARD(each, slope, scatter, sign) \
	XORQ DX, DX; \
side: \
	PREFETCH_SUMS; MOVQ Pass_Output(BX)(DX*8), R10; MOVQ Pass_OutputGradient(BX)(DX*8), R11; each(slope); \
	MOVQ R8, CX; JMP more; \
change: \
	VBROADCASTSS RowChange_Sign(CX), sign; ROW((CX)(DX*2)); each(scatter); ADDQ $8, CX; \
more: \
	CMPQ CX, R9; JB change; NEXT_SIDE; XORQ $1, DX; JNZ side; VZEROUPPER

// func backwardAVX2(p *Pass)
TEXT ·backwardAVX2(SB), NOSPLIT, $0-8
	MOVQ p+0(FP), BX
	ARGUMENTS(Pass_Slopes, Pass_Gradient)
	VXORPS Y12, Y12, Y12
	VBROADCASTSS one<>(SB), Y13
	VBROADCASTSS Pass_Slope(BX), Y14
	BACKWARD(EACH_Y, SLOPE_Y, SCATTER_Y, Y9)
	RET

// func backwardAVX512(p *Pass)
TEXT ·backwardAVX512(SB), NOSPLIT, $0-8
	MOVQ p+0(FP), BX
	ARGUMENTS(Pass_Slopes, Pass_Gradient)
	VPXORD Z12, Z12, Z12
	VBROADCASTSS one<>(SB), Z13
	VBROADCASTSS Pass_Slope(BX), Z14
	BACKWARD(WHITE_Z, SLOPE_Z, SCATTER_Z, Z9)
	RET

#define ADD(at, r) VMOVUPS at(SI), r; VADDPS at(DX), r, r; VMOVUPS r, at(DI)

// func addAVX2(to, a, b *Row)
TEXT ·addAVX2(SB), NOSPLIT, $0-24
	MOVQ to+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	EACH_Y(ADD)
	VZEROUPPER
	RET

// func adamAVX2(a *Adam)
TEXT ·adamAVX2(SB), NOSPLIT, $0-8
	MOVQ a+0(FP), AX
	MOVQ Adam_Weights(AX), DI
	MOVQ (Adam_Weights+8)(AX), CX
	ANDQ $-8, CX
	MOVQ Adam_Gradient(AX), SI
	MOVQ Adam_Mean(AX), R8
	MOVQ Adam_Square(AX), R9
	VXORPS Y7, Y7, Y7
	VBROADCASTSS Adam_Rate(AX), Y8
	VBROADCASTSS Adam_MeanRate(AX), Y9
	VBROADCASTSS Adam_SquareRate(AX), Y10
	VBROADCASTSS Adam_Epsilon(AX), Y11
	VBROADCASTSS Adam_Keep(AX), Y12
	VBROADCASTSS Adam_Limit(AX), Y13
	VSUBPS Y13, Y7, Y14
	XORQ BX, BX
	JMP  more

eight:
	VMOVUPS (SI)(BX*4), Y0
	VMOVUPS Y7, (SI)(BX*4)
	VCMPPS  $4, Y7, Y0, Y6          // where the slope is not zero
	VMOVUPS (R8)(BX*4), Y1
	VSUBPS  Y1, Y0, Y3
	VMULPS  Y9, Y3, Y3
	VANDPS  Y6, Y3, Y3
	VADDPS  Y3, Y1, Y1
	VMOVUPS Y1, (R8)(BX*4)
	VMOVUPS (R9)(BX*4), Y2
	VMULPS  Y0, Y0, Y3
	VSUBPS  Y2, Y3, Y3
	VMULPS  Y10, Y3, Y3
	VANDPS  Y6, Y3, Y3
	VADDPS  Y3, Y2, Y2
	VMOVUPS Y2, (R9)(BX*4)
	VSQRTPS Y2, Y2
	VADDPS  Y11, Y2, Y2
	VMULPS  Y8, Y1, Y1
	VDIVPS  Y2, Y1, Y1
	VANDPS  Y6, Y1, Y1
	VMOVUPS (DI)(BX*4), Y0
	VSUBPS  Y1, Y0, Y0
	VMULPS  Y12, Y0, Y0
	VMAXPS  Y14, Y0, Y0
	VMINPS  Y13, Y0, Y0
	VMOVUPS Y0, (DI)(BX*4)
	ADDQ    $8, BX

more:
	CMPQ BX, CX
	JB   eight
	VZEROUPPER
	RET
