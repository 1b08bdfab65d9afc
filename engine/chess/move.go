package chess

import (
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
)

type (
	set    = bitboard.Set
	square = bitboard.Square
)

// The kinds of move. Castling goes from the king's square to the rook's. A
// rotation's origin is its destination. The new face of a promotion or a
// rotation is in the kind's low two bits.
const (
	plain     uint8 = 0
	enPassant uint8 = 1
	castle          = game.CastleKind
	promote         = game.PromoteKind
	rotate          = game.RotateKind
)

func withFace(kind uint8, face Role) uint8 { return kind | uint8(face-Knight) }

func faceOf(m game.Move) Role { return Knight + Role(m.Kind()&3) }

func isPromotion(m game.Move) bool { return m.Kind()&^3 == promote }

func isRotation(m game.Move) bool { return m.Kind()&^3 == rotate }

func isCapture(m game.Move) bool { return m.Victim() != 0 }

func newMove(from, to square, kind uint8, lands piece) game.Move {
	return game.NewMove(from, to, kind, uint8(lands))
}

func homeRank(c Color) set { return bitboard.Rank1 << (c & 1 * 56) }

func lastRank(c Color) set { return homeRank(c ^ 1) }

// thirdRank is where a side's pawns pause in a double step.
func thirdRank(c Color) set { return 0xff0000 << (c & 1 * 24) }

// pawnStep is what a side's pawn adds to its square, modulo 256, to advance.
func pawnStep(c Color) square { return 8 - c<<4 }
