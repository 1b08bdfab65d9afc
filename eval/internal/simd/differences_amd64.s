#include "textflag.h"

// The bytes 0, 2, 4 and so on: the change by which each bit of plane 0 goes on.
DATA evens<>+0(SB)/8, $0x0e0c0a0806040200
DATA evens<>+8(SB)/8, $0x1e1c1a1816141210
DATA evens<>+16(SB)/8, $0x2e2c2a2826242220
DATA evens<>+24(SB)/8, $0x3e3c3a3836343230
DATA evens<>+32(SB)/8, $0x4e4c4a4846444240
DATA evens<>+40(SB)/8, $0x5e5c5a5856545250
DATA evens<>+48(SB)/8, $0x6e6c6a6866646260
DATA evens<>+56(SB)/8, $0x7e7c7a7876747270
GLOBL evens<>(SB), RODATA|NOPTR, $64

// func differencesVBMI2(before, after []bitboard.Set, list []Change) int
TEXT ·differencesVBMI2(SB), NOSPLIT, $0-80
	MOVQ before_base+0(FP), SI
	MOVQ after_base+24(FP), R8
	MOVQ after_len+32(FP), R9
	MOVQ list_base+48(FP), DI
	VMOVDQU64 evens<>(SB), Z0
	VPTERNLOGD $0xff, Z1, Z1, Z1
	VPSUBB Z1, Z0, Z1

	// BX gets a bit for each plane that has changed, eight at a time. R9 counts those left.
	XORQ BX, BX
	XORQ CX, CX
	MOVQ $-1, R10

eight:
	BZHIQ R9, R10, AX
	KMOVW AX, K1
	VMOVDQU64.Z (SI)(CX*8), K1, Z2
	VPCMPUQ $4, (R8)(CX*8), Z2, K1, K2
	KMOVW K2, AX
	SHLXQ CX, AX, AX
	ORQ   AX, BX
	ADDQ  $8, CX
	SUBQ  $8, R9
	JG    eight

	TESTQ BX, BX
	JZ    done

	// A plane's changes are written 16 or 64 at a time, and the next plane's overwrite the spare ones.
plane:
	TZCNTQ BX, AX
	MOVQ   (SI)(AX*8), DX
	KMOVQ  DX, K2
	XORQ   (R8)(AX*8), DX
	KMOVQ  DX, K1
	POPCNTQ DX, DX
	SHLL   $7, AX
	VPBLENDMB Z1, Z0, K2, Z2
	VPCOMPRESSB Z2, K1, Z2
	CMPQ   DX, $16
	JA     many
	VPBROADCASTW AX, Y3
	VPMOVZXBW X2, Y2
	VPADDW Y3, Y2, Y2
	VMOVDQU Y2, (DI)

next:
	LEAQ  (DI)(DX*2), DI
	BLSRQ BX, BX
	JNZ   plane

done:
	SUBQ list_base+48(FP), DI
	SHRQ $1, DI
	MOVQ DI, ret+72(FP)
	VZEROUPPER
	RET

many:
	VPBROADCASTW AX, Z3
	VEXTRACTI64X4 $1, Z2, Y4
	VPMOVZXBW Y2, Z2
	VPMOVZXBW Y4, Z4
	VPADDW Z3, Z2, Z2
	VPADDW Z3, Z4, Z4
	VMOVDQU64 Z2, (DI)
	VMOVDQU64 Z4, 64(DI)
	JMP next

// CHANGE lists the lowest of the changes in DX, and takes it away. With none left it writes a spare word.
#define CHANGE(at) TZCNTQ DX, CX; BLSRQ DX, DX; BTQ CX, R10; ADCL CX, CX; ADDL AX, CX; MOVW CX, at(R11)

// func differencesAVX2(before, after []bitboard.Set, list []Change) int
TEXT ·differencesAVX2(SB), NOSPLIT, $0-80
	MOVQ before_base+0(FP), SI
	MOVQ after_base+24(FP), R8
	MOVQ after_len+32(FP), CX
	MOVQ list_base+48(FP), DI

	// BX gets a bit for each plane that has changed, four at a time from the last. The first four may overlap the next.
	XORL BX, BX
	XORL R9, R9

four:
	SUBQ      $4, CX
	CMOVQLT   R9, CX
	VMOVDQU   (SI)(CX*8), Y0
	VPCMPEQQ  (R8)(CX*8), Y0, Y0
	VMOVMSKPD Y0, AX
	XORL      $15, AX
	SHLXQ     CX, AX, AX
	ORQ       AX, BX
	TESTQ     CX, CX
	JNZ       four

	VZEROUPPER
	TESTQ BX, BX
	JZ    done

	// A plane's changes are written four at a time, and the next plane's overwrite the spare ones.
plane:
	TZCNTQ  BX, AX
	MOVQ    (SI)(AX*8), R10
	MOVQ    (R8)(AX*8), DX
	XORQ    R10, DX
	SHLL    $7, AX
	POPCNTQ DX, CX
	MOVQ    DI, R11
	LEAQ    (DI)(CX*2), DI

more:
	CHANGE(0)
	CHANGE(2)
	CHANGE(4)
	CHANGE(6)
	ADDQ  $8, R11
	CMPQ  R11, DI
	JB    more
	BLSRQ BX, BX
	JNZ   plane

done:
	SUBQ list_base+48(FP), DI
	SHRQ $1, DI
	MOVQ DI, ret+72(FP)
	RET
