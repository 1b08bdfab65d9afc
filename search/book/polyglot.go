package book

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"sort"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/internal/sys/store"
)

// polyglotVariant is the one game that the format is for.
const polyglotVariant = "chess"

// Where each feature's numbers start in polyglotKeys, after those of the men.
const castlingKeys, enPassantKeys, whiteKey = 768, 772, 780

// polyglotKey is given the move that led to the position, if that is known.
func polyglotKey(p *chess.Position, last engine.Move) (key uint64) {
	for c := chess.White; c <= chess.Black; c++ {
		for men := p.Army(c); men != 0; men = men.Rest() {
			kind := 2*int(p.RoleAt(men.First())-chess.Pawn) + int(c^1)
			key ^= polyglotKeys[game.Squares*kind+int(men.First())]
		}
		for rooks := p.CastlingRights() & p.Army(c); rooks != 0; rooks = rooks.Rest() {
			index := castlingKeys + 2*int(c)
			if rooks.First() < p.King(c) {
				index++
			}
			key ^= polyglotKeys[index]
		}
	}
	// The format counts a pawn beside one that has just stepped twice even if it is pinned, which the rules do not.
	if p.EnPassant() != 0 {
		key ^= polyglotKeys[enPassantKeys+int(p.EnPassant()%8)]
	} else if last.From()^last.To() == 16 && isBesideEnemyPawn(p, last.To()) {
		key ^= polyglotKeys[enPassantKeys+int(last.To()%8)]
	}
	if p.Side() == chess.White {
		key ^= polyglotKeys[whiteKey]
	}
	return key
}

// keysWithIllegalEnPassant returns the keys that a position set up from a FEN would have if a pawn had just stepped twice, beside
// a pawn that may not take it. By the rules it is the same position, so a FEN that Cubist has read no longer tells the two apart.
func keysWithIllegalEnPassant(g *engine.Game) (keys []uint64) {
	fields := strings.Fields(g.FEN())
	if g.Plies() > 0 || fields[3] != "-" {
		return nil
	}
	board, _ := g.Snapshot(0)
	p, rank := board.(*chess.Board).Position(), [2]int{4, 3}[g.Turn()]
	for file := range 8 {
		if !isBesideEnemyPawn(p, uint8(8*rank+file)) {
			continue
		}
		fields[3] = string([]byte{'a' + byte(file), "63"[g.Turn()]})
		stepped, err := engine.NewGame(g.Rules(), strings.Join(fields, " "))
		if err == nil && len(stepped.Warnings()) == 0 && stepped.FEN() == g.FEN() {
			keys = append(keys, keyOf(g)^polyglotKeys[enPassantKeys+file])
		}
	}
	return keys
}

// isBesideEnemyPawn reports whether a square has a pawn of the side that has just moved, with one of the side to move beside it.
func isBesideEnemyPawn(p *chess.Position, at uint8) bool {
	return p.Men(p.Side()^1, chess.Pawn).Has(at) && bitboard.Of(at).Beside()&p.Men(p.Side(), chess.Pawn) != 0
}

// A move has its destination in the low six bits, then its origin, then its promotion.
const (
	originShift, promotionShift = 6, 12
	promotions                  = "nbrq"
)

// polyglotMove writes castling as the king taking its rook, as Cubist's own moves do.
func polyglotMove(m engine.Move) uint16 {
	code := uint16(m.To()) | uint16(m.From())<<originShift
	if m.Kind() >= game.PromoteKind {
		code |= uint16(m.Kind()-game.PromoteKind+1) << promotionShift
	}
	return code
}

// isKingsTwoSteps reports whether a code is a castling move written as e1g1, as some books have it.
func isKingsTwoSteps(g *engine.Game, m engine.Move, code uint16) bool {
	return code>>promotionShift == 0 && g.UCI(m) == game.SquareName(uint8(code>>originShift))+game.SquareName(uint8(code%game.Squares))
}

// polyglotEntry is 16 big-endian bytes, of which the last four are not used.
type polyglotEntry struct {
	key          uint64
	move, weight uint16
}

const polyglotEntrySize = 16

func parsePolyglotEntry(b []byte) polyglotEntry {
	return polyglotEntry{binary.BigEndian.Uint64(b), binary.BigEndian.Uint16(b[8:]), binary.BigEndian.Uint16(b[10:])}
}

// checkPolyglot tells the format, which has no magic, by its order and its moves. Some books keep text under the key 0.
func checkPolyglot(r io.Reader) (entries int, err error) {
	in := bufio.NewReaderSize(r, 1<<16)
	raw := make([]byte, polyglotEntrySize)
	previous := uint64(0)
	for ; ; entries++ {
		if _, err := io.ReadFull(in, raw); errors.Is(err, io.EOF) {
			return entries, nil
		} else if errors.Is(err, io.ErrUnexpectedEOF) {
			return 0, fmt.Errorf("it ends inside entry %d", entries+1)
		} else if err != nil {
			return 0, err
		}
		e := parsePolyglotEntry(raw)
		if e.key < previous {
			return 0, fmt.Errorf("entry %d is out of order", entries+1)
		}
		previous = e.key
		if e.key != 0 && int(e.move>>promotionShift) > len(promotions) {
			return 0, fmt.Errorf("entry %d has no move", entries+1)
		}
	}
}

var polyglotKind = store.Kind{Name: "Polyglot book", Matches: func(head []byte) bool {
	entries, err := checkPolyglot(bytes.NewReader(head))
	return err == nil && (entries == 0 || parsePolyglotEntry(head[len(head)-polyglotEntrySize:]).key != 0)
}}

// polyglotFile is searched on the disk, since such books run to gigabytes. It is closed when it is collected.
type polyglotFile struct {
	file    *os.File
	entries int
}

func openPolyglot(path string) (*polyglotFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	entries, err := checkPolyglot(file)
	if err == nil && entries == 0 {
		err = errors.New("it is empty")
	}
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s is neither a Cubist book nor a whole Polyglot book: %w", path, err)
	}
	return &polyglotFile{file, entries}, nil
}

// at gives an entry that can no longer be read the highest key.
func (p *polyglotFile) at(i int) polyglotEntry {
	var raw [polyglotEntrySize]byte
	if _, err := p.file.ReadAt(raw[:], int64(i)*polyglotEntrySize); err != nil {
		return polyglotEntry{key: math.MaxUint64}
	}
	return parsePolyglotEntry(raw[:])
}

func (p *polyglotFile) find(key uint64) (found []polyglotEntry) {
	for i := sort.Search(p.entries, func(i int) bool { return p.at(i).key >= key }); i < p.entries && len(found) < game.MaxMoves; i++ {
		e := p.at(i)
		if e.key != key {
			break
		}
		found = append(found, e)
	}
	return found
}

// writePolyglot leaves out the moves with no weight, and scales a position's weights down if they do not fit.
func (b *Book) writePolyglot(w io.Writer) error {
	var (
		raw     []byte
		entries []polyglotEntry
	)
	for rest := b.records; len(rest) > 0; {
		records := firstPosition(rest)
		rest = rest[len(records):]
		weights := weigh(records)
		heaviest := max(slices.Max(weights), math.MaxUint16)
		entries = entries[:0]
		for i, r := range records {
			if weights[i] > 0 {
				entries = append(entries, polyglotEntry{r.Key, r.Code, uint16(max(weights[i]*math.MaxUint16/heaviest, 1))})
			}
		}
		slices.SortStableFunc(entries, func(a, b polyglotEntry) int { return cmp.Compare(b.weight, a.weight) })
		for _, e := range entries {
			raw = binary.BigEndian.AppendUint64(raw[:0], e.key)
			raw = binary.BigEndian.AppendUint64(raw, uint64(e.move)<<48|uint64(e.weight)<<32)
			if _, err := w.Write(raw); err != nil {
				return err
			}
		}
	}
	if raw == nil {
		return errors.New("no move has a weight, since each lost all its games")
	}
	return nil
}
