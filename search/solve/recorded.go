package solve

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// RecordedRegion is the region of the proof that the built-in opening comes from.
const RecordedRegion = "4,1,7,0"

// Recorded returns, without proving it again, what the built-in opening says of a game's position, and whether that is its result.
// It knows nothing if the options ask for a proof, or bring one.
func Recorded(g *engine.Game, options Options) (r Report, isKnown bool) {
	r = recorded(g, options)
	r.completeMoves(g)
	r.Regions, r.Move = nil, engine.NoMove
	return r, r.Result() != engine.Unfinished
}

func recorded(g *engine.Game, options Options) (r Report) {
	snapshot, _ := g.Snapshot(0)
	opening := BuiltInOpening(snapshot)
	if wantsProof := options.Region != "" || options.Proof != "" || options.Checkpoint != ""; opening == nil || wantsProof || options.Known.Proofs[opening.grid] != nil {
		return r
	}
	board := snapshot.(*rubiks.Board)
	mover := board.State().Side
	if opening.IsSafe(board.State()) {
		r.Answers[mover] = CannotWin
	}
	regions := Regions{SafeMoves: opening.SafeMoves(board), NonWinningMoves: prover.MovesTo(board, opening.hasSafeMove)}
	if len(regions.SafeMoves) > 0 {
		r.Answers[mover^1], r.Move = CannotWin, regions.SafeMoves[0]
	}
	if len(regions.NonWinningMoves) == len(g.LegalMoves()) && len(regions.NonWinningMoves) > 0 {
		r.Answers[mover] = CannotWin
	}
	if len(regions.SafeMoves)+len(regions.NonWinningMoves) > 0 {
		r.Regions = &regions
	}
	return r
}

func (o *Opening) hasSafeMove(s checkers.State) bool {
	return slices.ContainsFunc(o.grid.Legal(s, new(checkers.Turns)), func(turn checkers.Turn) bool { return o.IsSafe(s.After(turn)) })
}
