package solve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// extraction gathers the positions of an opening from a proof.
type extraction struct {
	keys
	header OpeningHeader
	proof  prover.Defences
	// seen has the positions of the plies so far, and held all that go into the file.
	seen, held map[[2]army]bool
}

// WriteOpening writes the [Opening] of a folder's verified proof for a game's rules, in at most some bytes. It has the
// lines of the proof's supplement, and as many plies from the game's position as fit. It returns the header and the size.
func WriteOpening(ctx context.Context, dir string, g *engine.Game, path string, maxBytes int) (OpeningHeader, int, error) {
	proofs, err := OpenProofs(dir)
	if err = cmp.Or(err, openingFormat.Check(path)); err != nil {
		return OpeningHeader{}, 0, err
	}
	snapshot, _ := g.Snapshot(0)
	board, isRubiks := snapshot.(*rubiks.Board)
	if !isRubiks || proofs[*board.Grid()] == nil {
		return OpeningHeader{}, 0, fmt.Errorf("%s holds no verified proof for this board and these rules; cubist solve --proof makes one", dir)
	}
	grid := *board.Grid()
	e := &extraction{keys: newKeys(grid), proof: proofs[grid], seen: map[[2]army]bool{}, held: map[[2]army]bool{}}
	e.header = OpeningHeader{Board: grid.Size(), ForcedJumps: grid.ForcedJumps}
	for _, sets := range e.proof {
		e.header.Regions = append(e.header.Regions, sets.Region.String())
		e.addSupplement(sets.Supplement())
	}
	header, content, size, err := e.addPlies(ctx, board.State(), maxBytes)
	if err != nil {
		return header, 0, err
	}
	return header, size, openingFormat.Write(path, content)
}

func (e *extraction) note(s checkers.State) {
	if e.proof.IsSafe(s) {
		e.held[e.armies(s)] = true
	}
}

// addSupplement adds each of its positions, and every held answer to every attack there.
func (e *extraction) addSupplement(supplement []checkers.State) {
	var attacks, replies checkers.Turns
	for _, s := range supplement {
		e.note(s)
		for _, attack := range e.grid.Legal(s, &attacks) {
			for _, reply := range e.grid.Legal(s.After(attack), &replies) {
				e.note(s.After(attack).After(reply))
			}
		}
	}
}

// addPlies goes one ply deeper at a time, and returns the last file that fitted.
func (e *extraction) addPlies(ctx context.Context, root checkers.State, maxBytes int) (header OpeningHeader, content func(io.Writer) error, size int, err error) {
	e.note(root)
	for latest := []checkers.State{root}; len(latest) > 0; {
		if latest, err = e.addPly(ctx, latest); err != nil {
			return header, nil, 0, err
		}
		e.header.Plies++
		e.header.Positions = len(e.held)
		deeper := e.encode()
		var file bytes.Buffer
		if err := openingFormat.Encode(&file, deeper); err != nil {
			return header, nil, 0, err
		}
		if file.Len() > maxBytes && content == nil {
			return header, nil, 0, fmt.Errorf("the first ply and the supplement alone take %d bytes", file.Len())
		} else if file.Len() > maxBytes {
			break
		}
		header, content, size = e.header, deeper, file.Len()
	}
	return header, content, size, nil
}

// addPly returns the new positions that some lead to.
func (e *extraction) addPly(ctx context.Context, from []checkers.State) (reached []checkers.State, err error) {
	var turns checkers.Turns
	for i := 0; i < len(from) && ctx.Err() == nil; i++ {
		for _, turn := range e.grid.Legal(from[i], &turns) {
			next := from[i].After(turn)
			if armies := e.armies(next); !e.seen[armies] {
				e.seen[armies], reached = true, append(reached, next)
				e.note(next)
			}
		}
	}
	return reached, ctx.Err()
}

// encode returns a function that writes the content of the file as it now stands.
func (e *extraction) encode() func(io.Writer) error {
	heldBy, attackerSet := map[army][]army{}, map[army]bool{}
	for armies := range e.held {
		heldBy[armies[0]], attackerSet[armies[1]] = append(heldBy[armies[0]], armies[1]), true
	}
	defenders, attackers := slices.Sorted(maps.Keys(heldBy)), slices.Sorted(maps.Keys(attackerSet))
	header, lists := e.header, appendSortedList(appendSortedList(nil, defenders), attackers)
	for _, defender := range defenders {
		places := heldBy[defender]
		for i, attacker := range places {
			place, _ := slices.BinarySearch(attackers, attacker)
			places[i] = uint64(place)
		}
		slices.Sort(places)
		lists = appendSortedList(lists, places)
	}
	return func(w io.Writer) error {
		if err := store.WriteHeader(w, header); err != nil {
			return err
		}
		_, err := w.Write(lists)
		return err
	}
}

func appendSortedList(to []byte, numbers []uint64) []byte {
	var gaps []byte
	previous := uint64(0)
	for _, n := range numbers {
		gaps, previous = binary.AppendUvarint(gaps, n-previous), n
	}
	return append(binary.AppendUvarint(to, uint64(len(gaps))), gaps...)
}
