package solve

import (
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// Proofs is the verified proofs of a folder. Its zero value has none.
type Proofs = prover.Verified

// ProofExtension ends the name of the file that describes a proof.
const ProofExtension = prover.ProofExtension

// OpenProofs maps the proofs in a folder that the verifier has passed.
func OpenProofs(dir string) (Proofs, error) { return prover.OpenVerified(dir) }

// Known is what the solver takes as true. Package tablebase makes it from a folder.
type Known struct {
	// Probe looks up a position of up to Pieces pieces in the tables.
	Probe  func(checkers.State) (value dtz.Value, known bool)
	Pieces int
	Proofs Proofs
}

// ending returns the value of a position in which the game is over, or that the tables have.
func (g *graph) ending(s checkers.State) (value dtz.Value, known bool) {
	switch {
	case !g.grid.CanMove(s):
		return dtz.GameOver, true
	case s.Pieces() > g.known.Pieces:
		return dtz.Draw, false
	}
	return g.known.Probe(s)
}
