package game

// Code names a move among the legal moves of one position: the origin square
// in bits 0-5, the destination in bits 6-11, and four bits that are the game's
// own. It is what the transposition table stores. Zero is no move.
type Code uint16

// Move is a Code with the facts that move ordering needs, so that the search
// can index its histories without asking the game.
type Move uint32

// NoMove is the absence of a move, and also stands for a null move.
const NoMove Move = 0

const (
	toShift     = 6
	kindShift   = 12
	pieceShift  = 16
	victimShift = 20

	// TacticalFlag marks a move that Mover.Tactical generates.
	TacticalFlag Move = 1 << 23
	// CheckersFlag marks a move of Rubik's Checkers, whose squares are numbered as [DarkSquare] has them.
	CheckersFlag Move = 1 << 24
)

// The number of values that the fields of a move can take.
const (
	Squares = 64
	Pieces  = 16
	Victims = 8
)

// NewMove builds a quiet move of a piece; the game chooses how to number its
// pieces (below Pieces) and its kinds of move (below 16).
func NewMove(from, to, kind, piece uint8) Move {
	return Move(from) | Move(to)<<toShift | Move(kind)<<kindShift | Move(piece)<<pieceShift
}

// WithTo returns the move with its destination filled in. It must have had none.
func (m Move) WithTo(to uint8) Move { return m | Move(to)<<toShift }

// WithVictim returns the move marked as tactical, with what it wins (below Victims).
func (m Move) WithVictim(victim uint8) Move { return m | Move(victim)<<victimShift | TacticalFlag }

// Code returns the part of the move that identifies it.
func (m Move) Code() Code { return Code(m) }

// From returns the origin square.
func (m Move) From() uint8 { return uint8(m) & (Squares - 1) }

// To returns the destination square.
func (m Move) To() uint8 { return uint8(m>>toShift) & (Squares - 1) }

// FromToFaces is the number of values that FromToFace has.
const FromToFaces = 4 << kindShift

// FromToFace returns both squares and the low two bits of the kind, which tell apart the faces of a rotation, as one number.
func (m Move) FromToFace() uint16 { return uint16(m) & (FromToFaces - 1) }

// Kind returns the four bits that are the game's own.
func (m Move) Kind() uint8 { return uint8(m>>kindShift) & 15 }

// Piece returns the piece that stands on the destination after the move.
func (m Move) Piece() uint8 { return uint8(m>>pieceShift) & (Pieces - 1) }

// Victim returns what a tactical move wins.
func (m Move) Victim() uint8 { return uint8(m>>victimShift) & (Victims - 1) }

// IsTactical reports whether the move changes the material or forces matters.
func (m Move) IsTactical() bool { return m&TacticalFlag != 0 }

// ScoredMove is a move under an ordering score. Greater values are tried first.
type ScoredMove int64

// WithScore puts a score on a move.
func WithScore(m Move, score int) ScoredMove { return ScoredMove(score)<<32 | ScoredMove(m) }

// Move returns the move without its score.
func (r ScoredMove) Move() Move { return Move(r) }

// Score returns the ordering score.
func (r ScoredMove) Score() int { return int(r >> 32) }

// MaxMoves bounds the legal moves of a position in every game. Each game has a
// test that derives its own bound.
const MaxMoves = 512

// List is a buffer for the moves of one position.
type List struct {
	Len   int
	Moves [MaxMoves]ScoredMove
}

// Add appends a move with the game's ordering score.
func (l *List) Add(m Move, score int) {
	l.Moves[l.Len&(MaxMoves-1)] = WithScore(m, score)
	l.Len++
}

// All returns the moves added so far.
func (l *List) All() []ScoredMove { return l.Moves[:l.Len] }

// Legal replaces the list's contents with every legal move.
func (l *List) Legal(b Mover) []ScoredMove {
	l.Len = 0
	b.Tactical(l)
	b.Quiet(l)
	return l.All()
}
