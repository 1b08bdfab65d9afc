package prover

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// proofFormat's content is a Proof as its header, and then a line for each position of its supplements.
var proofFormat = store.Format{Magic: "CubistPF", Name: "proof", Version: 2, Window: 1 << 16}

// ProofExtension ends the name of a proof's record.
const ProofExtension = ".proof"

// Proof is the record of a folder's work on one position. A folder has one for each grid.
type Proof struct {
	Board       string `json:"board"`
	ForcedJumps bool   `json:"forced_jumps"`
	FEN         string `json:"fen"`
	// Proved has the claims that the prover has finished, and Failed those that did not hold.
	Proved []Proved `json:"proved"`
	Failed []Claim  `json:"failed"`
}

// Proved is a claim with its sets.
type Proved struct {
	Claim
	Slices []Summary `json:"slices"`
	// Verified is how many of the slices the verifier has passed.
	Verified int `json:"verified"`
	// Supplement has FENs, which the verifier has passed. The header has only their number.
	Supplement     []string `json:"-"`
	SupplementSize int      `json:"supplement,omitzero"`
}

// SupplementText returns the supplement as its lines in the file.
func (p *Proved) SupplementText() (text []byte) {
	for _, fen := range p.Supplement {
		text = append(append(text, fen...), '\n')
	}
	return text
}

// IsVerified reports whether the verifier has passed every slice.
func (p *Proved) IsVerified() bool { return p.Verified == len(p.Slices) }

// ProofPath returns where a folder keeps the proof for a grid.
func ProofPath(dir string, grid *checkers.Grid) string {
	return filepath.Join(dir, grid.FileName()+ProofExtension)
}

// Save writes the record.
func (p *Proof) Save(path string) error {
	var lines []byte
	for i := range p.Proved {
		p.Proved[i].SupplementSize, lines = len(p.Proved[i].Supplement), append(lines, p.Proved[i].SupplementText()...)
	}
	return proofFormat.Write(path, func(w io.Writer) error {
		if err := store.WriteHeader(w, p); err != nil {
			return err
		}
		_, err := w.Write(lines)
		return err
	})
}

func (p *Proof) readSupplements(r io.Reader) error {
	lines := bufio.NewScanner(r)
	for i := range p.Proved {
		for range p.Proved[i].SupplementSize {
			if !lines.Scan() {
				return cmp.Or(lines.Err(), io.ErrUnexpectedEOF)
			}
			p.Proved[i].Supplement = append(p.Proved[i].Supplement, lines.Text())
		}
	}
	return nil
}

// LoadProof reads a record, and returns its grid too.
func LoadProof(path string) (p *Proof, grid checkers.Grid, err error) {
	p = &Proof{}
	err = proofFormat.Read(path, func(r io.Reader) (err error) {
		if err = store.ReadHeader(r, p); err == nil {
			err = p.readSupplements(r)
		}
		if err == nil {
			grid, err = checkers.ParseGrid(p.Board, p.ForcedJumps)
		}
		if want := grid.FileName() + ProofExtension; err == nil && filepath.Base(path) != want {
			return errors.New("it is the proof for another board, and its name should be " + want)
		}
		return err
	})
	return p, grid, err
}

// ProofPaths lists the proofs in a folder.
func ProofPaths(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ProofExtension) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}

// NewSets returns the sets of a claim in the proof at a path, with their supplement but with no slice yet.
func (p *Proved) NewSets(path string, grid *checkers.Grid) (*Sets, error) {
	sets, err := NewSets(grid, p.Claim)
	if err == nil {
		err = sets.addFENs(p.Supplement)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sets, nil
}

// OpenSets is NewSets, and also maps the slices.
func (p *Proved) OpenSets(path string, grid *checkers.Grid) (*Sets, error) {
	sets, err := p.NewSets(path, grid)
	if err != nil {
		return nil, err
	}
	return sets, sets.open(filepath.Dir(path))
}
