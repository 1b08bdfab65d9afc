// Part of fillAVX512: the planes that depend on the pawns.

// RANK_FLAG pushes a flag onto each byte of Z0: whether a passed pawn of that rank is on a set, or off it.
#define RANK_FLAG(passers, squares) VPTESTMB squares, passers, K1; VPADDB Z0, Z0, Z0; VPSUBB ones, Z0, K1, Z0
// DISTANCES stores a side's plane of distances from a king, whose square as that side sees it is in a register, times 64.
#define DISTANCES(plane, side, ranks, at) VPTESTMB tables_stops(BX)(at*1), ranks, K1; KMOVQ K1, (16*plane+8*side)(DI)

	// Z7 is the squares ahead of the pawns, Z6 their files, and Z5 the passed pawns.
	AHEAD(Z7, pawns, tables_forward); AHEAD(Z6, pawns, tables_backward); UPDATE(Z6, A|B|C, Z7, pawns)
	OR(Z0, pawns, Z7); BESIDE(Z0, Z0); BUT(Z0, pawns, Z0); STORE(const_weakPawnPlane, Z0)
	BESIDE(Z0, pawns); UPDATE(Z0, (A|B)&C, pawnAttacks, pawns); STORE(const_connectedPawnPlane, Z0)

	PART(Z1, aroundKing, 1); AND(Z0, Z1, pawns); AND(Z1, Z1, theirPawns); SET(Z2, king)
	VPSHUFB TABLE(tables_flip), Z0, Z0; VPSHUFB TABLE(tables_flip), Z1, Z1; VPSHUFB TABLE(tables_flip), Z2, Z2
	VPROLQ $1, Z0, Z0; VPROLQ $(1+3), Z1, Z1; OR(Z0, Z0, Z1); VPADDQ ones, Z2, Z2; VPOPCNTQ Z2, Z2; VPRORVQ Z2, Z0, Z0
	STORE(const_shelterPlane, Z0)

	THEIRS(Z0, Z7); BESIDE(Z1, Z0); LOGIC(Z5, A&~B&~C, pawns, Z0, Z1)
	VPXORQ activity, activity, activity
	BUT(Z1, pawnAttacks, Z1); FLAG(activity, 4, Z1, knights); FLAG(activity, 3, Z1, bishops)
	FALLING(activity, 12, pawns, nearKing)
	BUT(Z0, theirPawns, theirPawnAttacks); FALLING(activity, 8, Z0, nearKing)
	BUT(Z0, rooks, Z6); FLAG(activity, 2, Z0, Z0); MANY(activity, 1, Z0)
	THEIRS(Z1, Z6); BUT(Z0, Z0, Z1); FLAG(activity, 0, Z0, Z0)
	LOGIC(Z0, A&~B&~C, all, theirPawnAttacks, TABLE(tables_ownHalf)); VPOPCNTQ Z0, Z0; VPSRLQ $1, Z0, Z0; LEVEL(activity, 16, Z0, 3, 11)
	FORWARD(Z4, pawns); LOGIC(Z0, A&~B&~C, Z4, occupied, theirPawnAttacks); COUNT(activity, 28, Z0, 3, 6)
	THEIRS(Z0, Z0); LOGIC(Z1, A&(~B|C), Z0, all, theirAll); SET(pushes, Z1)
	BUT(Z0, pawns, all); COUNT(activity, 37, Z0, 1, 4)
	AND(Z0, Z0, theirAll); COUNT(activity, 34, Z0, 0, 3)
	LOGIC(Z0, A&~B&~C, theirTwice, twice, pawnAttacks); AND(Z0, Z0, army); COUNT(activity, 43, Z0, 0, 3)
	UPDATE(Z0, A&B&C, pawns, all); COUNT(activity, 41, Z0, 0, 2)

	VPOPCNTQ men, Z0; SET(material, TABLE(tables_countsFirst)); VPSLLVQ Z0, material, material
	SET(Z0, TABLE(tables_countsUsual)); UPDATE(material, (A^B)&~C, Z0, TABLE(tables_countsEnd))
	COUNT(material, 0, pawns, 5, 8)
	AND(Z0, pawns, Z7); COUNT(material, 40, Z0, 0, 2)
	AND(Z0, Z4, theirPawns); COUNT(material, 42, Z0, 0, 4)
	BESIDE(Z0, Z6); BUT(Z0, pawns, Z0); COUNT(material, 46, Z0, 0, 3)

	// Z3 is the inputs of a lone bishop, and Z2 its colour.
	SET(Z1, bishops); SET(Z2, TABLE(tables_dark)); VPTESTNMQ Z2, Z1, K2; VPXORQ ones, Z2, K2, Z2
	LOGIC(Z0, A^B^C, occupied, pawns, theirPawns); VPOPCNTQ Z0, Z0; VPSLLQ $2, ones, Z3; VPSUBQ ones, Z3, Z3; VPADDQ Z3, Z0, Z0; VPSRLQ $1, Z0, Z0
	THEIRS(Z3, Z1); VPTESTMQ Z3, Z3, K2; VPTESTNMQ Z2, Z3, K2, K2
	VPBROADCASTQ FROM(30), Z3; VPSLLVQ Z0, Z3, Z3; VPBROADCASTQ FROM(33), Z0; VPTERNLOGQ.BCST.Z $((A|B)&~C&255), FROM(34), Z0, K2, Z3
	AND(Z0, pawns, Z2); COUNT(Z3, 20, Z0, 2, 5)
	AND(Z0, theirPawns, Z2); COUNT(Z3, 25, Z0, 2, 5)
	VPOPCNTQ Z1, Z1; VPCMPEQQ.BCST BIT(0), Z1, K2; VPORQ Z3, material, K2, material

	VPXORQ Z0, Z0, Z0
	CMPB vectorInput_cubic(SI), $0
	JEQ  passers
	STORE(const_passedPlane, Z0); STORE(const_passerEnemyKingPlane, Z0); STORE(const_passerOwnKingPlane, Z0)
	JMP  paths

passers:
	STORE(const_passedPlane, Z5); COUNT(material, 49, Z5, 0, 3)
	VPSHUFB TABLE(tables_ranksOf), Z5, Z1; DISTANCES(const_passerOwnKingPlane, 0, Z1, R9); DISTANCES(const_passerEnemyKingPlane, 0, Z1, R10)
	XORL $(56*64), R9; XORL $(56*64), R10
	VPSHUFB TABLE(tables_ranksOf+64), Z5, Z1; DISTANCES(const_passerOwnKingPlane, 1, Z1, R10); DISTANCES(const_passerEnemyKingPlane, 1, Z1, R9)

	LOGIC(Z1, A|B&~C, occupied, theirAll, all); BACKWARD(Z1, Z1); BUT(Z1, Z5, Z1); RANK_FLAG(Z1, Z1)
	OR(Z2, theirAll, theirArmy); AHEAD(Z1, Z2, tables_backward); BUT(Z1, Z5, Z1); RANK_FLAG(Z1, Z1)
	BACKWARD(Z1, theirArmy); RANK_FLAG(Z5, Z1)
	BACKWARD(Z1, all); RANK_FLAG(Z5, Z1)
	PART(Z2, aroundKing, 3); THEIRS(Z2, Z2); RANK_FLAG(Z5, Z2)
	BESIDE(Z1, Z5); FURTHER(Z1, tables_backward); RANK_FLAG(Z5, Z1)
	VPSHUFB TABLE(tables_flip), Z0, Z0
	AHEAD(Z1, Z5, tables_backward); FLAG(Z0, 1, Z1, rooks); THEIRS(Z3, rooks); FLAG(Z0, 0, Z1, Z3)
	THEIRS(Z1, guarded); VPCMPEQQ theirPawnAttacks, Z1, K2; VMOVDQA64.Z Z2, K2, Z2; FLAG(Z0, 2, Z5, Z2)

paths:
	STORE(const_passerPathPlane, Z0)
