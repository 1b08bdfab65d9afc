package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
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

type readRequest struct {
	// File is the bytes of a file in any encoding, or Text what was pasted.
	File []byte `json:"file"`
	Text string `json:"text"`
	// Variant is what a FEN, or bare moves, that declare none are taken to be.
	Variant string `json:"variant"`
}

type readReply struct {
	Games []*record `json:"games"`
	// Problems has the errors of the games left out, and the warnings of the others.
	Problems []string `json:"problems"`
}

// maxRecords bounds a reply. A message of real games holds fewer.
const maxRecords = 5000

// readGames reads PGN, EPD or a FEN.
func readGames(_ context.Context, r *readRequest) (any, error) {
	if r.Variant != "" {
		if _, err := engine.FindVariant(r.Variant); err != nil {
			return nil, err
		}
	}
	next := gameReader(r)
	out := readReply{Games: []*record{}, Problems: []string{}}
	for count := 0; ; count++ {
		game, warnings, err := next()
		switch {
		case errors.Is(err, io.EOF):
			return out, nil
		case count == maxRecords:
			out.Problems = append(out.Problems, fmt.Sprintf("only the first %d games were read", maxRecords))
			return out, nil
		case err != nil:
			out.Problems = append(out.Problems, err.Error())
			if !errors.As(err, new(*pgn.GameError)) && !errors.As(err, new(*epd.LineError)) {
				return out, nil
			}
			continue
		}
		converted, err := fromPGN(game)
		if err != nil {
			return nil, err
		}
		out.Games = append(out.Games, converted)
		out.Problems = append(out.Problems, warnings...)
	}
}

func gameReader(r *readRequest) func() (*pgn.Game, []string, error) {
	const name = "line"
	text := string(r.File) + r.Text
	in, isEPD := epd.Detect(strings.NewReader(text))
	if !isEPD {
		games := pgn.NewReader(in, name, engine.Rules{})
		asAsked := pgn.NewReader(strings.NewReader(text), name, engine.Rules{Variant: r.Variant})
		return func() (*pgn.Game, []string, error) {
			game, err := games.Next()
			alternative, alternativeErr := asAsked.Next()
			if err != nil {
				return nil, nil, err
			}
			// The reader falls back on the default variant when nothing points to another.
			if game.Assumed && game.Rules.Variant == engine.Variants()[0].Name && alternativeErr == nil && len(alternative.Warnings) <= len(game.Warnings) {
				game = alternative
			}
			return &game.Game, game.Warnings, nil
		}
	}
	var rules engine.Rules
	fields := append(strings.Fields(text), "", "")
	if first := fields[0] + " " + fields[1]; engine.DeclaredVariant(first) == "" {
		if _, err := engine.NewGame(engine.Rules{Variant: r.Variant}, first); err == nil {
			rules.Variant = r.Variant
		}
	}
	positions := epd.NewReader(in, name, rules)
	return func() (*pgn.Game, []string, error) {
		p, err := positions.Next()
		if err != nil {
			return nil, nil, err
		}
		return pgn.FromGame(p.Game), p.Warnings, nil
	}
}
