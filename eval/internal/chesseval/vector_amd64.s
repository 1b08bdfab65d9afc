// fillAVX512 is fillPortable for both sides at once, with no branch on the position but for
// the rules that it is played by and its stocks. A register has four parts, each of White's set and then Black's.
// Most hold one pair four times. The others hold a role or a direction in each part, and an
// input that any part sets is on. Each included file is the twin of the Go file of its name.

#include "go_asm.h"
#include "textflag.h"

// Z0 to Z7 are free, and Z8, Z9 and K1 are the macros'. "Their" is the other side of the pair.
#define threats Z10
#define activity Z11
#define material Z12
#define danger Z13
#define ones Z14
#define safe Z15
#define ring Z16
#define theirAttacks Z17 // by role, from knight to queen
#define guarded Z18
#define theirTwice Z19
#define twice Z20
#define theirAll Z21
#define all Z22
#define theirPawnAttacks Z23
#define pawnAttacks Z24
#define men Z25 // by role
#define pieces Z26
#define theirPawns Z27
#define pawns Z28
#define theirArmy Z29
#define army Z30
#define occupied Z31
#define part1 K4
#define part2 K5
#define part3 K6
#define black K7

// The rest are in the frame. Those that say Rays have a direction in each part.
#define knights 0(R8)
#define bishops 64(R8)
#define rooks 128(R8)
#define queens 192(R8)
#define king 256(R8)
#define nearKing 320(R8) // by distance
#define aroundKing 384(R8) // the ring, the shelter, the rank, and where pawns outrun it
#define leaps 448(R8) // a knight's, from the knights, the king, the queens and the rooks
#define leapsTwice 512(R8)
#define attacks 576(R8) // by role
#define theirKnightAttacks 640(R8)
#define theirBishopAttacks 704(R8)
#define theirRookAttacks 768(R8)
#define theirQueenAttacks 832(R8)
#define kingDiagonals 896(R8)
#define kingStraights 960(R8)
#define checkSquares 1024(R8) // by role
#define zone 1088(R8)
#define pushes 1152(R8)
#define theirFaces 1216(R8)
#define queenDiagonalRays 1280(R8)
#define queenStraightRays 1344(R8)
#define rookDiagonalRays 1408(R8)
#define kingBlockerRays 1472(R8)
#define queenBlockerRays 1536(R8)
#define openDiagonals 1600
#define openStraights 1792
#define openScratch 1984

#define TABLE(offset) (offset)(BX)
#define BIT(n) (tables_rising+16*(n))(BX)
#define FROM(n) (tables_from+8*(n))(BX)
#define PLANE(n) (16*(n))(DI)

// The result comes first in these. The last operand may be in memory, and so may the first of LOGIC and BUT.
// The function of LOGIC and UPDATE names its operands A, B and C.
#define A 0xf0
#define B 0xcc
#define C 0xaa
#define SET(to, a) VMOVDQU64 a, to
#define AND(to, a, b) VPANDQ b, a, to
#define OR(to, a, b) VPORQ b, a, to
#define BUT(to, a, b) VPANDNQ a, b, to
#define UPDATE(a, function, b, c) VPTERNLOGQ $((function)&255), c, b, a
#define LOGIC(to, function, a, b, c) SET(to, a); UPDATE(to, function, b, c)
#define THEIRS(to, a) VPSHUFD $0x4e, a, to
#define PART(to, memory, n) VBROADCASTI64X2 (16*n)+memory, to
#define JOIN(a, b, c, d) VMOVDQU64 b, part1, a; VMOVDQU64 c, part2, a; VMOVDQU64 d, part3, a
#define STORE(plane, a) VEXTRACTI64X2 $0, a, PLANE(plane)

// SPREAD gives each part the union of all four. FOLD puts the unions of four registers in the parts of the first.
#define SPREAD(a) VSHUFI64X2 $0x4e, a, a, Z8; OR(a, a, Z8); VSHUFI64X2 $0xb1, a, a, Z8; OR(a, a, Z8)
#define MERGE(a, b, even, odd) VSHUFI64X2 $even, b, a, Z8; VSHUFI64X2 $odd, b, a, a; OR(a, a, Z8)
#define FOLD(a, b, c, d) MERGE(a, b, 0x44, 0xee); MERGE(c, d, 0x44, 0xee); MERGE(a, c, 0x88, 0xdd)

#define FORWARD(to, a) VPSHUFB TABLE(tables_forward), a, to
#define BACKWARD(to, a) VPSHUFB TABLE(tables_backward), a, to
#define FURTHER(a, shuffle) VPSHUFB TABLE(shuffle), a, Z8; OR(a, a, Z8)
#define AHEAD(to, a, way) VPSHUFB TABLE(way), a, to; FURTHER(to, way); FURTHER(to, way+64); FURTHER(to, way+128)
#define BESIDE(to, a) VPADDB a, a, Z8; VPSRLQ $1, a, to; UPDATE(to, A&C|B, Z8, TABLE(tables_notFileH))

// FLAG sets an input if two sets meet, and MANY if a set has two squares. RISING and FALLING set one for each part.
#define FLAG(plane, input, a, b) VPTESTMQ b, a, K1; VPORQ.BCST BIT(input), plane, K1, plane
#define MANY(plane, input, a) VPADDQ ones, a, Z8; FLAG(plane, input, a, Z8)
#define FLAGS(plane, inputs, a, b) VPTESTMQ b, a, K1; VPORQ TABLE(inputs), plane, K1, plane
#define RISING(plane, first, a, b) FLAGS(plane, tables_rising+16*(first), a, b)
#define FALLING(plane, first, a, b) FLAGS(plane, tables_falling+16*(63-(first)), a, b)

// LEVEL is count's thermometer, for a number.
#define LEVEL(plane, first, number, usual, limit) \
	VPBROADCASTQ FROM(first), Z8; VPSLLVQ number, Z8, Z8; VPBROADCASTQ FROM(first+usual), Z9; \
	VPTERNLOGQ.BCST $((A^B)&~C&255), FROM(first+limit), Z9, Z8; OR(plane, plane, Z8)
#define COUNT(plane, first, squares, usual, limit) VPOPCNTQ squares, Z9; LEVEL(plane, first, Z9, usual, limit)

// OPEN prepares the squares that sliders pass through, and SLIDE turns sliders into their rays, by Kogge-Stone fills.
#define ROTATE(a, way, power) VPROLVQ TABLE(way+64*power), a, Z8
#define OPEN(open, way, blockers) \
	BUT(Z9, TABLE(way+slides_onBoard), blockers); SET(open(R8), Z9); \
	ROTATE(Z9, way, 0); AND(Z9, Z9, Z8); SET((open+64)(R8), Z9); ROTATE(Z9, way, 1); AND(Z9, Z9, Z8); SET((open+128)(R8), Z9)
#define ADVANCE(a, way, open, power) ROTATE(a, way, power); UPDATE(a, A|B&C, Z8, (open+64*power)(R8))
#define SLIDE(a, way, open) \
	ADVANCE(a, way, open, 0); ADVANCE(a, way, open, 1); ADVANCE(a, way, open, 2); ROTATE(a, way, 0); AND(a, Z8, TABLE(way+slides_onBoard))
#define DIAGONALS(a) SLIDE(a, tables_diagonal, openDiagonals)
#define STRAIGHTS(a) SLIDE(a, tables_straight, openStraights)

// LEAPS turns the knights in Z0 into the squares that they attack, and leaves in Z1 those that two do. It uses Z2 to Z5.
#define MAJORITY (A&B|A&C|B&C)
#define LEAPS \
	VPADDB Z0, Z0, Z1; VPADDB Z1, Z1, Z2; VPSRLQ $1, Z0, Z3; AND(Z3, Z3, TABLE(tables_notFileH)); VPSRLQ $1, Z3, Z4; AND(Z4, Z4, TABLE(tables_notFileH)); \
	OR(Z0, Z1, Z3); AND(Z1, Z1, Z3); OR(Z3, Z2, Z4); AND(Z2, Z2, Z4); \
	VPSLLQ $16, Z1, Z8; VPSRLQ $16, Z1, Z1; VPSLLQ $8, Z2, Z9; VPSRLQ $8, Z2, Z2; UPDATE(Z1, A|B|C, Z8, Z9); \
	VPSLLQ $16, Z0, Z8; VPSRLQ $16, Z0, Z0; VPSLLQ $8, Z3, Z9; VPSRLQ $8, Z3, Z3; \
	LOGIC(Z5, MAJORITY, Z0, Z8, Z9); UPDATE(Z0, A|B|C, Z8, Z9); UPDATE(Z1, A|B|C, Z2, Z5); UPDATE(Z1, A|B&C, Z0, Z3); OR(Z0, Z0, Z3)

// func fillAVX512(planes *[42]set, in *vectorInput, t *tables)
TEXT ·fillAVX512(SB), 0, $2240-24
	MOVQ planes+0(FP), DI
	MOVQ in+8(FP), SI
	MOVQ t+16(FP), BX
	LEAQ 63(SP), R8
	ANDQ $-64, R8
	MOVL $0x0c, AX; KMOVB AX, part1; MOVL $0x30, AX; KMOVB AX, part2; MOVL $0xc0, AX; KMOVB AX, part3; MOVL $0xaa, AX; KMOVB AX, black
	VPBROADCASTQ FROM(0), ones

	// R9 and R10 are 64 times White's and Black's king's square.
	MOVBLZX vectorInput_whiteKing(SI), R9; SHLL $6, R9
	MOVBLZX vectorInput_blackKing(SI), R10; SHLL $6, R10

#include "features_amd64.h"
#include "pawninputs_amd64.h"
#include "threatinputs_amd64.h"

	FOLD(threats, activity, material, danger)
	SET(PLANE(const_threatPlane), threats)
	VZEROUPPER
	RET
