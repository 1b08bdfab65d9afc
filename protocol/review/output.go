package review

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/search"
)

// Output is a locked file that grows by whole annotated games. If an earlier
// run left it unfinished, it is all the state that is needed to resume.
type Output struct {
	file        *store.Appender
	path, limit string
	// setup is the tags that say what searched the games.
	setup []pgn.Tag
	// unread is nil once every earlier game has been matched, and matched counts those.
	unread  *pgn.Reader
	matched int
	// ahead is a game that has been read, and is waiting for its input.
	ahead *pgn.Record
}

// OpenOutput opens a file for games that are reviewed with some limits. The caller must Close it.
func OpenOutput(path string, limits search.Limits) (*Output, error) {
	file, earlier, err := store.ResumeAppender(path, store.Records{Newlines: 2, Whole: withoutUnfinishedGame})
	if err != nil {
		return nil, err
	}
	o := &Output{file: file, path: path, limit: limitText(limits)}
	if earlier != nil {
		o.unread = pgn.NewReader(earlier, path, engine.Rules{})
	}
	return o, nil
}

var gameResult = regexp.MustCompile(`(^|[\s})])(1-0|0-1|1/2-1/2|\*)($|[\s{;])`)

// withoutUnfinishedGame leaves out a last game that has no result.
func withoutUnfinishedGame(tail []byte, _ bool) []byte {
	blank := bytes.LastIndex(tail, []byte("\n\n["))
	if blank < 0 || gameResult.Match(tail[blank:]) {
		return tail
	}
	return tail[:blank+len("\n\n")]
}

// ExpectSetup has Earlier refuse games that another evaluation or other tables searched.
func (o *Output) ExpectSetup(options search.Options) (err error) {
	o.setup, err = setupTags(options)
	return err
}

// Earlier returns the annotation that the file already has of the input's next game, with whatever the user has
// added since, or nil if it has no more. It fails with errTooLong if the game was left out, and otherwise
// if the file holds anything else.
func (o *Output) Earlier(next *pgn.Record) (*pgn.Record, error) {
	if o.unread == nil {
		return nil, nil
	}
	earlier, readErr := o.nextEarlier()
	if errors.Is(readErr, io.EOF) && o.matched > 0 {
		o.unread = nil
		return nil, nil
	}
	source, err := restoreSource(&next.Game)
	if err != nil {
		return nil, err
	}
	if readErr == nil && !isAnnotationOf(earlier, next) && mayOutgrowLimit(next) {
		o.ahead = earlier
		return nil, errTooLong
	}
	return o.match(earlier, readErr, next, source)
}

func (o *Output) nextEarlier() (*pgn.Record, error) {
	if earlier := o.ahead; earlier != nil {
		o.ahead = nil
		return earlier, nil
	}
	return o.unread.Next()
}

// errTooLong is why a game is left out of the output.
var errTooLong = errors.New("would pass the limit of 1 MiB once annotated, and could not be read again; it is left out")

// mayOutgrowLimit reports whether a game is long enough for an earlier run to have left it out.
func mayOutgrowLimit(record *pgn.Record) bool {
	const mostGrowth = 64
	text, err := record.AppendText(nil)
	return err == nil && len(text) > pgn.MaxGameText/mostGrowth
}

// match returns an earlier game, unless it could not be read or is not the annotation of next.
func (o *Output) match(earlier *pgn.Record, readErr error, next *pgn.Record, source string) (*pgn.Record, error) {
	refuse := func(format string, args ...any) (*pgn.Record, error) {
		return nil, fmt.Errorf("%s exists, and is not overwritten: %w", o.path, fmt.Errorf(format, args...))
	}
	switch {
	case readErr != nil && o.matched > 0:
		return refuse("%w; mend that to resume, or name another file", readErr)
	case readErr != nil || !isAnnotationOf(earlier, next):
		return refuse("it is not an annotation of these games, to resume; name another file")
	case earlier.Tag(limitTag) != o.limit:
		return refuse("it was annotated at %s, not %s; give the same to resume, or name another file", earlier.Tag(limitTag), o.limit)
	}
	// The first releases wrote none of these tags.
	if saved := earlier.Tag(sourceTag); saved != "" && saved != source {
		return refuse("the input of its game %d has been edited since; name another file", earlier.Number)
	}
	for _, tag := range o.setup {
		if saved := earlier.Tag(tag.Name); saved != "" && saved != tag.Value {
			return refuse("its %s is %q, and would now be %q; give the same to resume, or name another file", tag.Name, saved, tag.Value)
		}
	}
	o.matched++
	return earlier, nil
}

// isAnnotationOf also refuses a game with the same moves between other players, unless its tags can tell more exactly.
func isAnnotationOf(earlier, input *pgn.Record) bool {
	sameTag := func(name string) bool { return cmp.Or(earlier.Tag(name), "?") == cmp.Or(input.Tag(name), "?") }
	return earlier.Tag(limitTag) != "" && earlier.Rules.Variant == input.Rules.Variant && earlier.Rules.ForcedJumps == input.Rules.ForcedJumps &&
		earlier.Final.StartFEN() == input.Final.StartFEN() && slices.Equal(earlier.Final.Moves(), input.Final.Moves()) &&
		(earlier.Tag(sourceTag) != "" || sameTag("Event") && sameTag("Round") && sameTag("White") && sameTag("Black"))
}

// Write adds one game: all of it, or after an error none of it. Earlier must have returned nil first.
func (o *Output) Write(game []byte) (int, error) {
	if o.unread != nil {
		return 0, fmt.Errorf("%s exists, and is not overwritten", o.path)
	}
	return o.file.Write(game)
}

// Close closes the file and unlocks it.
func (o *Output) Close() error { return o.file.Close() }
