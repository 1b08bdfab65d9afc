package review

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
	"github.com/cubist-engine/cubist/search/tablebase"
)

// Lookup is a position whose moves are each judged for their player.
type Lookup struct {
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	// ScoreFor is the side to move.
	ScoreFor string `json:"score_for"`

	mover engine.Color
}

func lookupOf(g *engine.Game) Lookup {
	return Lookup{g.Rules().Variant, g.FEN(), SideName(g.Turn()), g.Turn()}
}

// BookMoves is what a book has for a position.
type BookMoves struct {
	Lookup
	Moves []book.Listing `json:"moves"`
	// SafeMoves are those that the built-in opening proves not to lose, whether or not the book has them.
	SafeMoves []engine.MoveText `json:"safe_moves,omitempty"`
}

// ProbeBook looks a game's current position up in a book.
func ProbeBook(g *engine.Game, b *book.Book) BookMoves {
	board, _ := g.Snapshot(0)
	return BookMoves{lookupOf(g), book.List(g, b.Entries(g)), MoveTexts(g, search.Options{}.SafeMoves(board))}
}

// Text lays the moves out as a table.
func (b BookMoves) Text() string {
	if len(b.Moves) == 0 {
		return "The position is not in the book.\n" + ProvedLine("to hold", b.SafeMoves)
	}
	total := 0
	for _, m := range b.Moves {
		total += m.Weight
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "move\tweight\tshare\tgames\twins\tdraws\tlosses\tscore\t")
	for _, m := range b.Moves {
		score := "-"
		if m.Score != nil {
			score = search.Score(*m.Score).String()
		}
		share := 100 * float64(m.Weight) / float64(max(total, 1))
		fmt.Fprintf(table, "%s\t%d\t%.0f%%\t%d\t%d\t%d\t%d\t%s\t\n", m.SAN, m.Weight, share, m.Games, m.Wins, m.Draws, m.Losses, score)
	}
	_ = table.Flush() // Writing to a string cannot fail.
	return fmt.Sprintf("%sResults and scores are for %s, who is to move.\n", &text, b.mover) + ProvedLine("to hold", b.SafeMoves)
}

// TableVerdict is the JSON form of a [tablebase.Verdict].
type TableVerdict struct {
	Result tablebase.Result `json:"result"`
	Plies  int              `json:"plies,omitempty"`
}

// TableMove is the tablebases' verdict on a move.
type TableMove struct {
	engine.MoveText
	TableVerdict
	Best bool `json:"best"`
}

// TableMoves is what the tablebases have for a position, with the best moves first.
type TableMoves struct {
	Lookup
	TableVerdict
	Moves []TableMove `json:"moves"`
}

// ProbeTables looks a game's current position up in some tables, which may be nil.
func ProbeTables(g *engine.Game, set *tablebase.Set) (TableMoves, error) {
	verdict, moves, err := set.Probe(g)
	t := TableMoves{lookupOf(g), TableVerdict(verdict), []TableMove{}}
	for _, m := range moves {
		t.Moves = append(t.Moves, TableMove{g.MoveText(m.Move), TableVerdict(m.Verdict), m.Verdict == moves[0].Verdict})
	}
	return t, err
}

// Text gives the position's verdict, and then each move's.
func (t TableMoves) Text() string {
	text := fmt.Sprintf("%s to move: %s\n", t.mover, t.describe(t.TableVerdict))
	for _, m := range t.Moves {
		mark := ""
		if m.Best {
			mark = "best"
		}
		text += fmt.Sprintf("%-4s  %-12s %s\n", mark, m.SAN, t.describe(m.TableVerdict))
	}
	return text
}

func (t TableMoves) describe(v TableVerdict) string {
	if v.Plies == 0 {
		return string(v.Result)
	}
	zeroing := "a zeroing move"
	if t.Variant == engine.Rubiks {
		zeroing = "a capture"
	}
	return fmt.Sprintf("%s (%s to %s or the end)", v.Result, plain.Count(v.Plies, "ply", "plies"), zeroing)
}
