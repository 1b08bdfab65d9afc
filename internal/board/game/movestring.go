package game

// The kinds of a chess move that its coordinates alone do not show.
const (
	// CastleKind goes from the king's square to the rook's.
	CastleKind uint8 = 2
	// PromoteKind and RotateKind have the new face added: 0 for a knight, and so on to 3 for a queen.
	PromoteKind uint8 = 4
	RotateKind  uint8 = 8
)

// CrownKind is the kind of a crowning in Rubik's Checkers.
const CrownKind uint8 = 1

// DarkSquare returns the file and the rank of a square in the numbering of checkers, which has nine squares to two ranks.
func DarkSquare(square uint8) (file, rank int) { return 2 * int(square) % 9, 2 * int(square) / 9 }

// String writes a move as far as that can be done without its position: e2e4, e7e8q, h7h7q, O-O, or 0000 for no move.
// Of a chain of jumps it gives the first square and the last.
func (m Move) String() string {
	from, to, suffix := m.From(), m.To(), ""
	switch isCheckers := m&CheckersFlag != 0; {
	case m == NoMove:
		return "0000"
	case isCheckers:
		from, to = fromDarkSquare(from), fromDarkSquare(to)
		if m.Kind() == CrownKind {
			suffix = "k"
		}
	case m.Kind() == CastleKind && to > from:
		return "O-O"
	case m.Kind() == CastleKind:
		return "O-O-O"
	case m.Kind() >= PromoteKind:
		suffix = string("nbrq"[m.Kind()%4])
	}
	return SquareName(from) + SquareName(to) + suffix
}

func fromDarkSquare(square uint8) uint8 {
	file, rank := DarkSquare(square)
	return uint8(8*rank + file)
}
