package review

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

// Analysis is the JSON form of a search result.
type Analysis struct {
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	// ScoreFor is always "white".
	ScoreFor string `json:"score_for"`
	// Result and Reason are set if the game is over by the rules.
	Result   engine.Result `json:"result,omitempty"`
	Reason   string        `json:"reason,omitempty"`
	BestMove string        `json:"bestmove,omitempty"`
	Depth    int           `json:"depth"`
	SelDepth int           `json:"seldepth"`
	Nodes    uint64        `json:"nodes"`
	NPS      uint64        `json:"nps"`
	TBHits   uint64        `json:"tbhits"`
	TimeMS   int64         `json:"time_ms"`
	Lines    []Line        `json:"lines"`
	// NoMate is a number of moves in which there is proved to be no mate.
	NoMate int `json:"no_mate,omitempty"`
	// SafeMoves are proved not to lose. Nothing is known of the others.
	SafeMoves []engine.MoveText `json:"safe_moves,omitempty"`
	// Grade, if one was asked for, is that of the move that led here.
	Grade *Grade `json:"grade,omitempty"`
}

// Line is a principal variation and its score.
type Line struct {
	Score Score `json:"score"`
	engine.LineText
	Depth int `json:"depth"`
	// Expected is the share of the point that a person with White can expect, as reviews grade moves by.
	Expected float64 `json:"expected"`
}

// newLine describes a line from a game's current position.
func newLine(g *engine.Game, score Score, moves []engine.Move, depth int) Line {
	const digits = 1000
	return Line{score, g.LineText(moves), depth, math.Round(digits*score.Expected(g.Rules().Variant)) / digits}
}

// Score is for White. It has Centipawns or a Mate, unless the tablebases give a win or a loss.
type Score struct {
	Centipawns *int `json:"cp,omitempty"`
	Mate       *int `json:"mate,omitempty"`
	// Table is the tablebases' verdict, if they give one: "win", "draw" or "loss". Plies is as [search.Line.TablePlies].
	Table string `json:"table,omitempty"`
	Plies int    `json:"plies,omitempty"`
}

// String writes the score as +0.35, #3, draw, or win 12 with the tablebases' plies.
func (s Score) String() string {
	switch {
	case s.Mate != nil:
		return fmt.Sprint("#", *s.Mate)
	case s.Plies > 0:
		return fmt.Sprint(s.Table, " ", s.Plies)
	case s.Table != "" || s.Centipawns == nil:
		return s.Table
	}
	return search.Score(*s.Centipawns).String()
}

// SideName returns a side as JSON has it: "white" or "black".
func SideName(side engine.Color) string { return strings.ToLower(side.String()) }

// ForWhite turns a score for the side to move into one for White.
func ForWhite(g *engine.Game, score search.Score) search.Score {
	if g.Turn() == engine.Black {
		return -score
	}
	return score
}

// NewScore returns the JSON form of a score for White.
func NewScore(score search.Score) Score {
	if moves, ok := score.Mate(); ok {
		return Score{Mate: &moves}
	}
	if score.IsProved() {
		return Score{Table: score.String()}
	}
	return Score{Centipawns: new(int(score))}
}

// LineScore returns the score for White of a line from a game's current position, with what the tablebases say of it.
func LineScore(g *engine.Game, line search.Line) Score {
	score := NewScore(ForWhite(g, line.Score))
	if line.ByTables {
		score.Table, score.Plies = cmp.Or(score.Table, "draw"), line.TablePlies
	}
	return score
}

// NewAnalysis describes what a search found in a game's current position.
func NewAnalysis(g *engine.Game, r search.Result) Analysis {
	a := Analysis{
		Variant: g.Rules().Variant, FEN: g.FEN(), ScoreFor: SideName(engine.White), Lines: []Line{}, NoMate: r.NoMate,
		Depth: r.Depth, SelDepth: r.SelDepth, Nodes: r.Nodes, NPS: r.NodesPerSecond(), TBHits: r.TableHits, TimeMS: r.Elapsed.Milliseconds(),
	}
	if outcome := g.Outcome(); outcome.Over() {
		a.Result, a.Reason = outcome.Result, outcome.Reason
	}
	if r.Best() == engine.NoMove {
		return a
	}
	a.BestMove, a.SafeMoves = g.UCI(r.Best()), MoveTexts(g, r.SafeMoves)
	for _, line := range r.Lines {
		a.Lines = append(a.Lines, newLine(g, LineScore(g, line), line.Moves, line.Depth))
	}
	return a
}

// MoveTexts writes some legal moves of a game's current position.
func MoveTexts(g *engine.Game, moves []engine.Move) (texts []engine.MoveText) {
	for _, m := range moves {
		texts = append(texts, g.MoveText(m))
	}
	return texts
}

// ProvedLine returns a line such as "Moves that are proved to hold: b2-a3, d2-c3.", or nothing if there are no moves.
func ProvedLine(what string, moves []engine.MoveText) string {
	if len(moves) == 0 {
		return ""
	}
	var names []string
	for _, m := range moves {
		names = append(names, m.SAN)
	}
	return fmt.Sprintf("Moves that are proved %s: %s.\n", what, strings.Join(names, ", "))
}

// ProvesMate reports whether a line shows that the side to move mates within
// some moves or, if they are negative, is mated within that many. A shorter mate
// counts, because suites give the shortest that is known.
func ProvesMate(line search.Line, within int) bool {
	moves, isMate := line.Score.Mate()
	if within > 0 {
		return isMate && moves > 0 && moves <= within && line.Bound != search.AtMost
	}
	return isMate && moves < 0 && moves >= within && line.Bound != search.AtLeast
}
