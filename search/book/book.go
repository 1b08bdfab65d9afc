// Package book reads and builds opening books: Cubist's own, for any game, and Polyglot's, for
// chess.
package book

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Entry is what a book says of one move. Results and scores are for the side that makes it.
type Entry struct {
	Move engine.Move
	// Weight is in proportion to how often the book plays the move, and may be 0.
	// A Polyglot book has nothing else.
	Weight int
	// Games includes the unfinished ones.
	Games, Wins, Draws, Losses int
	// Score is in centipawns, and is the minimax of the book's searches below the move, if it is Scored.
	Score  int
	Scored bool
}

// Listing is an entry as JSON has it.
type Listing struct {
	engine.MoveText
	Weight int  `json:"weight"`
	Games  int  `json:"games"`
	Wins   int  `json:"wins"`
	Draws  int  `json:"draws"`
	Losses int  `json:"losses"`
	Score  *int `json:"cp,omitempty"`
}

// List writes out the entries of a game's current position. It never returns nil.
func List(g *engine.Game, entries []Entry) []Listing {
	listings := make([]Listing, len(entries))
	for i, e := range entries {
		listings[i] = (Listing{g.MoveText(e.Move), e.Weight, e.Games, e.Wins, e.Draws, e.Losses, nil})
		if e.Scored {
			listings[i].Score = &e.Score
		}
	}
	return listings
}

// Book is an opening book. It does not change, and is safe for use by many goroutines. A nil Book has no entries.
type Book struct {
	rules    engine.Rules
	records  []record // sorted
	polyglot *polyglotFile
}

// record is a move of a position, as it is stored.
type record struct {
	Key  uint64
	Code uint16
	// Searched is the score from the search that found the move, and Score the minimax.
	Searched, Score            int16
	Games, Wins, Draws, Losses uint32
}

const (
	noScore = math.MinInt16
	// maxScore stands for every decided position.
	maxScore = 3000
)

func (r record) isScored() bool { return r.Score != noScore }

func compareRecords(a, b record) int {
	if a.Key != b.Key {
		return cmp.Compare(a.Key, b.Key)
	}
	return cmp.Compare(a.Code, b.Code)
}

// keyOf names a game's current position in a way that outlasts any change to the search's keys.
func keyOf(g *engine.Game) uint64 {
	board, _ := g.Snapshot(0)
	return keyAfter(board, g.LastMove())
}

// keyAfter is keyOf for a board, and the move that was last made on it, if any.
func keyAfter(board game.Board, last engine.Move) uint64 {
	if b, ok := board.(*chess.Board); ok && !b.Position().IsCubic() {
		return polyglotKey(b.Position(), last)
	}
	fen := board.FEN()
	for range 2 {
		fen = fen[:strings.LastIndexByte(fen, ' ')] // The clock and the move number do not count.
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(fen)) // A hash cannot fail.
	return hash.Sum64()
}

// keysOf returns a position's key, and then any others that a book may have it under.
func keysOf(g *engine.Game) []uint64 {
	if g.Rules().Variant == polyglotVariant {
		return append([]uint64{keyOf(g)}, keysWithIllegalEnPassant(g)...)
	}
	return []uint64{keyOf(g)}
}

func codeOf(g *engine.Game, m engine.Move) uint16 {
	if g.Rules().Variant == polyglotVariant {
		return polyglotMove(m)
	}
	return uint16(m.Code())
}

// moveOf returns the legal move with a code, or no move.
func moveOf(g *engine.Game, code uint16) engine.Move {
	legal := g.LegalMoves()
	i := slices.IndexFunc(legal, func(m engine.Move) bool { return codeOf(g, m) == code })
	if i < 0 && g.Rules().Variant == polyglotVariant {
		i = slices.IndexFunc(legal, func(m engine.Move) bool { return isKingsTwoSteps(g, m, code) })
	}
	if i < 0 {
		return engine.NoMove
	}
	return legal[i]
}

// Rules returns the rules of the book's game.
func (b *Book) Rules() engine.Rules { return b.rules }

// Suits reports whether the book is for a game's rules, whatever its position.
func (b *Book) Suits(g *engine.Game) bool { return b != nil && playAlike(b.rules, g.Rules()) }

// playAlike reports whether two sets of rules differ at most in where games start.
func playAlike(a, b engine.Rules) bool {
	return a == b || a.Variant == b.Variant && !slices.ContainsFunc(engine.Options(), func(o engine.Option) bool {
		return !o.OnlyStart && a.Option(o.Name) != b.Option(o.Name)
	})
}

// Entries returns the book's legal moves in a game's current position, the heaviest first.
func (b *Book) Entries(g *engine.Game) (entries []Entry) {
	if !b.Suits(g) {
		return nil
	}
	for _, key := range keysOf(g) {
		entries = b.entriesAt(g, key)
		if entries != nil {
			break
		}
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Move == engine.NoMove })
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(b.Weight-a.Weight, b.order()-a.order(), b.Games-a.Games) })
	return entries
}

func (b *Book) entriesAt(g *engine.Game, key uint64) (entries []Entry) {
	if b.polyglot != nil {
		for _, e := range b.polyglot.find(key) {
			entries = append(entries, Entry{Move: moveOf(g, e.move), Weight: int(e.weight)})
		}
		return entries
	}
	records := b.find(key)
	for i, weight := range weigh(records) {
		r := records[i]
		e := Entry{Move: moveOf(g, r.Code), Weight: weight, Games: int(r.Games), Wins: int(r.Wins), Draws: int(r.Draws), Losses: int(r.Losses)}
		if r.isScored() {
			e.Score, e.Scored = int(r.Score), true
		}
		entries = append(entries, e)
	}
	return entries
}

func (e Entry) order() int {
	if e.Scored {
		return e.Score
	}
	return noScore
}

func (b *Book) find(key uint64) []record {
	rest := b.records[sort.Search(len(b.records), func(i int) bool { return b.records[i].Key >= key }):]
	if len(rest) == 0 || rest[0].Key != key {
		return nil
	}
	return firstPosition(rest)
}

// firstPosition returns those of some sorted records that have the first one's key.
func firstPosition(records []record) []record {
	n := 1
	for n < len(records) && records[n].Key == records[0].Key {
		n++
	}
	return records[:n]
}

const (
	// The best scored move has bestWeight. That is halved for each halvingLoss
	// centipawns that a move is worse, and beyond maxLoss it is not played.
	bestWeight, halvingLoss, maxLoss = 100, 12, 36
)

// weigh returns the weights of one position's moves: by score if any has one, and otherwise by the half points they have won.
func weigh(records []record) []int {
	weights, best := make([]int, len(records)), bestScore(records)
	for i, r := range records {
		if loss := best - int(r.Score); best == noScore {
			weights[i] = int(r.Games) + int(r.Wins) - int(r.Losses)
		} else if loss <= maxLoss {
			weights[i] = int(math.Round(bestWeight * math.Exp2(-float64(loss)/halvingLoss)))
		}
	}
	return weights
}

func bestScore(records []record) int {
	best := noScore
	for _, r := range records {
		best = max(best, int(r.Score))
	}
	return best
}

// playable leaves out the moves with no weight, and those that repeat a position, which only a search can judge.
func (b *Book) playable(g *engine.Game) []Entry {
	board, earlier := g.Snapshot(1)
	return slices.DeleteFunc(b.Entries(g), func(e Entry) bool {
		defer board.Unmake()
		return slices.Contains(earlier, board.Make(e.Move).Key) || e.Weight == 0
	})
}

// Best returns the move with the most weight, or [engine.NoMove] if the game has left the book.
func (b *Book) Best(g *engine.Game) engine.Move {
	if entries := b.playable(g); len(entries) > 0 {
		return entries[0].Move
	}
	return engine.NoMove
}

// Pick returns a move with a chance in proportion to its weight, or [engine.NoMove] if the game has
// left the book. The same seed gives the same move in the same position, and may serve a whole game.
func (b *Book) Pick(g *engine.Game, seed uint64) engine.Move {
	chosen, total := engine.NoMove, 0
	random := rand.New(rand.NewPCG(seed, keyOf(g)))
	for _, e := range b.playable(g) {
		total += e.Weight
		if random.IntN(total) < e.Weight {
			chosen = e.Move
		}
	}
	return chosen
}
