package console

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/internal/study"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/review"
	"github.com/cubist-engine/cubist/search"
)

// studyCommand is a word that a study knows.
type studyCommand struct {
	// usage starts with the word. It has more only if the command takes something.
	usage, help string
	run         func(s *studySession, c command) error
}

func studyCommands() []studyCommand {
	return []studyCommand{
		{"next [N]", "go one move on, or N; n for short", stepping((*study.Study).Next)},
		{"back [N]", "go one move back, or N; b for short", stepping((*study.Study).Back)},
		{"goto 17...", "go to before that move; or goto start, end or main", (*studySession).goTo},
		{"comment TEXT", "add a comment after the last move", (*studySession).comment},
		{"uncomment", "remove the last move's comments and marks", saying((*study.Study).Uncomment, "The comments are removed.")},
		{"keep [N]", "add best line N, with its score and depth", (*studySession).keep},
		{"promote", "swap this variation with the line that it leaves", saying((*study.Study).Promote, "The variation is promoted.")},
		{"delete", "remove the last move, and all that follows it", (*studySession).deleteMove},
		{"undo", "take back the last edit", showing((*study.Study).Undo)},
		{"discard", "take back all that is not saved", showing((*study.Study).Discard)},
		{"lines [N]", "search on, for N best lines; Enter for short", (*studySession).searchOn},
		{"threat", "show what the other side would do if it could move again", (*studySession).threat},
		{"eval", "show the terms of the evaluation", answering((*studySession).evaluation)},
		{"book", "show the opening book's moves", (*studySession).book},
		{"tables", "show the tablebases' verdict on each move", (*studySession).tables},
		{"moves", "list the legal moves", answering(func(s *studySession) answer { return legalMovesOf(s.study.Position()) })},
		{"fen", "print the position", answering(func(s *studySession) answer { return fenAnswer{s.study.Position().FEN()} })},
		{"list", "print the game with its variations", answering(func(s *studySession) answer { return movetext{s.study.Movetext()} })},
		{"board", "draw the board again", showing(func(*study.Study) error { return nil })},
		{"flip", "turn the board round", (*studySession).flip},
		{"save [FILE]", "write the game into its file, or a copy of that file", (*studySession).save},
		{"help", "print this list", answering(func(*studySession) answer { return message{studyHelp()} })},
	}
}

func (c studyCommand) word() string {
	word, _, _ := strings.Cut(c.usage, " ")
	return word
}

func studyHelp() string {
	text := "Type one move or several to play them; a new move starts a variation. Tab completes. Or:\n"
	for _, c := range studyCommands() {
		text += fmt.Sprintf("  %-13s %s\n", c.usage, c.help)
	}
	return text + "  quit"
}

func (s *studySession) completions() func(before []string) []string {
	g := s.study.Position().Clone()
	return func(before []string) []string {
		if len(before) == 1 && before[0] == "goto" {
			return []string{"start", "end", "main"}
		}
		typed, err := pgn.ReadLine(g, strings.Join(before, " "))
		if err != nil {
			return nil
		}
		words := legalMovesOf(typed.Final).names()
		if len(before) > 0 {
			return words
		}
		for _, c := range studyCommands() {
			words = append(words, c.word())
		}
		return append(words, "quit")
	}
}

var shortWords = map[string]string{"": "lines", "n": "next", "b": "back", "?": "help"}

func (s *studySession) execute(c command) error {
	for _, known := range studyCommands() {
		if known.word() != c.word && (known.word() != shortWords[c.word] || c.word != "" && strings.ContainsAny(c.rest, "abcdefgh")) {
			continue
		}
		if c.rest != "" && known.usage == known.word() {
			return fmt.Errorf("%s takes nothing after it", known.word())
		}
		if s.isAstray && (c.word == "delete" || c.word == "uncomment") {
			return errors.New("an earlier line was refused, so this may be the wrong move; go to it again first")
		}
		return known.run(s, c)
	}
	return s.play(c.line)
}

// play takes moves as a book prints them, with any comments and variations, or else one move with spaces in it.
func (s *studySession) play(text string) error {
	g := s.study.Position()
	if _, err := cutNumber(g, text); err != nil {
		return err
	}
	var line pgn.Line
	typed, err := pgn.ReadLine(g, text)
	m, errOfOne := readMove(g, text)
	switch {
	case err == nil && len(typed.Line.Plies) > 0:
		line = typed.Line
	case errOfOne == nil:
		line.Plies = []pgn.Ply{{Move: m}}
	case !strings.ContainsAny(strings.Fields(text)[0], "0123456789O") || err == nil:
		return errors.New("that is neither a move nor a command; help lists the commands")
	case !strings.Contains(text, " "):
		return errOfOne
	default:
		return err
	}
	return s.step(s.study.Play(line))
}

// step shows the new place, unless getting there has failed.
func (s *studySession) step(err error) error {
	if err == nil {
		s.showPlace()
	}
	return err
}

// countOf reads a command's number, which is 1 if it has none.
func countOf(c command) (int, error) {
	n, err := plain.ParseCount(cmp.Or(c.rest, "1"))
	if err != nil || n < 1 {
		return 0, errors.New("it takes a number of 1 or more")
	}
	return n, nil
}

func stepping(move func(*study.Study, int) error) func(*studySession, command) error {
	return func(s *studySession, c command) error {
		plies, err := countOf(c)
		if err != nil {
			return err
		}
		return s.step(move(s.study, plies))
	}
}

func showing(change func(*study.Study) error) func(*studySession, command) error {
	return func(s *studySession, _ command) error { return s.step(change(s.study)) }
}

func saying(change func(*study.Study) error, done string) func(*studySession, command) error {
	return func(s *studySession, _ command) error { return s.confirm(change(s.study), "%s", done) }
}

func answering(question func(*studySession) answer) func(*studySession, command) error {
	return func(s *studySession, _ command) error {
		s.say(question(s))
		return nil
	}
}

// confirm says that something is done, unless it has failed.
func (s *studySession) confirm(err error, format string, args ...any) error {
	if err == nil {
		s.sayf(format, args...)
	}
	return err
}

func (s *studySession) goTo(c command) error {
	switch strings.ToLower(c.rest) {
	case "start":
		s.study.GoToStart()
	case "end":
		s.study.GoToEnd()
	case "main":
		s.study.GoToMainLine()
	default:
		turn, err := pgn.ParseTurn(c.rest)
		if err != nil {
			return err
		}
		return s.step(s.study.GoToTurn(turn))
	}
	return s.step(nil)
}

func (s *studySession) comment(c command) error {
	if c.rest == "" {
		return errors.New("give the text, as in: comment White has the initiative")
	}
	return s.confirm(s.study.Comment(c.rest), "The comment is added.")
}

func (s *studySession) deleteMove(command) error {
	moves, err := s.study.Delete()
	if !s.JSON {
		err = s.confirm(err, "Deleted %s; undo brings that back.", plain.Count(moves, "move", "moves"))
	}
	return s.step(err)
}

func (s *studySession) flip(command) error {
	s.viewer = 1 - s.viewer
	return s.step(nil)
}

func (s *studySession) save(c command) error {
	path, err := s.study.Save(c.path())
	return s.confirm(err, "Saved in %s.", path)
}

func (s *studySession) book(command) error {
	g := s.study.Position()
	b := s.controller.Book(g)
	if b == nil {
		return errors.New("no book for this game is built in; name one with --book")
	}
	s.say(review.ProbeBook(g, b))
	return nil
}

func (s *studySession) tables(command) error {
	if s.Options.Tablebase == nil {
		return errors.New("no tables are open; name their folder with --tablebase")
	}
	moves, err := review.ProbeTables(s.study.Position(), s.Options.Tablebase)
	if err == nil {
		s.say(moves)
	}
	return err
}

type fenAnswer struct {
	FEN string `json:"fen"`
}

func (f fenAnswer) Text() string { return f.FEN + "\n" }

type movetext struct {
	Movetext string `json:"movetext"`
}

func (m movetext) Text() string { return m.Movetext + "\n" }

type evaluation struct {
	ScoreFor   string `json:"score_for"`
	Centipawns int    `json:"cp"`

	terms string
}

func (e evaluation) Text() string { return e.terms }

func (s *studySession) evaluation() answer {
	g, model := s.study.Position(), s.Options.Evaluation
	score := review.ForWhite(g, search.Score(model.Evaluate(g)))
	return evaluation{review.SideName(engine.White), int(score), model.Explain(g)}
}
