package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

var errTreeTooLarge = errors.New("the tree is longer than the limit of 1 MiB for one game; ask for fewer plies, or start from a later position")

// BookTree writes as PGN a game whose variations are a book's moves, for some plies from its current position.
// A position is continued only where the fewest moves reach it.
func BookTree(ctx context.Context, g *engine.Game, b *book.Book, plies int) ([]byte, error) {
	// No move takes fewer bytes than this.
	const maxMoves = pgn.MaxGameText / 4
	if len(b.Entries(g)) == 0 {
		return nil, errors.New("the position is not in the book")
	}
	record := pgn.FromGame(g)
	root := pgn.NewTree(record.Line)
	type visit struct {
		node *pgn.Node
		game *engine.Game
	}
	continued, moves := map[string]bool{}, 0
	for waiting := []visit{{root.End(), g}}; len(waiting) > 0 && ctx.Err() == nil; waiting = waiting[1:] {
		v := waiting[0]
		entries, key := b.Entries(v.game), strings.Join(strings.Fields(v.game.FEN())[:4], " ")
		if len(entries) == 0 || v.game.Plies()-g.Plies() >= plies {
			continue
		}
		if continued[key] {
			v.node.Comments = append(v.node.Comments, "A transposition.")
			continue
		}
		continued[key] = true
		for _, e := range entries {
			child, next := v.node.Add(e.Move), v.game.Clone()
			child.Comments = []string{describeEntry(v.game, e)}
			if err := next.Make(e.Move); err != nil {
				return nil, err
			}
			waiting = append(waiting, visit{child, next})
		}
		if moves += len(entries); moves > maxMoves {
			return nil, errTreeTooLarge
		}
	}
	record.Line = root.Line()
	record.SetTag("Event", "Opening book")
	text, err := record.AppendText(nil)
	if len(text) > pgn.MaxGameText {
		return nil, errTreeTooLarge
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return text, nil
}

func describeEntry(g *engine.Game, e book.Entry) string {
	parts := []string{fmt.Sprint("weight ", e.Weight)}
	if e.Wins+e.Draws+e.Losses > 0 {
		parts = append(parts, fmt.Sprintf("%s, +%d =%d -%d for %s", plain.Count(e.Games, "game", "games"), e.Wins, e.Draws, e.Losses, g.Turn()))
	}
	if e.Scored {
		parts = append(parts, fmt.Sprint(ForWhite(g, search.Score(e.Score)), " for White"))
	}
	return strings.Join(parts, ", ")
}
