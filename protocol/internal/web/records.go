package web

import (
	"fmt"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// record is the JSON form of a game with its variations.
type record struct {
	Start  setup         `json:"start"`
	Tags   [][2]string   `json:"tags"`
	Result engine.Result `json:"result"`
	Line   line          `json:"line"`
}

type line struct {
	Comments []string `json:"comments,omitempty"`
	Plies    []ply    `json:"plies"`
}

type ply struct {
	engine.MoveText
	Glyphs     []int    `json:"glyphs,omitempty"`
	Comments   []string `json:"comments,omitempty"`
	Variations []line   `json:"variations,omitempty"`
}

func fromPGN(game *pgn.Game) (*record, error) {
	g, err := engine.NewGame(game.Rules, game.FEN)
	if err != nil {
		return nil, err
	}
	r := &record{Start: setupOf(g), Tags: [][2]string{}, Result: game.Result}
	for _, t := range game.Tags {
		r.Tags = append(r.Tags, [2]string{t.Name, t.Value})
	}
	r.Line, err = fromLine(g, &game.Line)
	return r, err
}

// fromLine and toLine leave the game as they found it.
func fromLine(g *engine.Game, in *pgn.Line) (line, error) {
	out := line{Comments: in.Comments, Plies: []ply{}}
	for _, p := range in.Plies {
		next := ply{MoveText: g.MoveText(p.Move)}
		if p.Notes != nil {
			next.Glyphs, next.Comments = p.Notes.Glyphs, p.Notes.Comments
			for i := range p.Notes.Variations {
				variation, err := fromLine(g, &p.Notes.Variations[i])
				if err != nil {
					return out, err
				}
				next.Variations = append(next.Variations, variation)
			}
		}
		if err := p.Play(g); err != nil {
			return out, err
		}
		out.Plies = append(out.Plies, next)
	}
	for range in.Plies {
		g.Undo()
	}
	return out, nil
}

func (r *record) toPGN() (*pgn.Game, error) {
	g, err := engine.NewGame(r.Start.rules(), r.Start.FEN)
	if err != nil {
		return nil, err
	}
	game := &pgn.Game{Rules: g.Rules(), FEN: g.StartFEN(), Result: r.Result}
	for _, t := range r.Tags {
		game.Tags = append(game.Tags, pgn.Tag{Name: t[0], Value: t[1]})
	}
	game.Line, err = toLine(g, &r.Line, 0)
	return game, err
}

func toLine(g *engine.Game, in *line, depth int) (pgn.Line, error) {
	out := pgn.Line{Comments: in.Comments}
	if depth > pgn.MaxNesting || depth > 0 && len(in.Plies) == 0 {
		return out, fmt.Errorf("a variation is empty, or nests deeper than the limit of %d", pgn.MaxNesting)
	}
	for _, p := range in.Plies {
		notes := &pgn.Notes{Glyphs: p.Glyphs, Comments: p.Comments}
		for i := range p.Variations {
			variation, err := toLine(g, &p.Variations[i], depth+1)
			if err != nil {
				return out, err
			}
			notes.Variations = append(notes.Variations, variation)
		}
		m, _ := g.Parse(p.UCI) // Replay reports a move that is not one
		if err := g.Replay(p.UCI); err != nil {
			return out, err
		}
		out.Plies = append(out.Plies, pgn.Ply{Move: m, Notes: notes})
	}
	for range in.Plies {
		g.Undo()
	}
	return out, nil
}
