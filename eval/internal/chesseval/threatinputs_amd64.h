// Part of fillAVX512: threats, danger to the king, and what a rotation would attack.

// STOCKED gives every square or none, by whether the enemy in Z0 can rotate a pawn into a role.
#define STOCKED(to, role) VPSLLQ $(63-const_stockFacts-4*role), Z0, to; VPSRAQ $63, to, to

	VPXORQ threats, threats, threats
	FLAG(threats, 59, pawns, theirPawnAttacks); FALLING(threats, 58, men, theirPawnAttacks)
	FLAGS(threats, tables_pawnThreatInputs, pawns, theirAttacks)
	FALLING(threats, 53, men, theirKnightAttacks); FALLING(threats, 48, men, theirBishopAttacks)
	FALLING(threats, 43, men, theirRookAttacks); FALLING(threats, 38, men, theirQueenAttacks)
	THEIRS(Z0, ring); FLAG(threats, 34, pawns, Z0); FALLING(threats, 33, men, Z0)
	BUT(Z0, men, all); FALLING(threats, 29, Z0, Z0); FALLING(threats, 25, Z0, theirAll)
	BUT(Z0, men, twice); FALLING(threats, 21, Z0, theirTwice)

	// The rest go into Z7, so that two chains of work run side by side.
	VPXORQ Z7, Z7, Z7
	AND(Z0, pieces, theirAll); MANY(Z7, 17, Z0)
	BUT(Z1, Z0, twice); BUT(Z2, Z1, pawnAttacks); MANY(Z7, 16, Z2)
	BUT(Z2, all, guarded); FLAG(Z7, 15, Z0, Z2)
	PART(Z2, attacks, 3); FLAG(Z7, 14, Z1, Z2)
	FORWARD(Z0, pieces); BESIDE(Z0, Z0); FLAG(Z7, 13, Z0, pushes)
	OR(Z0, pieces, king); FORWARD(Z0, Z0); VPADDB Z0, Z0, Z1; VPSRLQ $1, Z0, Z0; UPDATE(Z0, A&B&C, Z1, TABLE(tables_notFileH)); FLAG(Z7, 12, Z0, pushes)
	FLAG(Z7, 11, army, kingBlockerRays)
	AND(Z0, pieces, theirTwice); FLAG(Z7, 10, Z0, kingBlockerRays)
	BUT(Z0, theirArmy, theirPawns); FLAG(Z7, 9, Z0, kingBlockerRays)

	PART(Z1, leaps, 1); PART(Z2, leaps, 2); PART(Z3, leaps, 3)
	LOGIC(Z4, ~A&~B&~C, theirArmy, pawnAttacks, twice); AND(Z0, Z2, theirKnightAttacks); FLAG(Z7, 8, Z0, Z4)
	SET(Z5, theirBishopAttacks); SET(Z6, theirRookAttacks)
	AND(Z0, Z5, queenDiagonalRays); UPDATE(Z0, A|B&C, Z6, queenStraightRays); AND(Z4, Z4, theirTwice); FLAG(Z7, 7, Z0, Z4)
	FLAG(Z7, 6, army, queenBlockerRays); FLAG(Z7, 5, theirArmy, queenBlockerRays)
	AND(Z4, safe, theirKnightAttacks); LOGIC(Z0, A|B|C, Z1, Z2, Z3); FLAG(threats, 4, Z0, Z4)
	UPDATE(Z1, MAJORITY, Z2, Z3); PART(Z0, leapsTwice, 3); OR(Z0, Z0, Z1); FLAG(threats, 3, Z0, Z4)
	AND(Z0, Z5, safe); FLAG(threats, 2, Z0, rookDiagonalRays)

	PART(Z0, checkSquares, 3); AND(Z0, Z0, safe); SET(Z1, Z0); DIAGONALS(Z0); STRAIGHTS(Z1); UPDATE(Z0, (A|B)&~C, Z1, all)
	OR(threats, threats, Z7); FLAG(threats, 1, Z0, pieces); FLAG(threats, 0, Z0, pawns)

	// Z1 is the checks, and Z2 the king's flights.
	VPXORQ danger, danger, danger
	LOGIC(Z0, A&B&~C, ring, theirTwice, guarded); BUT(Z0, Z0, theirArmy); FLAG(danger, 4, Z0, theirQueenAttacks); FLAG(danger, 3, Z0, Z6)
	BUT(Z1, checkSquares, theirArmy); SPREAD(Z1)
	LOGIC(Z2, A&~B&~C, ring, army, theirAll); COUNT(danger, 11, Z2, 2, 3)
	PART(Z0, aroundKing, 2); BUT(Z2, Z2, Z0); VPTESTNMQ Z2, Z2, K2; VMOVDQA64.Z Z0, K2, Z0; FLAG(danger, 2, Z0, Z0); FLAG(danger, 1, Z0, Z1)
	AND(Z2, Z1, safe); FLAG(danger, 0, Z0, Z2); COUNT(danger, 14, Z2, 0, 3)
	BUT(Z2, Z1, safe); COUNT(danger, 17, Z2, 0, 3)
	SET(Z3, zone); LOGIC(Z0, (A|B)&C, theirKnightAttacks, Z6, Z3); AND(Z1, Z3, Z5); AND(Z2, Z3, theirQueenAttacks)
	VPOPCNTQ Z0, Z0; VPOPCNTQ Z1, Z1; VPOPCNTQ Z2, Z2; VPADDQ Z1, Z0, Z0; VPAVGW Z2, Z0, Z0; LEVEL(danger, 5, Z0, 0, 6)
	LOGIC(Z0, A&B&~C, ring, theirAll, guarded); COUNT(danger, 20, Z0, 0, 4)
	LOGIC(Z0, (A|C)&~B, kingDiagonals, army, kingStraights); VPOPCNTQ Z0, Z0; VPSRLQ $2, Z0, Z0; LEVEL(danger, 24, Z0, 0, 4)

	MOVQ  vectorInput_whiteFaces(SI), AX
	ORQ   vectorInput_blackFaces(SI), AX
	TESTL $((1<<const_carrierFacts)-1), AX
	JZ    finished

	// Z7 is the loose pieces, and Z6 those and the rooks. A knight attacks one of them from Z0, and forks from Z1.
	LOGIC(Z7, A&~B&~C, pieces, all, queens); OR(Z6, Z7, rooks); SET(Z0, Z6); LEAPS
	PART(Z2, leaps, 1); PART(Z3, leaps, 2); PART(Z4, leapsTwice, 2); UPDATE(Z2, MAJORITY, Z3, Z0); UPDATE(Z1, A|B|C, Z2, Z4)

	// The registers of sets that are needed no more take the roles: a knight, a bishop, a rook and a queen.
	SET(Z2, Z0); SET(Z0, theirFaces); STOCKED(Z16, 0); STOCKED(Z17, 1); STOCKED(Z18, 2); STOCKED(Z19, 3)
	LOGIC(Z5, A&~B&~C, theirAll, pawnAttacks, twice); UPDATE(Z5, (A|~B)&C, all, theirPawns)
	AND(Z3, Z3, Z16); UPDATE(Z3, A|B&C, Z17, queenDiagonalRays); UPDATE(Z3, A|B&C, Z18, queenStraightRays); FLAG(danger, 28+13, Z5, Z3)
	AND(Z6, Z6, Z17); UPDATE(Z6, A|B&C, Z7, Z19); DIAGONALS(Z6); UPDATE(Z6, A|B&C, Z2, Z16); FLAG(danger, 28+12, Z5, Z6)
	AND(Z1, Z1, Z16); FLAG(danger, 28+11, Z5, Z1)
	PART(Z1, leaps, 1); AND(Z1, Z1, Z16); UPDATE(Z17, (A|B)&C, Z19, kingDiagonals); UPDATE(Z18, (A|B)&C, Z19, kingStraights)
	UPDATE(Z1, A|B|C, Z17, Z18); FLAG(danger, 28+10, Z1, pushes)
	VPSLLQ $(64-const_carrierFacts), Z0, Z0; VPTESTMQ Z0, Z0, K2; VMOVDQA64.Z theirPawns, K2, Z1
	AND(Z0, Z1, TABLE(tables_ownHalf)); FLAG(danger, 28+9, Z0, Z0); MANY(danger, 28+8, Z0)
	AND(Z0, Z1, Z19); FALLING(danger, 28+7, Z0, nearKing)
	BUT(Z0, Z1, Z19); FALLING(danger, 28+3, Z0, nearKing)

finished:
