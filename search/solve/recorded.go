package solve

import (
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/rubiks"
)

// RecordedRegion is the region whose proof gave the results that [Recorded] knows.
const RecordedRegion = "4,1,7,0"

// recordedSafeMoves are the first moves on the standard board that the proof holds.
var recordedSafeMoves = []string{"b2-a3", "b2-c3", "d2-c3", "d2-e3", "f2-e3", "f2-g3"}

// Recorded returns, without proving it again, what the proof of the standard game has shown of
// its start, or of the position after one of the first moves that are known to draw.
// It knows nothing if the options ask for a proof, or bring one.
func Recorded(g *engine.Game, options Options) (r Report, isKnown bool) {
	start, _ := engine.NewGame(engine.Rules{Variant: engine.Rubiks}, "") // These rules are valid.
	snapshot, _ := g.Snapshot(0)
	board, isRubiks := snapshot.(*rubiks.Board)
	wantsProof := options.Region != "" || options.Proof != "" || options.Checkpoint != ""
	if !isRubiks || board.Grid().ForcedJumps || wantsProof || options.Known.Proofs[*board.Grid()] != nil {
		return Report{}, false
	}
	r.Answers = [2]Answer{CannotWin, CannotWin}
	safe := slices.DeleteFunc(start.LegalMoves(), func(m engine.Move) bool { return !slices.Contains(recordedSafeMoves, start.SAN(m)) })
	if samePosition(g.FEN(), start.FEN()) {
		isKnown, r.Regions = true, &Regions{SafeMoves: safe}
	}
	for _, m := range safe {
		after := start.Clone()
		isKnown = isKnown || after.Make(m) == nil && samePosition(g.FEN(), after.FEN())
	}
	r.completeMoves(g)
	r.Regions = nil
	return r, isKnown
}
