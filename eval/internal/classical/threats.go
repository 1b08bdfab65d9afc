package classical

import "github.com/cubist-engine/cubist/engine/chess"

// threats scores a side's attacks on enemy men.
func (e *Evaluator) threats(us, them *side) {
	p, weights := e.p, &e.weights.Threats
	enemies := p.Army(them.Side) &^ p.Men(them.Side, chess.King)
	pieces := enemies &^ p.Men(them.Side, chess.Pawn)
	loose := enemies &^ them.attacks[chess.Pawn]

	e.threatsOn(us, &weights.ByPawn, pieces&us.attacks[chess.Pawn])
	e.threatsOn(us, &weights.ByMinor, (pieces|loose)&(us.attacks[chess.Knight]|us.attacks[chess.Bishop]))
	e.threatsOn(us, &weights.ByRook, (loose|p.Men(them.Side, chess.Queen))&us.attacks[chess.Rook])
	us.AddTimes(&weights.Hanging, (enemies & us.attacks[0] &^ them.attacks[0]).Count())

	pushes := p.Men(us.Side, chess.Pawn).Forward(us.Side) &^ p.Occupied() &^ them.attacks[chess.Pawn]
	pushes &= us.attacks[0] | ^them.attacks[0]
	us.AddTimes(&weights.PawnPush, (pushes.PawnAttacks(us.Side) & pieces).Count())
}

func (e *Evaluator) threatsOn(us *side, byRole *[8]weight, victims set) {
	for ; victims != 0; victims = victims.Rest() {
		us.Add(&byRole[e.p.RoleAt(victims.First())&7])
	}
}
