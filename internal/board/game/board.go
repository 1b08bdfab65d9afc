// Package game is the contract that every game meets, and that the search, the
// evaluation and the game record are written against.
package game

// Verdict is what the rules say of a position on its own, without its history.
type Verdict uint8

// The verdicts. Mate and stalemate in chess are Open: they are found by
// generating no moves.
const (
	Open  Verdict = iota
	Drawn         // neither side can win any more
	Lost          // the side to move has lost
)

// HalfmoveLimit is the halfmove clock at which every game is drawn.
const HalfmoveLimit = 100

// NumPartialKeys is the number of partial keys in Facts.
const NumPartialKeys = 3

// Facts is what the search reads at every node. A game fills it in as it makes
// a move, so that reading it crosses no interface.
type Facts struct {
	// Key is equal for positions that count as repetitions of each other.
	Key uint64
	// PartialKeys holds keys of slowly changing parts of the position. The search
	// keeps a correction history for each.
	PartialKeys [NumPartialKeys]uint32
	// HalfmoveClock counts the plies since the last move that cannot be undone.
	HalfmoveClock uint16
	// Material is the side to move's material lead in centipawns, in a game that keeps count.
	Material int16
	// Side is 0 when White is to move and 1 when Black is.
	Side    uint8
	Verdict Verdict
	// Forced is set when the side to move may not just stand still: it is in
	// check, or must jump. A side that is Forced and has no move has lost.
	Forced bool
	// CanNullMove is set when zugzwang is unlikely.
	CanNullMove bool
}

// Mover is a position with the stack of moves that led to it.
type Mover interface {
	// Facts describes the current position, until it is unmade.
	Facts() *Facts
	// Tactical appends the legal moves that quiescence must look at, each
	// scored by what it wins, in centipawns.
	Tactical(*List)
	// Quiet appends all other legal moves. Their scores mean nothing.
	Quiet(*List)
	// HintedQuiet is Quiet with each move scored by a hint, in the units of the search's histories.
	HintedQuiet(*List)
	// Decode returns the legal move with this code, or NoMove. Any code is safe.
	Decode(Code) Move
	// Make plays a legal move.
	Make(Move) *Facts
	// NullMove gives the turn away. The position must not be Forced.
	NullMove() *Facts
	// Unmake takes back the last Make or NullMove.
	Unmake()
	// KeyAfter guesses the key after a move or, for NoMove, a null move. It is cheap,
	// and nearly always right.
	KeyAfter(Move) uint64
	// SEE is static exchange evaluation. It reports whether the move and the captures
	// that follow on its square win at least threshold centipawns.
	SEE(m Move, threshold int) bool
	// Threats returns the squares that the side not to move attacks.
	Threats() uint64
	// Perft counts the legal move sequences of a length of 1 or more.
	Perft(depth int) uint64
}

// Board is a Mover that people and protocols can talk about.
type Board interface {
	Mover
	// Fork copies the current position, without its past, with room for this
	// many moves to be made without allocating.
	Fork(plies int) Board
	// CopyFrom is Fork into this board's own room, from itself or from one of the same rules and size.
	CopyFrom(Board)
	// Size returns the board's size, which a FEN may set.
	Size() Size
	// FEN writes the current position.
	FEN() string
	// MoveNumber returns the number of the move about to be played.
	MoveNumber() int
	// UCI writes a move for programs. It needs only the rules, not the position.
	UCI(Move) string
	// Paths writes every way to make a move, as UCI does, if there is more than one.
	Paths(Move) []string
	// SAN writes a legal move for people.
	SAN(Move) string
	// MakeSAN plays a legal move, and appends its SAN. That is faster than the two apart.
	MakeSAN(text []byte, m Move) []byte
	// Parse reads a legal move in any notation, or says why it is not one.
	Parse(text string) (Move, error)
	// Ending says whether and why the game is over here, leaving aside
	// repetition and the clock.
	Ending() (Verdict, string)
	// Diagram describes the position for drawing.
	Diagram() Diagram
}

// Size is the extent of a board.
type Size struct{ Files, Ranks int }

// Diagram is a position as it is drawn.
type Diagram struct {
	Files, Ranks int
	// Cells holds, at 8*rank+file, a FEN letter, EmptyCell, or zero for a
	// square that is out of play.
	Cells [Squares]byte
	// Stocks holds White's and Black's FEN letters, or is nil in a game
	// without stocks.
	Stocks []string
	// Letters are those of all the game's pieces, in upper case.
	Letters string
	// InCheck is set if the king of the side to move is attacked.
	InCheck bool
}

// EmptyCell is an empty square in a Diagram.
const EmptyCell = '.'

// SideName returns "White" or "Black".
func SideName(side uint8) string {
	if side == 0 {
		return "White"
	}
	return "Black"
}
