package selfplay

import (
	"math/rand/v2"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

const (
	// maxOpeningPlies ends an opening that finds too few captures.
	maxOpeningPlies = 200
	// maxOpeningLead is the greatest score at which an opening with captures is played on.
	maxOpeningLead = 450
)

// playOpening makes random moves: some plies, and then more until there have been
// some captures. It reports whether the game goes on.
//
// Random captures give what whole games seldom do: odd material, endings, and in
// Cubic Chess big stocks, since no piece is rotated meanwhile.
func playOpening(g *engine.Game, record *traindata.Game, random *rand.Rand, plies, captures int) bool {
	for g.Plies() < plies || captures > 0 && g.Plies() < maxOpeningPlies {
		moves := g.LegalMoves()
		if g.Plies() >= plies {
			moves = preferred(preferred(moves, func(m game.Move) bool { return m.From() != m.To() }), isCapture)
		}
		if len(moves) == 0 {
			return false
		}
		m := moves[random.IntN(len(moves))]
		if g.Plies() >= plies && isCapture(m) {
			captures--
		}
		record.Append(m, traindata.NoScore)
		if g.Make(m) != nil || g.Outcome().Over() {
			return false
		}
	}
	return true
}

func isCapture(m game.Move) bool { return m.Victim() != 0 }

// preferred returns the moves of one kind, or all if there is none.
func preferred(moves []engine.Move, isWanted func(game.Move) bool) []engine.Move {
	if wanted := slices.DeleteFunc(slices.Clone(moves), func(m engine.Move) bool { return !isWanted(m) }); len(wanted) > 0 {
		return wanted
	}
	return moves
}
