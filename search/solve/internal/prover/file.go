package prover

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/blockfile"
	"github.com/cubist-engine/cubist/internal/sys/memory"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// format's content is a slice's bits. It is not compressed, so that a proof bigger than memory can be mapped.
var format = blockfile.Format{Format: store.Format{Magic: "CubistHS", Name: "held set", Version: 2}, BlockSize: 1 << 16}

const extension, partialExtension = ".held", ".partial"

// name returns, for example, 8x5-white-3100-8v7, which has the region's numbers.
func (s *Sets) name(c *slice) string {
	numbers := strings.ReplaceAll(s.Region.String(), ",", "")
	return fmt.Sprintf("%s-%s-%s-%dv%d", s.grid.FileName(), [2]string{"white", "black"}[s.Defender], numbers, c.defenders, c.attackers)
}

func (s *Sets) path(dir string, c *slice, extension string) string {
	return filepath.Join(dir, s.name(c)+extension)
}

// open puts a mapped file in place of a slice's memory.
func (c *slice) open(path string) error {
	file, err := format.Open(path, c.bytes(), nil)
	if err == nil {
		c.free()
		c.file, c.words = file, memory.Words(file.Unchecked())
	}
	return err
}

// open maps the slices in a folder. Only probe may be used until Check has passed.
func (s *Sets) open(dir string) error {
	for _, c := range s.order {
		if err := c.open(s.path(dir, c, extension)); err != nil {
			return err
		}
	}
	return nil
}

// probe is Contains, but checks the part of a file that it reads.
func (s *Sets) probe(state checkers.State) bool {
	c, bit := s.locate(state)
	if listed := s.supplement[state]; listed || c == nil {
		return listed
	}
	b, err := c.file.At(bit / 8)
	return err == nil && b>>(bit%8)&1 != 0
}

// Summary describes one slice of some sets.
type Summary struct {
	Name      string `json:"name"`
	Held      int    `json:"held"`
	Positions int    `json:"positions"`
	// SHA256 is that of its file, if it has one.
	SHA256 string `json:"sha256,omitempty"`
}

// Check checks the files of opened sets, if they have any, and describes the slices. Progress may be nil.
func (s *Sets) Check(ctx context.Context, dir string, progress func(Progress)) (summaries []Summary, err error) {
	for _, c := range s.order {
		if err := s.read(ctx, dir, c, progress); err != nil {
			return nil, err
		}
		summaries = append(summaries, *c.summary)
	}
	return summaries, nil
}

// read checks and describes a finished slice, unless that has been done.
func (s *Sets) read(ctx context.Context, dir string, c *slice, progress func(Progress)) (err error) {
	if c.summary != nil {
		return nil
	}
	summary := Summary{Name: s.name(c), Positions: c.positions()}
	if c.file != nil {
		if progress != nil {
			progress(Progress{"reading", c.defenders, c.attackers, s.shareBefore(c)})
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := c.file.Check(); err != nil {
			return err
		}
		if summary.SHA256, err = store.Digest(s.path(dir, c, extension)); err != nil {
			return err
		}
	}
	summary.Held, c.summary = c.countHeld(), &summary
	return nil
}

// shareBefore returns the part of the sets' bytes that comes before a slice.
func (s *Sets) shareBefore(c *slice) float64 {
	before, all := 0, 0
	for _, other := range s.order {
		if other == c {
			before = all
		}
		all += other.bytes()
	}
	return float64(before) / float64(all)
}

// Remove deletes the files of the sets.
func (s *Sets) Remove(dir string) (err error) {
	s.Free()
	for _, c := range s.order {
		err = errors.Join(err, removeFile(s.path(dir, c, extension)), removeFile(s.path(dir, c, partialExtension)))
	}
	return err
}

func removeFile(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// hasFile reports whether an earlier run finished a slice.
func (p *prover) hasFile(c *slice) bool {
	if p.Dir == "" {
		return false
	}
	_, err := os.Stat(p.path(p.Dir, c, extension))
	return err == nil
}

func (p *prover) write(c *slice, extension string) error {
	file := format.New(p.path(p.Dir, c, extension), c.bytes(), nil)
	file.Put(0, memory.Bytes(c.words))
	p.saved = time.Now()
	return file.Write()
}

func (p *prover) savePartial(c *slice) error {
	if p.Dir == "" {
		return nil
	}
	return p.write(c, partialExtension)
}

func (p *prover) loadPartial(c *slice) error {
	file, err := format.Open(p.path(p.Dir, c, partialExtension), c.bytes(), nil)
	if err != nil {
		return err
	}
	copy(memory.Bytes(c.words), file.Unchecked())
	return file.Check()
}

// saveFinished moves a slice from memory to its file.
func (p *prover) saveFinished(c *slice) error {
	if p.Dir == "" {
		return nil
	}
	if err := p.write(c, extension); err != nil {
		return err
	}
	return errors.Join(c.open(p.path(p.Dir, c, extension)), removeFile(p.path(p.Dir, c, partialExtension)))
}
