package plain

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// Splice returns a file with a part replaced by some text. The offsets count the bytes that [Decode] gives.
// The rest of the file keeps its bytes, and the text takes on the file's encoding and line ends.
func Splice(file []byte, from, to int, text string) ([]byte, error) {
	// inputs holds what each step of decoding reads.
	steps, inputs := decodingSteps(), [][]byte{file}
	for _, step := range steps[:len(steps)-1] {
		output, _, err := transform.Bytes(step, inputs[len(inputs)-1])
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, output)
	}
	for i, step := range slices.Backward(steps) {
		from, to = inputFor(step, inputs[i], from), inputFor(step, inputs[i], to)
	}
	if bytes.Contains(inputs[len(inputs)-1], []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	own := EncodingOf(file[:min(len(file), 2)])
	if own == encoding.Nop && !utf8.Valid(file) {
		own = charmap.Windows1252
	}
	encoded, err := own.NewEncoder().String(text)
	if err != nil {
		encoded = text // Latin-1 lacks one of its characters, and UTF-8 is read in the midst of that too.
	}
	return slices.Concat(file[:from], []byte(encoded), file[to:]), nil
}

// inputFor returns the fewest bytes of an input from which a step makes some bytes of output.
func inputFor(step transform.Transformer, input []byte, output int) int {
	step.Reset()
	scratch := make([]byte, 1<<16)
	written, read, _ := step.Transform(nil, input, true) // This passes over a byte-order mark.
	// A step may want more room than it fills, so it gets spare bytes one at a time, until it makes the next character.
	for spare := 0; written < output && spare < utf8.UTFMax; spare++ {
		room := min(output-written+spare, len(scratch))
		made, taken, _ := step.Transform(scratch[:room], input[read:], true)
		read, written = read+taken, written+made
		if taken > 0 {
			spare = -1
		}
	}
	return read
}
