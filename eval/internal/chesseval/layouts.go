package chesseval

import (
	"sync"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/eval/internal/features"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// The planes that chess-2 adds for each side. Most of their inputs name no square,
// so each is learned from many positions.
const (
	// weakPawnPlane is its pawns that no other can come to guard, and connectedPawnPlane those with a guard or a neighbour.
	weakPawnPlane = basicPlanes + iota
	connectedPawnPlane
	// shelterPlane is two grids, three files wide, of its own and the enemy's pawns in front of its king.
	shelterPlane
	// These three have a byte for each rank of a passed pawn: see passerInputs.
	passerEnemyKingPlane
	passerOwnKingPlane
	passerPathPlane
	threatPlane
	activityPlane
	materialPlane
	kingDangerPlane
	allPlanes
)

// planes is the planes of one side, at the even places.
type planes [2*allPlanes - 1]set

// Layouts returns those that chess and Cubic Chess share, so that each can learn
// from the other's games. A side sees its king on the left half of the board.
func Layouts(game.Board) []*features.Layout { return sharedLayouts() }

var sharedLayouts = sync.OnceValue(func() []*features.Layout {
	basic := &features.Layout{Name: "chess-1", Planes: 2 * basicPlanes, OutputBuckets: 4, Read: readBasic}
	basic.SetPerspectives(mirrorings, placeInput)
	full := &features.Layout{Name: "chess-2", Planes: 2 * allPlanes, OutputBuckets: 8, Extends: []string{basic.Name}, Read: readAll}
	full.SetPerspectives(mirrorings, placeInput)
	bucketed := full.WithKingBuckets("chess-3", 4, 2*hangingPlane)
	bucketed.Read, bucketed.Neighbours = readBucketed, neighbours
	return []*features.Layout{basic, full, bucketed}
})

// mirrorings is the number of perspectives in one king bucket. A perspective is the
// side, plus 2 if the board is mirrored left to right.
const mirrorings = 4

// isBySquare reports whether a plane's bits are the squares of the board.
func isBySquare(plane int) bool {
	return plane < ringPlane || plane == weakPawnPlane || plane == connectedPawnPlane
}

// placeInput says where a perspective sees a bit of a plane.
func placeInput(perspective, plane int, bit uint8) uint8 {
	black, mirrored := uint8(perspective&1), uint8(perspective>>1)
	switch rank, file := bit/8, bit%8; {
	case isBySquare(plane):
		return bit ^ black*56 ^ mirrored*7
	case plane == ringPlane && rank < 6 && file < 6:
		return 8*(rank+black*(2-2*(rank%3))) + file + mirrored*(2-2*(file%3))
	case plane == shelterPlane && file < 6:
		return bit + mirrored*(2-2*(file%3))
	}
	return bit
}

// neighbours pairs the rows of adjacent squares, in each plane that has men by square. A bishop keeps to its colour.
func neighbours(layout *features.Layout) (pairs [][2]int) {
	const bishopPlane = 2
	for first := 0; first < layout.Rows; first += 64 {
		plane := int(layout.BaseRows[first]) / 64 / 2
		if !isBySquare(plane) {
			continue
		}
		steps := bitboard.RookRays
		if plane == bishopPlane {
			steps = bitboard.BishopRays
		}
		for from := range square(64) {
			for near := bitboard.King(from) & steps(from) & (bitboard.Of(from) - 1); near != 0; near = near.Rest() {
				pairs = append(pairs, [2]int{first + int(from), first + int(near.First())})
			}
		}
	}
	return pairs
}

func readAll(board game.Board, f *features.Features) {
	p := identify(board, f)
	fill(f.Planes, p)
	f.OutputBucket = uint8(p.Occupied().Count()-1) / 4 % 8
}

// fillPortable fills in the planes of chess-2.
func fillPortable(both []set, p *chess.Position) {
	var maps [2]attackMaps
	fillBasic(both, p, &maps[chess.White], &maps[chess.Black])
	for c := range chess.Color(2) {
		out := (*planes)(both[c:])
		us := &maps[c]
		them := &maps[c^1]
		pawnInputs(out, p, c, us, them)
		out[2*threatPlane] = threatInputs(p, c, us, them)
		out[2*kingDangerPlane] = kingDangerInputs(p, c, us, them)
	}
}

// kingBuckets is by placement: castled, in the middle of the home rank, on the second rank, or further up.
var kingBuckets = [32]uint8{0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3}

func readBucketed(board game.Board, f *features.Features) {
	readAll(board, f)
	p := board.(*chess.Board).Position()
	for c := range chess.Color(2) {
		f.Perspectives[c] += mirrorings * kingBuckets[placement(c, p.King(c))]
	}
}
