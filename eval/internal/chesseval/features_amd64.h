// Part of fillAVX512: the men, the attack maps, and the planes of chess-1 but for the passed pawns.

	VPBROADCASTQ vectorInput_occupied(SI), occupied
	VPBROADCASTQ vectorInput_white(SI), army; VPXORQ occupied, army, black, army; THEIRS(theirArmy, army)
	VPANDQ.BCST vectorInput_pawns(SI), army, pawns; THEIRS(theirPawns, pawns)
	VPANDQ.BCST vectorInput_knights(SI), army, Z0; SET(knights, Z0)
	VPANDQ.BCST vectorInput_bishops(SI), army, Z10; SET(bishops, Z10)
	VPANDQ.BCST vectorInput_rooks(SI), army, Z11; SET(rooks, Z11)
	VPANDQ.BCST vectorInput_queens(SI), army, Z12; SET(queens, Z12)
	VPANDQ.BCST vectorInput_kings(SI), army, Z13; SET(king, Z13)
	LOGIC(pieces, A^B^C, army, pawns, Z13)
	SET(men, Z0); JOIN(men, Z10, Z11, Z12)
	STORE(0, pawns); SET(PLANE(1), men); STORE(5, Z13)

	SET(Z1, tables_around(BX)(R9*1)); SET(Z2, (tables_around+4096)(BX)(R10*1))
	VPUNPCKLQDQ Z2, Z1, Z3; SET(nearKing, Z3)
	VPUNPCKHQDQ Z2, Z1, Z3; SET(aroundKing, Z3); VSHUFI64X2 $0, Z3, Z3, ring

	JOIN(Z0, Z13, Z12, Z11); LEAPS; SET(leaps, Z0); SET(leapsTwice, Z1)

	// The rays of the bishops in Z10, the rooks in Z11, the queens in Z2 and Z3, and the king in Z4 and Z5.
	// Z6 has the squares that two rooks attack along one line.
	VPXORQ Z12, occupied, Z7; OPEN(openScratch, tables_diagonal, Z7); SLIDE(Z10, tables_diagonal, openScratch)
	VPXORQ Z11, Z7, Z7; OPEN(openScratch, tables_straight, Z7); SLIDE(Z11, tables_straight, openScratch)
	AND(Z6, Z11, rooks); SLIDE(Z6, tables_straight, openScratch)
	OPEN(openDiagonals, tables_diagonal, occupied); OPEN(openStraights, tables_straight, occupied)
	SET(Z2, Z12); DIAGONALS(Z2); SET(queenDiagonalRays, Z2)
	SET(Z3, Z12); STRAIGHTS(Z3); SET(queenStraightRays, Z3)
	SET(Z4, Z13); DIAGONALS(Z4)
	SET(Z5, Z13); STRAIGHTS(Z5)
	SET(Z7, rooks); DIAGONALS(Z7); SET(rookDiagonalRays, Z7)

	// A sole blocker is where a ray meets an enemy's that comes the other way.
	SET(Z9, TABLE(tables_opposite))
	OR(Z0, Z10, Z2); VPERMQ Z0, Z9, Z0; OR(Z1, Z11, Z3); VPERMQ Z1, Z9, Z1
	AND(Z0, Z0, Z4); UPDATE(Z0, A|B&C, Z1, Z5); SET(kingBlockerRays, Z0)
	BUT(Z0, Z10, Z2); VPERMQ Z0, Z9, Z0; BUT(Z1, Z11, Z3); VPERMQ Z1, Z9, Z1
	AND(Z0, Z0, Z2); UPDATE(Z0, A|B&C, Z1, Z3); SET(queenBlockerRays, Z0)
	SPREAD(Z4); SET(kingDiagonals, Z4)
	SPREAD(Z5); SET(kingStraights, Z5)

	// What the sliders attack, and attack twice: first in one direction, and then across them.
	LOGIC(Z0, MAJORITY, Z10, Z11, Z2); LOGIC(guarded, A|B|C, Z10, Z11, Z2); OR(Z6, Z6, Z0); UPDATE(Z6, A|B&C, guarded, Z3); OR(guarded, guarded, Z3)
	VSHUFI64X2 $0x4e, guarded, guarded, Z0; UPDATE(Z6, A|B&C, guarded, Z0); OR(guarded, guarded, Z0)
	VSHUFI64X2 $0xb1, guarded, guarded, Z0; UPDATE(Z6, A|B&C, guarded, Z0); OR(guarded, guarded, Z0)
	OR(Z2, Z2, Z3); FOLD(Z6, Z10, Z11, Z2); VSHUFI64X2 $0, Z6, Z6, twice

	// Then the pawns, the knights and the king.
	FORWARD(Z0, pawns); VPADDB Z0, Z0, Z1; VPSRLQ $1, Z0, Z0; AND(Z0, Z0, TABLE(tables_notFileH)); OR(pawnAttacks, Z0, Z1); UPDATE(twice, A|B&C, Z0, Z1)
	PART(Z0, leaps, 0); PART(Z1, leapsTwice, 0); LOGIC(Z2, MAJORITY, Z0, pawnAttacks, guarded); UPDATE(twice, A|B|C, Z1, Z2)
	UPDATE(guarded, A|B|C, pawnAttacks, Z0); UPDATE(twice, A|B&C, guarded, ring); OR(all, guarded, ring)
	VINSERTI64X2 $0, X0, Z6, Z6; SET(attacks, Z6)
	THEIRS(theirAttacks, Z6); THEIRS(theirPawnAttacks, pawnAttacks); THEIRS(theirAll, all); THEIRS(theirTwice, twice)
	THEIRS(Z10, Z0); SET(theirKnightAttacks, Z10)
	VSHUFI64X2 $0x55, theirAttacks, theirAttacks, Z11; SET(theirBishopAttacks, Z11)
	VSHUFI64X2 $0xaa, theirAttacks, theirAttacks, Z12; SET(theirRookAttacks, Z12)
	VSHUFI64X2 $0xff, theirAttacks, theirAttacks, Z0; SET(theirQueenAttacks, Z0)
	LOGIC(safe, ~A|~B&C, all, guarded, theirTwice); BUT(safe, safe, theirArmy)

	// Z7 is where each role would check from.
	PART(Z7, leaps, 1); OR(Z0, Z4, Z5); JOIN(Z7, Z4, Z5, Z0)

	// Z5 is the hanging men.
	OR(Z5, pawns, pieces); UPDATE(Z5, A&B&~C, theirAll, all); UPDATE(Z5, A|B&C, pieces, theirPawnAttacks)
	OR(Z0, Z10, Z11); UPDATE(Z5, A|B&C, Z0, rooks); OR(Z0, Z0, Z12); UPDATE(Z5, A|B&C, Z0, queens)
	STORE(const_hangingPlane, Z5)

	AND(Z0, ring, theirAll); BUT(Z1, Z0, guarded); AND(Z2, ring, theirTwice)
	VPROLQ $9, Z0, Z0; VPROLQ $(9+3), Z1, Z1; VPROLQ $(9+24), Z2, Z2; UPDATE(Z0, A|B|C, Z1, Z2)
	VPADDQ ones, Z13, Z1; VPOPCNTQ Z1, Z1; VPRORVQ Z1, Z0, Z0
	STORE(const_ringPlane, Z0)

	// Z6 is the mobility, and Z4 the facts.
	UPDATE(Z6, A&~B&~C, theirPawnAttacks, pawns); VPOPCNTQ Z6, Z6; VPMULHUW TABLE(tables_mobilityDivisors), Z6, Z6
	VPSRLQ $60, ones, Z0; VPMINUQ Z0, Z6, Z6; SET(Z0, TABLE(tables_mobilityInputs)); VPSLLVQ Z6, Z0, Z6

	VPBROADCASTQ vectorInput_whiteFaces(SI), Z4; VPBROADCASTQ vectorInput_blackFaces(SI), black, Z4; THEIRS(Z3, Z4); SET(theirFaces, Z3)
	VPORQ.BCST BIT(const_biasFact), Z4, Z4
	AND(Z0, Z7, theirAttacks); SET(checkSquares, Z0); RISING(Z4, const_safeCheckFacts, Z0, safe)
	VPTESTMQ TABLE(tables_stockInputs), Z3, K2; VPANDQ.Z theirPawns, Z7, K2, Z0; RISING(Z4, const_rotationFacts, Z0, Z0)
	LOGIC(Z1, ~A|~B&C, all, guarded, theirAll); FLAG(Z4, const_safeRotationFact, Z0, Z1)
	RISING(Z4, const_hangingFacts, Z5, men)
	AND(Z0, Z5, pieces); MANY(Z4, const_manyHangingFact, Z0)
	SET(Z0, bishops); MANY(Z4, const_bishopPairFact, Z0)
	FORWARD(Z0, ring); OR(Z0, Z0, ring); SET(zone, Z0); RISING(Z4, const_kingAttackerFacts, Z0, theirAttacks)
	MERGE(Z6, Z4, 0x44, 0xee); MERGE(Z6, Z6, 0x88, 0xdd); VMOVDQU Y6, PLANE(const_mobilityPlane)
