package web

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// maxFileBytes is the largest file that the page can send back to be read, since it grows by a third on its way.
const maxFileBytes = 750_000

type fileReply struct {
	Name    string `json:"name"`
	File    []byte `json:"file"`
	Variant string `json:"variant"`
}

// file sends the file as it is now, so that the link always opens what was saved last.
func (s *server) file() (any, error) {
	if s.File == "" {
		return nil, notFoundError{errors.New("no file is being served; name one, as in: cubist serve games.pgn")}
	}
	content, err := ReadFile(s.File)
	if err != nil {
		return nil, notFoundError{err}
	}
	return fileReply{filepath.Base(s.File), content, s.FileVariant}, nil
}

// ReadFile returns a file's bytes, unless they are more than the page takes.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than the %d kB that the page takes; cubist study opens a game of any file", path, maxFileBytes/1000)
	}
	return content, err
}
