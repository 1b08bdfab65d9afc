package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/search/solve"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// Solution is what is proved of a position of Rubik's Checkers. Its verdicts are for the side to move.
type Solution struct {
	Lookup
	// Result is "*" unless it is proved, and Stopped then says why it is not.
	Result  engine.Result `json:"result"`
	Verdict string        `json:"verdict"`
	Stopped string        `json:"stopped,omitempty"`
	// Recorded is set if the result is that of an earlier proof, which has not been repeated.
	Recorded bool `json:"recorded"`
	// Move wins, or else holds.
	Move  *engine.MoveText `json:"move,omitempty"`
	Moves []SolvedMove     `json:"moves"`
	Win   *Win             `json:"win,omitempty"`

	report       solve.Report
	numberedMove string
}

// SolvedMove is the verdict on a move.
type SolvedMove struct {
	engine.MoveText
	Verdict string `json:"verdict"`
}

// Win is a line from a won or a lost position to the end of the game.
type Win struct {
	engine.LineText
	// Moves counts the winner's moves. If Exact, no win is faster and no defence lasts longer.
	Moves int  `json:"moves"`
	Exact bool `json:"exact"`

	numbered string
}

// verdicts has, best first, what can be proved for a side: by whether it can force a win, and whether the other side can.
var verdicts = []struct {
	own, other solve.Answer
	name       string
}{
	{solve.Wins, solve.CannotWin, "win"},
	{solve.Unknown, solve.CannotWin, "win or draw"},
	{solve.CannotWin, solve.CannotWin, "draw"},
	{solve.Unknown, solve.Unknown, "unknown"},
	{solve.CannotWin, solve.Unknown, "draw or loss"},
	{solve.CannotWin, solve.Wins, "loss"},
}

func rankOf(answers [2]solve.Answer, side engine.Color) (rank int) {
	for verdicts[rank].own != answers[side] || verdicts[rank].other != answers[1-side] {
		rank++
	}
	return rank
}

// NewSolution describes a solver's report. For a win it looks for the line, which can take some seconds. The tables may be nil.
func NewSolution(ctx context.Context, g *engine.Game, r solve.Report, tables *tablebase.Set) Solution {
	mover := g.Turn()
	s := Solution{Lookup: lookupOf(g), Result: r.Result(), Verdict: verdicts[rankOf(r.Answers, mover)].name, Stopped: r.Stopped, Moves: []SolvedMove{}, report: r}
	if winner := slices.Index(r.Answers[:], solve.Wins); winner >= 0 && len(r.Moves) > 0 {
		s.addWin(ctx, g, engine.Color(winner), tables)
	}
	if move := s.report.Move; move != engine.NoMove {
		s.Move, s.numberedMove = new(g.MoveText(move)), g.NumberedLine([]engine.Move{move})
	}
	byRank := func(a, b solve.MoveAnswers) int {
		return cmp.Or(rankOf(a.Answers, mover)-rankOf(b.Answers, mover), cmp.Compare(g.SAN(a.Move), g.SAN(b.Move)))
	}
	for _, m := range slices.SortedFunc(slices.Values(s.report.Moves), byRank) {
		s.Moves = append(s.Moves, SolvedMove{g.MoveText(m.Move), verdicts[rankOf(m.Answers, mover)].name})
	}
	return s
}

func (s *Solution) addWin(ctx context.Context, g *engine.Game, winner engine.Color, tables *tablebase.Set) {
	line, isExact := winningLine(ctx, g, winner, tables)
	if line == nil {
		return
	}
	s.Win = &Win{g.LineText(line), (len(line) + 1) / 2, isExact, g.NumberedLine(line)}
	if g.Turn() != winner {
		return
	}
	// The line's first move is proved to win too.
	s.report.Move, s.report.Moves = line[0], slices.Clone(s.report.Moves)
	for i, m := range s.report.Moves {
		if m.Move == line[0] {
			s.report.Moves[i].Answers = s.report.Answers
		}
	}
}

// Text gives each move's verdict, any winning line, and last the result.
func (s Solution) Text() string {
	var text strings.Builder
	if len(s.Moves) > 0 {
		fmt.Fprintf(&text, "The moves, each with its result for %s:\n", s.mover)
	}
	for _, m := range s.Moves {
		fmt.Fprintf(&text, "  %-12s %s\n", m.SAN, m.Verdict)
	}
	if s.Win != nil {
		length := "Against the best defence the win takes %s:\n  %s\n"
		if !s.Win.Exact {
			length = "The shortest win is not known. Against the engine's best defence it takes %s:\n  %s\n"
		}
		fmt.Fprintf(&text, length, plain.Count(s.Win.Moves, "move", "moves"), s.Win.numbered)
	}
	result, isProved := map[engine.Result]string{engine.WhiteWins: "White wins", engine.BlackWins: "Black wins", engine.Draw: "a draw"}[s.Result]
	switch {
	case !isProved:
		fmt.Fprintf(&text, "No proof of the result: %s%s.\n", s.Stopped, PartialProof(s.report))
	case s.Recorded:
		fmt.Fprintf(&text, "Recorded result: %s (%s).\nIt was proved earlier, and has not been checked now. To prove it afresh, with 45 GB of disk:\n", result, s.Result)
		fmt.Fprintf(&text, "  cubist solve --region %s --proof proof --memory 16000\n", solve.RecordedRegion)
	case s.Move != nil:
		fmt.Fprintf(&text, "Proved: %s, by %s (%s).\n", result, s.numberedMove, s.Result)
	default:
		fmt.Fprintf(&text, "Proved: %s (%s).\n", result, s.Result)
	}
	return text.String()
}

// PartialProof returns a clause, to end a sentence with, for each side that is proved unable to win.
func PartialProof(r solve.Report) (text string) {
	for side, answer := range r.Answers {
		if answer == solve.CannotWin {
			text += fmt.Sprintf("; proved: %s cannot force a win", engine.Color(side))
		}
	}
	return text
}
