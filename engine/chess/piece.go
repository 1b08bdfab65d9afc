package chess

import "strings"

// Color is a side. It is the number that game.Facts and package bitboard use.
type Color = uint8

// The sides.
const (
	White Color = iota
	Black
)

// Role is a kind of man, whatever its colour.
type Role uint8

// The roles. Zero is no man.
const (
	Pawn Role = iota + 1
	Knight
	Bishop
	Rook
	Queen
	King
)

const roleLetters = " PNBRQK"

// String returns the role's name in lower case.
func (r Role) String() string {
	return [8]string{"nothing", "pawn", "knight", "bishop", "rook", "queen", "king"}[r&7]
}

func (r Role) letter() byte { return roleLetters[r] }

// roleOf reads a role's letter in either case, or returns zero.
func roleOf(letter byte) Role { return rolesByLetter[letter] }

var rolesByLetter = [256]Role{
	'P': Pawn, 'N': Knight, 'B': Bishop, 'R': Rook, 'Q': Queen, 'K': King,
	'p': Pawn, 'n': Knight, 'b': Bishop, 'r': Rook, 'q': Queen, 'k': King,
}

func (r Role) stockable() bool { return r >= Knight && r <= Queen }

// piece is a role with a colour. Zero is an empty square.
type piece uint8

func pieceOf(c Color, r Role) piece { return piece(c<<3) | piece(r) }

// pieceLettered reads a FEN letter.
func pieceLettered(letter byte) piece {
	if letter >= 'a' {
		return pieceOf(Black, roleOf(letter))
	}
	return pieceOf(White, roleOf(letter))
}

func (p piece) role() Role   { return Role(p & 7) }
func (p piece) color() Color { return Color(p>>3) & 1 }
func (p piece) letter() byte { return ".PNBRQK  pnbrqk "[p&15] }

// Stock is the captured pieces that one side may rotate its pawns into.
type Stock uint32

// maxStock is the most that a FEN may put in one stock: every man but the kings.
const maxStock = 30

func stockOf(r Role) Stock { return 1 << (uint8(r-Knight) & 3 * 8) }

// Count returns how many knights, bishops, rooks or queens the stock holds.
func (s Stock) Count(r Role) int { return int(uint8(s >> (uint8(r-Knight) & 3 * 8))) }

// total returns the number of pieces in the stock.
func (s Stock) total() int { return int(s * 0x01010101 >> 24) }

// letters writes a side's stock as a FEN does, best pieces first.
func (s Stock) letters(c Color) string {
	var text string
	for r := Queen; r >= Knight; r-- {
		text += strings.Repeat(string(pieceOf(c, r).letter()), s.Count(r))
	}
	return text
}
