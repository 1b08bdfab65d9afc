package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/control"
)

func (s *session) newGame(command) error {
	s.controller.Clear()
	return s.resetPosition()
}

func (s *session) resetPosition() error { return s.setPosition(command{words: []string{"startpos"}}) }

func (s *session) setPosition(c command) (err error) {
	s.controller.Stop()
	if moves, goesOn := s.movesSinceLast(c.words); goesOn {
		err = s.game.Replay(moves...)
	} else {
		s.game, err = readPosition(s.controller.Settings().Rules, c.words)
	}
	s.position = c.words
	if err != nil {
		s.game = nil
		return fmt.Errorf("position: %w", err)
	}
	for _, warning := range s.game.Warnings() {
		s.conn.Sendf("info string warning: %s", warning)
	}
	return nil
}

// movesSinceLast returns the moves that a position command adds to the last one. A GUI sends the whole game before each move.
func (s *session) movesSinceLast(words []string) (moves []string, goesOn bool) {
	known := len(s.position)
	if s.game == nil || s.game.Plies() == 0 || len(words) <= known || !slices.Equal(words[:known], s.position) {
		return nil, false
	}
	return words[known:], true
}

// cutWord splits words around the first that is a keyword, in any letter case.
func cutWord(words []string, keyword string) (before, after []string, found bool) {
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) })
	if i < 0 {
		return words, nil, false
	}
	return words[:i], words[i+1:], true
}

func readPosition(rules engine.Rules, words []string) (*engine.Game, error) {
	setup, moves, _ := cutWord(words, "moves")
	_, fields, hasFEN := cutWord(setup, "fen")
	if _, _, hasStart := cutWord(setup, "startpos"); hasFEN && len(fields) == 0 || !hasFEN && !hasStart {
		return nil, errors.New("write position startpos or position fen FEN, and then any moves")
	}
	// A move where the word "moves" was forgotten must not be skipped as an unknown word.
	if _, rest, _ := cutWord(setup, "startpos"); !hasFEN && slices.ContainsFunc(rest, func(word string) bool { return strings.ContainsAny(word, "12345678") }) {
		return nil, errors.New(`the word "moves" must come before the moves`)
	}
	const fenFields = 6
	if len(fields) > fenFields && !strings.ContainsAny(strings.Join(fields[fenFields:], ""), "0123456789") {
		fields = fields[:fenFields]
	}
	fen := strings.Join(fields, " ")
	g, err := engine.NewGame(rules, fen)
	if err != nil {
		if declared := engine.DeclaredVariant(fen); declared != "" && declared != rules.Variant {
			err = fmt.Errorf("%w (first send setoption name %s value %s)", err, control.VariantOption, declared)
		}
		return nil, err
	}
	if err := g.Replay(moves...); err != nil {
		return nil, err
	}
	return g, nil
}
