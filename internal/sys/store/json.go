package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/cubist-engine/cubist/internal/sys/plain"
)

// JSON is the format of a state file: an object that names its kind and its version.
type JSON struct {
	Kind    string
	Version int
}

// JSONHeader is the first field of the struct that such a file holds.
type JSONHeader struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
}

func (h *JSONHeader) header() *JSONHeader { return h }

// JSONContent is a pointer to a struct that embeds a JSONHeader.
type JSONContent interface{ header() *JSONHeader }

// kind keeps a state file from replacing any file but an earlier one of its kind.
func (f JSON) kind() Kind {
	field := regexp.MustCompile(`"kind"\s*:\s*"` + regexp.QuoteMeta(f.Kind) + `"`)
	return Kind{Name: f.Kind + " state file", Matches: func(head []byte) bool { return field.Match(decodeText(head)) }}
}

// Check returns the error that Write would give for the path, so that it can be had before the work.
func (f JSON) Check(path string) error { return f.kind().Check(path) }

// Write fills in the content's header, and writes it atomically.
func (f JSON) Write(path string, content JSONContent) error {
	*content.header() = JSONHeader(f)
	return f.kind().Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(content)
	})
}

// Read reads a file of this version or an earlier one. Every error names the file.
func (f JSON) Read(path string, content JSONContent) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(decodeText(text), content); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	switch h := content.header(); {
	case h.Kind != f.Kind:
		return fmt.Errorf("%s is not the state of a %s", path, f.Kind)
	case h.Version > f.Version:
		return fmt.Errorf("%s is of format version %d, and this Cubist reads up to %d", path, h.Version, f.Version)
	}
	return nil
}

// decodeText undoes the encoding in which an editor may have saved the file.
func decodeText(saved []byte) []byte {
	text, _ := io.ReadAll(plain.UTF8(bytes.NewReader(saved))) // what cannot be decoded is not JSON
	return text
}
