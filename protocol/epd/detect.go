package epd

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

var (
	positionLine = regexp.MustCompile(`^[ "]*(?:[0-9A-Za-z]+/){3,}[0-9A-Za-z]+ ?(?:\[[^\]]*\])? +[wbWB]\b`)
	gameLine     = regexp.MustCompile(`^ *(?:\[|\{|[01] ?\. ?[A-Za-z]{1,2}[1-8])`)
)

// maxPreamble is how far Detect looks for the first position or game.
const maxPreamble = 16 * plain.MaxRecord

// Detect looks at the start of a file, and reports whether it holds positions
// rather than games. It returns the file from its start.
func Detect(in io.Reader) (whole io.Reader, positions bool) {
	var seen bytes.Buffer
	in = plain.Decode(in)
	lines := bufio.NewReader(io.TeeReader(io.LimitReader(in, maxPreamble), &seen))
	for midLine := false; ; {
		line, err := lines.ReadSlice('\n') // an error will come again when the file is read
		positions = !midLine && positionLine.Match(line)
		decided := positions || !midLine && gameLine.Match(line)
		midLine = errors.Is(err, bufio.ErrBufferFull)
		if decided || err != nil && !midLine {
			return plain.Decoded{Reader: io.MultiReader(&seen, in)}, positions
		}
	}
}
