package search

import (
	"fmt"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
)

// Bound says how a line's score relates to the true one.
type Bound uint8

// The bounds.
const (
	Exact   Bound = iota
	AtLeast       // the search of the line was cut short when it passed this score
	AtMost        // the line fell below this score, and its search is not finished
)

// Line is a sequence of legal moves and what it is worth to the side to move.
type Line struct {
	Moves []engine.Move
	Score Score
	Bound Bound
	// Depth is the iteration that the line is from. After a search of several
	// lines is stopped, the later ones may be from the iteration before.
	Depth int
	// ByTables is set if the score is the tablebases' verdict: a win or a loss that [Score.IsProved], or else a draw.
	// TablePlies is the distance of such a win or loss, or 0 if that is unknown: the plies until the line enters
	// the tables or, from inside them, to the next move that resets the halfmove clock or ends the game.
	ByTables   bool
	TablePlies int
}

// Result is what a search has found so far, or in the end.
type Result struct {
	// Lines holds the best lines, best first, and always one at least. If there
	// is no legal move, that one has a score and no moves.
	Lines []Line
	// Depth is that of the best line, and SelDepth the longest line looked at.
	Depth, SelDepth int
	// NoMate, unless zero, is a number of moves in which there is proved to be no
	// mate. Only a search with [Limits.Mate] proves it.
	NoMate  int
	Nodes   uint64
	Elapsed time.Duration
	// TableHits counts the positions found in the tablebases.
	TableHits uint64
	// SafeMoves are the legal moves that are proved not to lose. Nothing is known of the others.
	SafeMoves []engine.Move
	// HashFull is how full the transposition table is, in thousandths.
	HashFull int
}

// Best returns the move to play, or [engine.NoMove] if there is no legal move.
func (r Result) Best() engine.Move {
	if len(r.Lines) == 0 || len(r.Lines[0].Moves) == 0 {
		return engine.NoMove
	}
	return r.Lines[0].Moves[0]
}

// NodesPerSecond returns the search's speed.
func (r Result) NodesPerSecond() uint64 {
	return uint64(float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds())
}

// String writes the score, for the side to move, and the moves: "+0.35 e2e4 e7e5".
func (l Line) String() string {
	text := [...]string{AtLeast: ">=", AtMost: "<="}[l.Bound] + l.Score.String()
	for _, m := range l.Moves {
		text += " " + m.String()
	}
	return text
}

// String writes the depth and the nodes, and each line: "depth 8, 5869 nodes: +0.35 e2e4 e7e5; +0.30 d2d4 d7d5".
func (r Result) String() string {
	lines := make([]string, len(r.Lines))
	for i, line := range r.Lines {
		lines[i] = line.String()
	}
	return fmt.Sprintf("depth %d, %d nodes: %s", r.Depth, r.Nodes, strings.Join(lines, "; "))
}
