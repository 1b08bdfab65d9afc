package syzygy

import (
	"math/bits"
	"strings"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// MaxPieces is the most men that a table has, kings included.
const MaxPieces = 7

// piece is a man as the files number it: a chess.Role, plus black.
type piece = uint8

const (
	pawn  = piece(chess.Pawn)
	king  = piece(chess.King)
	black = 8
)

// placement is all that a table knows of a position.
type placement struct {
	// Men holds the squares of each colour's men, by chess.Role.
	Men  [2][8]bitboard.Set
	Side chess.Color
}

func (p *placement) read(from *chess.Position) {
	p.Side = from.Side()
	for role := chess.Pawn; role <= chess.King; role++ {
		p.Men[chess.White][role], p.Men[chess.Black][role] = from.Men(chess.White, role), from.Men(chess.Black, role)
	}
}

func (p *placement) material() (m material) {
	for role := pawn; role <= king; role++ {
		m += one(role)*material(p.Men[chess.White][role].Count()) + one(role|black)*material(p.Men[chess.Black][role].Count())
	}
	return m
}

// material counts each piece in four bits.
type material uint64

func one(p piece) material { return 1 << (4 * p) }

func (m material) count(p piece) int { return int(m >> (4 * p) & 15) }

func (m material) swapColors() material { return material(bits.RotateLeft64(uint64(m), 32)) }

func (m material) pawns() int { return m.count(pawn) + m.count(pawn|black) }

func (m material) men() (total int) {
	for p := range piece(16) {
		total += m.count(p)
	}
	return total
}

// singles counts the men that are alone of their kind and colour.
func (m material) singles() (total int) {
	for p := range piece(16) {
		if m.count(p) == 1 {
			total++
		}
	}
	return total
}

const roleLetters = " PNBRQK"

// parseMaterial reads a name such as KRPvKR.
func parseMaterial(name string) (m material, ok bool) {
	white, rest, _ := strings.Cut(strings.ToUpper(name), "V")
	if men := len(white) + len(rest); men < 3 || men > MaxPieces {
		return 0, false
	}
	for color, letters := range []string{white, rest} {
		for _, letter := range letters {
			role := strings.IndexRune(roleLetters, letter)
			if role < 1 {
				return 0, false
			}
			m += one(piece(role + color*black))
		}
	}
	return m, m.count(king) == 1 && m.count(king|black) == 1
}

// String returns the name of the ending's files: the side with more men first, or else the one with the better.
func (m material) String() string {
	if white, other := uint32(m), uint32(m>>32); material(white).men() < material(other).men() ||
		material(white).men() == material(other).men() && white < other {
		m = m.swapColors()
	}
	var sides [2]string
	for color := range sides {
		for role := king; role >= pawn; role-- {
			sides[color] += strings.Repeat(roleLetters[role:role+1], m.count(role+piece(color*black)))
		}
	}
	return sides[0] + "v" + sides[1]
}
