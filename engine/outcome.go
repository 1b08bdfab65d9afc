package engine

import "github.com/cubist-engine/cubist/internal/game"

// Result is a game's result as PGN writes it.
type Result string

// The results.
const (
	Unfinished Result = "*"
	WhiteWins  Result = "1-0"
	BlackWins  Result = "0-1"
	Draw       Result = "1/2-1/2"
)

// LossFor returns the result in which a side loses.
func LossFor(loser Color) Result {
	if loser == White {
		return BlackWins
	}
	return WhiteWins
}

// Outcome is how a game stands by the rules.
type Outcome struct {
	Result Result
	// Reason is, for example, "checkmate" or "threefold repetition". It is
	// empty while the game goes on.
	Reason string
}

// Over reports whether the game has a result.
func (o Outcome) Over() bool { return o.Result != Unfinished }

// String returns, for example, "Black wins by checkmate".
func (o Outcome) String() string {
	switch o.Result {
	case WhiteWins:
		return "White wins by " + o.Reason
	case BlackWins:
		return "Black wins by " + o.Reason
	case Draw:
		return "Draw by " + o.Reason
	default:
		return "The game goes on"
	}
}

// Outcome judges the current position. A draw that a player could claim counts
// as claimed, and a mate on the move that fills the clock stands.
func (g *Game) Outcome() Outcome {
	switch verdict, reason := g.board.Ending(); {
	case verdict == game.Lost:
		return Outcome{LossFor(g.Turn()), reason}
	case verdict == game.Drawn:
		return Outcome{Draw, reason}
	case g.board.Facts().Clock >= game.ClockLimit:
		return Outcome{Draw, "the fifty-move rule"}
	case g.repetitions() >= 2:
		return Outcome{Draw, "threefold repetition"}
	}
	return Outcome{Result: Unfinished}
}

// repetitions counts the earlier occurrences of the current position.
func (g *Game) repetitions() int {
	facts, count := g.board.Facts(), 0
	for back := 2; back <= min(len(g.keys), int(facts.Clock)); back += 2 {
		if g.keys[len(g.keys)-back] == facts.Key {
			count++
		}
	}
	return count
}
