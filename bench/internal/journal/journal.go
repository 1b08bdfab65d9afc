// Package journal keeps a match's games in its PGN file, which is also all that
// the match needs to know of them to go on: there is no second record to fall
// out of step. It imports nothing else of the project.
package journal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"time"
)

// Journal is an open PGN file that only this process adds to.
type Journal struct {
	file   *os.File
	length int64 // of the whole games
	synced time.Time
}

// Create makes a new file, and never touches one that exists.
func Create(path string) (*Journal, error) {
	j, err := open(path, os.O_CREATE|os.O_EXCL)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists, and is never overwritten; add --resume to go on with its match, or name another file", path)
	}
	return j, err
}

func open(path string, flags int) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|flags, 0o644)
	if err != nil {
		return nil, err
	}
	if isTaken(file) {
		return nil, errors.Join(fmt.Errorf("%s is being written by a match that is still running", path), file.Close())
	}
	return &Journal{file: file, synced: time.Now()}, nil
}

// Resume opens a file, passes the tags of each whole game to recall, and cuts off
// a last game that was only partly written.
func Resume(path string, recall func(tags map[string]string) error) (*Journal, error) {
	j, err := open(path, 0)
	if err != nil {
		return nil, err
	}
	if j.length, err = scan(j.file, recall); err != nil {
		return nil, errors.Join(fmt.Errorf("%s:%w", path, err), j.file.Close())
	}
	if err := j.file.Truncate(j.length); err != nil {
		return nil, errors.Join(err, j.file.Close())
	}
	return j, nil
}

var tagLine = regexp.MustCompile(`^\[(\w+) "(.*)"\]$`)

// scan returns the length of the whole games. One is whole when a blank line
// follows its moves, which end with its result.
func scan(file io.Reader, recall func(map[string]string) error) (length int64, err error) {
	var (
		in       = bufio.NewReader(file)
		tags     = map[string]string{}
		lastText string
		offset   int64
	)
	for number := 1; ; number++ {
		line, err := in.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return length, nil
		} else if err != nil {
			return 0, fmt.Errorf("%d: %w", number, err)
		}
		offset += int64(len(line))
		switch line = strings.TrimRight(line, "\r\n"); {
		case lastText == "" && strings.HasPrefix(line, "[") && tagLine.MatchString(line):
			tag := tagLine.FindStringSubmatch(line)
			tags[tag[1]] = tag[2]
		case line != "":
			lastText = line
		case lastText != "":
			if result := tags["Result"]; result == "" || !strings.HasSuffix(lastText, result) {
				return 0, fmt.Errorf("%d: this is not a game as the match wrote it", number-1)
			}
			if err := recall(tags); err != nil {
				return 0, fmt.Errorf("%d: %w", number-1, err)
			}
			tags, lastText, length = map[string]string{}, "", offset
		}
	}
}

// syncEvery bounds the games that a power cut can take. A killed process loses none.
const syncEvery = time.Second

// Append adds a game's text. If it cannot all be written, none of it stays.
func (j *Journal) Append(game []byte) error {
	if _, err := j.file.WriteAt(game, j.length); err != nil {
		return errors.Join(err, j.file.Truncate(j.length))
	}
	if j.length += int64(len(game)); time.Since(j.synced) < syncEvery {
		return nil
	}
	j.synced = time.Now()
	return j.file.Sync()
}

// Close makes sure that every game is on the disk.
func (j *Journal) Close() error { return errors.Join(j.file.Sync(), j.file.Close()) }
