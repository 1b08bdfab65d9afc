package solve

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/cubist-engine/cubist/engine/rubiks"
	"github.com/cubist-engine/cubist/internal/board/checkers"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/store"
	"github.com/cubist-engine/cubist/search/solve/internal/prover"
)

// Opening is the part of a proof that the first plies of a game need: some positions in which the side
// that has just moved cannot lose. It says nothing of any other position. A nil Opening has none.
type Opening struct {
	OpeningHeader
	keys
	// defenders and attackers are the armies that occur, sorted.
	defenders, attackers []army
	// held has, for each of the defenders, the attackers that it holds against: their places, as a sorted list.
	held [][]byte
}

// OpeningHeader describes an [Opening].
type OpeningHeader struct {
	Board       string `json:"board"`
	ForcedJumps bool   `json:"forced_jumps"`
	// Regions are those of its proof.
	Regions []string `json:"regions"`
	// Plies is how many of a game's first moves it judges, whatever has been played.
	Plies     int `json:"plies"`
	Positions int `json:"positions"`
}

// After its header, a file has the defenders, the attackers, and what each defender holds. Each is a sorted list,
// with its length in bytes before it. A sorted list has the gaps between its numbers, as varints.
var openingFormat = store.Format{Magic: "CubistPO", Name: "proved opening", Version: 1, Window: 1 << 22, Level: zstd.SpeedBestCompression}

// army is one side's pieces, a bit for each dark square. From the top it has the side, the men, and all the pieces.
type army = uint64

// keys turns positions into armies.
type keys struct {
	grid      checkers.Grid
	numbering *checkers.Numbering
}

func newKeys(grid checkers.Grid) keys {
	var squares []checkers.Square
	for rest := grid.Playable; rest != 0; rest = rest.Rest() {
		squares = append(squares, rest.First())
	}
	return keys{grid, checkers.NewNumbering(squares)}
}

// armies returns that of the side that has just moved, and that of the other. Where the colours can be exchanged, the first is White's.
func (k *keys) armies(s checkers.State) [2]army {
	if s.Side == 0 {
		if exchanged, ok := k.grid.ExchangeColours(s); ok {
			s = exchanged
		}
	}
	of := func(pieces checkers.Set) army {
		return army(s.Side)<<(2*prover.MaxSquares) | army(k.numbering.Dense(pieces&^s.Kings))<<prover.MaxSquares | army(k.numbering.Dense(pieces))
	}
	return [2]army{of(s.Foe), of(s.Own)}
}

// IsSafe reports whether the side that has just moved is proved not to lose.
func (o *Opening) IsSafe(s checkers.State) bool {
	if o == nil {
		return false
	}
	armies := o.armies(s)
	defender, hasDefender := slices.BinarySearch(o.defenders, armies[0])
	attacker, hasAttacker := slices.BinarySearch(o.attackers, armies[1])
	if !hasDefender || !hasAttacker {
		return false
	}
	for place := range sortedList(o.held[defender]) {
		if place >= uint64(attacker) {
			return place == uint64(attacker)
		}
	}
	return false
}

// SafeMoves returns the legal moves after which their player is proved not to lose. The board may be of any game.
func (o *Opening) SafeMoves(board game.Board) []game.Move {
	if b, isRubiks := board.(*rubiks.Board); isRubiks && o != nil && *b.Grid() == o.grid {
		return prover.MovesTo(b, o.IsSafe)
	}
	return nil
}

// sortedList yields the numbers of a list, as far as it is whole.
func sortedList(gaps []byte) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for number := uint64(0); ; {
			gap, size := binary.Uvarint(gaps)
			number += gap
			if size <= 0 || !yield(number) {
				return
			}
			gaps = gaps[size:]
		}
	}
}

// maxOpeningBytes bounds what a file may unpack to.
const maxOpeningBytes = 1 << 28

// DecodeOpening reads a file that [WriteOpening] has written.
func DecodeOpening(file []byte) (*Opening, error) {
	o := &Opening{}
	if err := openingFormat.Decode(file, o.read); err != nil {
		return nil, err
	}
	return o, nil
}

func (o *Opening) read(r io.Reader) error {
	if err := store.ReadHeader(r, &o.OpeningHeader); err != nil {
		return err
	}
	grid, err := checkers.ParseGrid(o.Board, o.ForcedJumps)
	if err != nil {
		return err
	}
	rest, err := io.ReadAll(io.LimitReader(r, maxOpeningBytes))
	if err != nil {
		return err
	}
	var lists [][]byte
	for len(rest) > 0 {
		length, size := binary.Uvarint(rest)
		if size <= 0 || length > uint64(len(rest)-size) {
			return io.ErrUnexpectedEOF
		}
		lists, rest = append(lists, rest[size:][:length]), rest[size+int(length):]
	}
	if len(lists) < 2 || grid.Playable.Count() > prover.MaxSquares {
		return errors.New("it has no armies, or its board is too large")
	}
	o.keys, o.defenders, o.attackers, o.held = newKeys(grid), slices.Collect(sortedList(lists[0])), slices.Collect(sortedList(lists[1])), lists[2:]
	if len(o.held) != len(o.defenders) {
		return errors.New("its lists do not match its armies")
	}
	return nil
}

//go:embed builtin/8x5.opening
var builtInFile []byte

var builtIn = sync.OnceValue(func() *Opening {
	o, _ := DecodeOpening(builtInFile) // A test reads it.
	return o
})

// BuiltInOpening returns the opening that Cubist ships for a board's game, or nil. It has one for 8x5 with optional jumps.
func BuiltInOpening(board game.Board) *Opening {
	if b, isRubiks := board.(*rubiks.Board); isRubiks && b.Size() == (game.Size{Files: 8, Ranks: 5}) && !b.Grid().ForcedJumps {
		return builtIn()
	}
	return nil
}
