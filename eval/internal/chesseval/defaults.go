package chesseval

import (
	"math"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/terms"
)

func w(mid, end int) weight { return terms.W(mid, end) }

// ChessWeights returns the weights for chess, set by hand.
func ChessWeights() *Weights {
	t := &Weights{}
	t.Material.ByRole = [8]weight{chess.Pawn: w(85, 110), w(340, 340), w(350, 355), w(470, 600), w(1000, 1100)}
	t.Material.BishopPair = w(25, 55)

	for i := range 32 {
		rank, inward := i/4, i%4
		central := inward + min(rank, 7-rank) // 0 in a corner, 6 in the middle
		at := &t.Placement.Squares
		at[chess.Pawn][i] = w([4]int{-2, -1, 2, 5}[inward]*min(max(rank-1, 0), 3)+4*max(rank-3, 0), 2*rank-4)
		at[chess.Knight][i] = w(9*central+3*min(rank, 5)-42, 8*central-26)
		at[chess.Bishop][i] = w(3*central+10*min(rank, 1)-18, 4*central-12)
		at[chess.Rook][i] = w(4*inward+[8]int{-6, -12, -10, -8, -2, 4, 16, 8}[rank], 2*rank-6)
		at[chess.Queen][i] = w(central-3, 7*central-22)
		at[chess.King][i] = w([4]int{22, 34, 4, -14}[inward]-16*min(rank, 5), 13*central+3*min(rank, 5)-50)
	}
	t.Placement.OutpostByRole = [8]weight{chess.Knight: w(28, 18), w(18, 8)}
	t.Placement.RookOpenFile = w(32, 8)
	t.Placement.RookHalfOpen = w(14, 8)
	t.Placement.BishopOwnPawn = w(-3, -6)
	t.Placement.MinorShielded = w(7, 2)

	// The first few squares matter most, so mobility grows as a square root.
	for role, m := range [8]struct{ usual, mid, end float64 }{
		chess.Knight: {4, 22, 28}, {6, 22, 30}, {6, 14, 34}, {12, 10, 28},
	} {
		for moves := range t.Mobility.Moves[role] {
			gain := math.Sqrt(float64(moves)) - math.Sqrt(m.usual)
			t.Mobility.Moves[role][moves] = w(int(gain*m.mid), int(gain*m.end))
		}
	}

	p := &t.Pawns
	p.Doubled = w(-8, -22)
	p.Isolated = w(-8, -11)
	p.Backward = w(-6, -9)
	for rank := 1; rank < 7; rank++ {
		run := (rank - 1) * (rank - 1) // 0 at home, 25 a step from promotion
		p.AbreastByRank[rank], p.SupportedByRank[rank] = w(4+2*run, 2*run), w(9+run, 6+run)
		p.PassedByRank[rank] = w(3*run-4, 8+5*run)
		p.BlockedByRank[rank], p.FreeByRank[rank] = w(-run/2, -3*run/2), w(run/2, 2*run)
		p.OwnKingDistanceByRank[rank], p.EnemyKingDistanceByRank[rank] = w(0, -2*max(rank-2, 0)), w(0, 5*max(rank-2, 0))
	}

	for inward, share := range [4]int{3, 4, 3, 2} {
		for rank, cover := range [8]int{-6, 5, 3, -1, -3, -3, -3, -3} {
			t.King.Shelter[inward][rank] = w(cover*share, 0)
			t.King.Storm[inward][rank] = w([8]int{-1, 0, -8, -4, -1}[rank]*share, 0)
		}
	}
	for level := range dangerLevels {
		t.King.Danger[level] = w(-level*level/6, -level)
	}
	t.King.Hunt, t.King.Corner = w(12, 12), w(25, 25)

	x := &t.Threats
	x.ByPawn = [8]weight{chess.Knight: w(55, 35), w(55, 45), w(70, 35), w(60, 30)}
	x.ByMinor = [8]weight{chess.Pawn: w(4, 12), w(22, 26), w(26, 28), w(50, 28), w(45, 25)}
	x.ByRook = [8]weight{chess.Pawn: w(2, 14), w(18, 22), w(18, 24), w(0, 0), w(55, 20)}
	x.Hanging = w(20, 16)
	x.PawnPush = w(14, 12)
	x.Tempo = w(20, 12)
	return t
}

// CubicWeights returns the weights for Cubic Chess, set by hand as changes
// to the orthodox ones.
func CubicWeights() *Weights {
	t := ChessWeights()
	// The board stays full, which favours the knight and hems in the rook.
	t.Material.ByRole = [8]weight{chess.Pawn: w(100, 90), w(370, 350), w(370, 360), w(490, 560), w(960, 1020)}

	// A stocked piece is the piece, less the pawn and the turn that it costs.
	for role := chess.Knight; role <= chess.Queen; role++ {
		t.Stock.UsableByRole[role] = t.Material.ByRole[role] - t.Material.ByRole[chess.Pawn] - w(40, 20)
		t.Stock.LiabilityByRole[role] = w(-t.Material.ByRole[role].Mid()/40, -t.Material.ByRole[role].End()/40)
	}
	// A pawn is a piece to come. The first is sure of its turn and the eighth is not.
	for carriers, value := range [9]int{0, 90, 155, 200, 235, 260, 280, 295, 305} {
		t.Stock.Carriers[carriers] = w(value, value*3/4)
	}

	// Passed pawns promote to nothing, and a pawn on the last rank guards nothing.
	var none [8]weight
	p := &t.Pawns
	p.PassedByRank = none
	p.BlockedByRank = none
	p.FreeByRank = none
	p.OwnKingDistanceByRank, p.EnemyKingDistanceByRank = none, none
	p.Doubled, p.Isolated = w(-5, -5), w(-8, -6)
	for rank := range 8 {
		p.AbreastByRank[rank], p.SupportedByRank[rank] = w(3+2*rank, 4), w(9+2*rank, 10)
	}
	for i := 28; i < 32; i++ {
		t.Placement.Squares[chess.Pawn][i] = w(-10, -10)
	}

	for level := range dangerLevels {
		t.King.Danger[level] = w(-level*level/5, -2*level)
	}
	t.King.NearPawn = [2][2]weight{{w(-30, -5), w(-15, -3)}, {w(-70, -30), w(-35, -15)}}

	// What is threatened is worth more, since its capturer stocks it.
	for _, threats := range []*[8]weight{&t.Threats.ByPawn, &t.Threats.ByMinor, &t.Threats.ByRook} {
		for role, threat := range threats {
			threats[role] = w(threat.Mid()*5/4, threat.End()*5/4)
		}
	}
	t.Threats.Hanging, t.Threats.Tempo = w(28, 22), w(28, 18)
	return t
}
