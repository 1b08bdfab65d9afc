package engine

import (
	"strings"
)

// Chess960Warning is what a reader says of a position that it took for Chess960.
const Chess960Warning = "read as Chess960, because its castling rights need that; --chess960 says so beforehand"

// AsChess960 recognises Chess960 in a file that does not name it, since X-FEN writes its castling rights as KQkq, like any others.
// It returns the start of a game under Chess960 rules, if castling
// rights were dropped from its FEN and those rules keep them all. Otherwise it
// returns nil.
//
// A right that outlived a move of the king or the rook looks the same, and
// typed FENs have many. So Chess960 is likely only if both sides lost a right.
func AsChess960(g *Game, fen string) (chess960 *Game, likely bool) {
	rules := g.Rules()
	if rules.Chess960 || len(g.Warnings()) == 0 {
		return nil, false
	}
	rules.Chess960 = true
	chess960, err := NewGame(rules, fen)
	if err != nil || len(chess960.Warnings()) > 0 {
		return nil, false
	}
	kept, all := castlingField(g), castlingField(chess960)
	lost := func(right string) bool { return strings.Contains(all, right) && !strings.Contains(kept, right) }
	return chess960, (lost("K") || lost("Q")) && (lost("k") || lost("q"))
}

func castlingField(g *Game) string { return strings.Fields(g.StartFEN())[2] }
