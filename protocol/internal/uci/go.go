package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search"
)

const nullMove = "0000"

// startSearch answers every go with one bestmove, whatever is wrong with it.
func (s *session) startSearch(c command) error {
	s.controller.Stop()
	if _, depth, isPerft := cutWord(c.words, "perft"); isPerft {
		return s.perft(depth)
	}
	if s.game == nil {
		s.sendError(errNoPosition)
		s.conn.Sendf("bestmove %s", nullMove)
		return nil
	}
	limits, errs := readLimits(s.game, c.words)
	for _, err := range errs {
		s.sendError(fmt.Errorf("go: %w", err))
	}
	// The reporter gets a game of its own, as d and eval may read ours meanwhile.
	r := reporter{conn: s.conn, game: s.game.Clone(), syzygy: s.controller.Settings().Search.Syzygy}
	if settings := s.controller.Settings(); settings.ShowWDL {
		r.wdl = settings.Search.Evaluation.Chances(s.game)
	}
	s.checkFiles()
	limits.OnRootMove = r.currentMove
	if s.controller.PlaysFromBook(s.game, limits) {
		s.conn.Sendf("info string book move")
	}
	s.controller.Start(s.ctx, s.game, limits, r.info, r.bestMove)
	return nil
}

var (
	numericKeywords = []string{"wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"}
	otherKeywords   = []string{"searchmoves", "ponder", "infinite"}
)

func isKeyword(word string) bool {
	word = strings.ToLower(word)
	return slices.Contains(numericKeywords, word) || slices.Contains(otherKeywords, word)
}

// readLimits reads what it can of a go command, and lists what it cannot.
func readLimits(g *engine.Game, words []string) (limits search.Limits, errs []error) {
	numbers, badLimit := map[string]int64{}, false
	for len(words) > 0 {
		keyword := strings.ToLower(words[0])
		end := 1
		for end < len(words) && !isKeyword(words[end]) {
			end++
		}
		arguments := words[1:end]
		words = words[end:]
		switch {
		case keyword == "ponder":
			limits.Ponder = true
		case keyword == "infinite":
			limits.Infinite = true
		case keyword == "searchmoves":
			for _, text := range arguments {
				if m, err := g.Parse(text); err != nil {
					errs = append(errs, fmt.Errorf("searchmoves %s: %w", game.Quote(text), err))
				} else {
					limits.Moves = append(limits.Moves, m)
				}
			}
		case isKeyword(keyword):
			if n, err := readNumber(keyword, arguments); err != nil {
				errs, badLimit = append(errs, err), true
			} else {
				numbers[keyword] = n
			}
		}
	}
	if numbers["depth"] > search.MaxDepth {
		errs = append(errs, fmt.Errorf("depth: %d is more than the limit of %d, which is used instead", numbers["depth"], search.MaxDepth))
		numbers["depth"] = search.MaxDepth
	}
	applyNumbers(&limits, numbers, g.Turn())
	switch {
	case limits.Bounded() || limits.Infinite:
	case badLimit:
		limits.Depth = 1 // the GUI is waiting for a move, and will not send stop
	case !limits.Ponder:
		limits.Infinite = true
	}
	return limits, errs
}

// readNumber truncates a fraction and clamps a huge number, since some GUIs send them.
func readNumber(keyword string, arguments []string) (int64, error) {
	if len(arguments) == 0 {
		return 0, fmt.Errorf("%s needs a number", keyword)
	}
	const maxNumber = 1 << 40
	n, err := strconv.ParseFloat(arguments[0], 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(n) {
		return 0, fmt.Errorf("%s: %s is not a number", keyword, game.Quote(arguments[0]))
	}
	if n < 1 && (keyword == "depth" || keyword == "nodes" || keyword == "mate") {
		return 0, fmt.Errorf("%s: %s is less than 1", keyword, game.Quote(arguments[0]))
	}
	return int64(min(max(n, -maxNumber), maxNumber)), nil
}

func applyNumbers(limits *search.Limits, numbers map[string]int64, turn engine.Color) {
	milliseconds := func(keyword string) time.Duration { return time.Duration(numbers[keyword]) * time.Millisecond }
	has := func(keyword string) bool { _, ok := numbers[keyword]; return ok }
	limits.Depth = int(numbers["depth"])
	limits.Nodes = uint64(numbers["nodes"])
	limits.Mate = int(numbers["mate"])
	if has("movetime") {
		limits.MoveTime = max(milliseconds("movetime"), time.Nanosecond)
	}
	// With only the opponent's clock, and nothing else to go by, the answer is a quick move.
	side := [2]string{"w", "b"}[turn]
	if has(side+"time") || !limits.Bounded() && (has("wtime") || has("btime") || has("winc") || has("binc")) {
		limits.Clock = &search.Clock{
			Remaining: milliseconds(side + "time"),
			Increment: milliseconds(side + "inc"),
			MovesToGo: int(numbers["movestogo"]),
		}
	}
}
