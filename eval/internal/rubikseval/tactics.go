package rubikseval

import (
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
)

func readWithTactics(board game.Board, f *features.Features) {
	read(board, f)
	b := board.(*rubiks.Board)
	state := b.State()
	empty := b.Grid().Empty(state)
	describeTactics(f, state, empty)
	describeTactics(f, state.AfterNullMove(), empty)
}

// describeTactics fills in the planes of rubiks-2 for the pieces that a state calls its own.
func describeTactics(f *features.Features, state checkers.State, empty checkers.Set) {
	planes := (*[2*allPlanes - 1]checkers.Set)(f.Planes[state.Side&1:])
	kings, men := state.Own&state.Kings, state.Own&^state.Kings
	foeKings, foeMen := state.Foe&state.Kings, state.Foe&^state.Kings
	kingSteps, manSteps, movers := safeSteps(state, empty)
	now := checkers.Exposed(kings, empty)
	next := checkers.Exposed(kingSteps, empty)
	planes[2*safeStepPlane] = kingSteps | manSteps
	planes[2*stuckPlane] = state.Own &^ movers
	planes[2*rescuePlane] = men & now
	planes[2*tacticsPlane] = features.Thermometer(0, kingSteps.Count(), 7) | features.Thermometer(7, manSteps.Count(), 3) |
		features.Thermometer(10, (now&foeKings).Count(), 2) | features.Thermometer(12, (now&foeMen).Count(), 2) |
		features.Thermometer(14, (next&foeKings).Count(), 2) | features.Thermometer(16, (next&foeMen).Count(), 2) |
		features.Thermometer(18, (next&men).Count(), 2)
}

// safeSteps returns where the kings and the men of the side to move can safely step, and the pieces
// that can. A step is safe if no enemy king could then jump the piece, or land where it stood.
func safeSteps(state checkers.State, empty checkers.Set) (kingSteps, manSteps, movers checkers.Set) {
	jumpers := state.Foe & state.Kings
	// The two diagonals are shifts by 4 and by 5. A piece that steps along one may be jumped along the other.
	along4 := empty &^ ((jumpers<<5)&(empty>>5) | (jumpers>>5)&(empty<<5))
	along5 := empty &^ ((jumpers<<4)&(empty>>4) | (jumpers>>4)&(empty<<4))
	up4 := along4 &^ (jumpers >> 4)
	up5 := along5 &^ (jumpers >> 5)
	down4 := along4 &^ (jumpers << 4)
	down5 := along5 &^ (jumpers << 5)

	guards := checkers.Leaps(jumpers, state.Own)
	up, down := state.Steppers()
	up, down = up&^guards, down&^guards
	kings := up & state.Kings
	kingSteps = (kings<<4)&up4 | (kings<<5)&up5 | (kings>>4)&down4 | (kings>>5)&down5
	menUp, menDown := up^kings, down^kings
	manSteps = (menUp<<4)&up4 | (menUp<<5)&up5 | (menDown>>4)&down4 | (menDown>>5)&down5
	return kingSteps, manSteps, up&(up4>>4|up5>>5) | down&(down4<<4|down5<<5)
}
