package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

type readRequest struct {
	// File is the bytes of a file in any encoding, or Text what was pasted.
	File []byte `json:"file"`
	Text string `json:"text"`
	// Variant is what a FEN, or bare moves, that declare none are taken to be. With
	// Chosen, so is a game with the tags of a tournament, which is otherwise taken for chess.
	Variant string `json:"variant"`
	Chosen  bool   `json:"chosen"`
}

type readReply struct {
	Games []*record `json:"games"`
	// Unread has the games that are left out, and Problems their errors and the warnings of the others.
	Unread   []unread `json:"unread"`
	Problems []string `json:"problems"`
	// Assumed is set if a game names no variant.
	Assumed *assumption `json:"assumed,omitempty"`
}

// unread is the text of a game that is not among the records, and how many records come before it.
type unread struct {
	After int    `json:"after"`
	Text  string `json:"text"`
}

// assumption is the variant that the first such game was taken for, and the others that all such games are legal in.
type assumption struct {
	Variant string   `json:"variant"`
	Others  []string `json:"others"`
}

// maxRecords bounds a reply. A message of real games holds fewer.
const maxRecords = 5000

// inputName is what messages call the text.
const inputName = "line"

// readGames reads PGN, EPD or a FEN.
func readGames(_ context.Context, r *readRequest) (any, error) {
	if r.Variant != "" {
		if _, err := engine.FindVariant(r.Variant); err != nil {
			return nil, err
		}
	}
	out := &readReply{Games: []*record{}, Unread: []unread{}, Problems: []string{}}
	text := string(r.File) + r.Text
	in, isEPD := epd.Detect(strings.NewReader(text))
	if isEPD {
		return out, out.readPositions(in, text, r.Variant)
	}
	return out, out.readPGN(in, r)
}

func (out *readReply) readPGN(in io.Reader, r *readRequest) error {
	for games, count := pgn.NewReader(in, inputName, engine.Rules{}), 0; ; count++ {
		game, err := games.Next()
		bad, isRecoverable := errors.AsType[*pgn.GameError](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case isRecoverable && count >= maxRecords:
			out.leaveOut(bad.Text, nil)
		case isRecoverable:
			out.leaveOut(bad.Text, err)
		case err != nil:
			out.leaveOut("", err)
			return nil
		case count == maxRecords:
			out.leaveOut(game.Text, errTooMany)
		case count > maxRecords:
			out.leaveOut(game.Text, nil)
		default:
			if err := out.add(&out.chooseReading(game, r).Game, game.Warnings); err != nil {
				return err
			}
		}
	}
}

var errTooMany = fmt.Errorf("only the first %d games were read", maxRecords)

func (out *readReply) leaveOut(text string, why error) {
	if text != "" {
		out.Unread = append(out.Unread, unread{len(out.Games), text})
	}
	if why != nil {
		out.Problems = append(out.Problems, why.Error())
	}
}

func (out *readReply) add(game *pgn.Game, warnings []string) error {
	converted, err := fromPGN(game)
	out.Games, out.Problems = append(out.Games, converted), append(out.Problems, warnings...)
	return err
}

// chooseReading returns a game that names no variant as the request's variant, if it is legal in that.
func (out *readReply) chooseReading(game *pgn.Record, r *readRequest) *pgn.Record {
	if !game.Assumed {
		return game
	}
	// The reader falls back on the default variant when nothing points to another.
	mayChange := r.Chosen || game.Rules.Variant == engine.Variants()[0].Name
	chosen, legal := game, []string{game.Rules.Variant}
	for _, v := range engine.Variants() {
		isAskedFor := mayChange && v.Name == r.Variant
		if v.Name == game.Rules.Variant || !isAskedFor && !out.Assumed.mayBe(v.Name) {
			continue
		}
		other, err := pgn.NewReader(strings.NewReader(game.Text), inputName, engine.Rules{Variant: v.Name}).Next()
		if err != nil || len(other.Warnings) > len(game.Warnings) {
			continue
		}
		legal = append(legal, v.Name)
		if isAskedFor {
			chosen = other
		}
	}
	out.assume(chosen.Rules.Variant, legal)
	return chosen
}

// mayBe reports whether all the games so far are legal in another variant. The assumption may be nil.
func (a *assumption) mayBe(variant string) bool {
	return a == nil || slices.Contains(a.Others, variant)
}

func (out *readReply) assume(variant string, legal []string) {
	others := slices.DeleteFunc(legal, func(name string) bool { return !out.Assumed.mayBe(name) })
	if out.Assumed == nil {
		out.Assumed = &assumption{Variant: variant}
	}
	out.Assumed.Others = slices.DeleteFunc(others, func(name string) bool { return name == out.Assumed.Variant })
}

func (out *readReply) readPositions(in io.Reader, text, variant string) error {
	var rules engine.Rules
	fields := append(strings.Fields(text), "", "")
	if first, err := epd.NewReader(strings.NewReader(text), inputName, rules).Next(); err != nil || first.Assumed {
		var legal []string
		for _, v := range engine.Variants() {
			if _, err := engine.NewGame(engine.Rules{Variant: v.Name}, fields[0]+" "+fields[1]); err == nil {
				legal = append(legal, v.Name)
			}
		}
		if slices.Contains(legal, variant) {
			rules.Variant = variant
		}
		if len(legal) > 0 {
			out.assume(cmp.Or(rules.Variant, legal[0]), legal)
		}
	}
	positions := epd.NewReader(in, inputName, rules)
	for range maxRecords {
		p, err := positions.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			out.leaveOut("", err)
			if !errors.As(err, new(*epd.LineError)) {
				return nil
			}
		default:
			if err := out.add(pgn.FromGame(p.Game), p.Warnings); err != nil {
				return err
			}
		}
	}
	if _, err := positions.Next(); !errors.Is(err, io.EOF) {
		out.leaveOut("", errTooMany)
	}
	return nil
}
