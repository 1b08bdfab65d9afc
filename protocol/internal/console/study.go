package console

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/plain"
	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/internal/study"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

// StudyConfig describes a study.
type StudyConfig struct {
	study.Config
	Options search.Options
	// Book, unless nil, takes the place of the one that is built in.
	Book *book.Book
	// Limits is for each search. On a terminal, the search of the current position has them only if AlwaysLimit is set.
	Limits      search.Limits
	AlwaysLimit bool
}

type studySession struct {
	StudyConfig
	*console
	controller *control.Controller
	study      *study.Study
	viewer     engine.Color
	// lines is what was last shown of the search of the position linesFEN, or nil.
	lines    *search.Result
	linesFEN string
	// wantsLines is set if that search is to run until the next key.
	wantsLines bool
	// isAstray is set from a line of a script that is refused until its next step, since the script may not be where it thinks.
	isAstray bool
}

// Study lets a person, or a script, work on a game. A script with a line that is refused ends with an error.
func Study(ctx context.Context, streams Streams, controller *control.Controller, config StudyConfig) error {
	opened, notes, err := study.Open(config.Config)
	if err != nil {
		return err
	}
	c, err := openConsole(ctx, streams)
	if err != nil {
		opened.Close()
		return err
	}
	s := &studySession{StudyConfig: config, console: c, controller: controller, study: opened}
	if !c.JSON {
		s.sayf("%s", s.heading())
	}
	for _, note := range notes {
		s.sayf("%s", note)
	}
	s.showPlace()
	refused := s.serve()
	if err := c.close(s.farewell()...); err != nil || refused == 0 || config.KeepDraft {
		return err
	}
	return fmt.Errorf("%s could not be carried out", plain.Count(refused, "line", "lines"))
}

func (s *studySession) heading() string {
	record := s.Position.Record
	variant, _ := engine.FindVariant(record.Rules.Variant) // A game's variant exists.
	title := variant.Title
	if white, black := cmp.Or(record.Tag("White"), "?"), cmp.Or(record.Tag("Black"), "?"); white+black != "??" {
		title += fmt.Sprintf(", %s - %s", white, black)
	}
	return title + ". Type a move, or help."
}

func (s *studySession) farewell() []answer {
	switch draft, unsaved := s.study.Close(); {
	case draft != "":
		return []answer{message{fmt.Sprintf("Your changes are not saved, but are kept in %s. They come back when you study this game again.", draft)}}
	case unsaved != "":
		return []answer{unsavedGame{unsaved}}
	}
	return nil
}

// serve executes lines until the end, and returns how many it refused.
func (s *studySession) serve() (refused int) {
	for s.ctx.Err() == nil {
		in := s.prompt(s.completions())
		if s.wantsLines {
			s.thinkUntil(in.firstKey)
		}
		select {
		case <-s.ctx.Done():
		case line, isOpen := <-in.line:
			if !isOpen {
				return refused
			}
			c := s.take(line)
			if c.isQuit() {
				return refused
			}
			if err := s.execute(c); err != nil {
				refused++
				s.isAstray = !s.KeepDraft
				s.say(refusal{c.line, err.Error()})
			}
		}
	}
	return refused
}
