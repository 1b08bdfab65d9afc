package book

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval/traindata"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// Builder makes a book. The zero value is empty, and takes its rules from the first thing added.
type Builder struct {
	// Only, if set, returns the only moves of a board that games and searches may add.
	Only func(game.Board) []engine.Move

	rules     engine.Rules
	positions map[uint64][]record
	entries   int
	scored    int
	// spare is room for the first moves of new positions. Most positions never get a second.
	spare []record
	// seen has the moves of the game that is being added.
	seen map[moveKey]bool
}

// moveKey names a move of a position.
type moveKey struct{ position, code uint64 }

// Rules returns the rules of what has been added. Their variant is empty until then.
func (b *Builder) Rules() engine.Rules { return b.rules }

func (b *Builder) admit(rules engine.Rules) error {
	if b.positions == nil {
		b.rules, b.positions, b.seen = rules, map[uint64][]record{}, map[moveKey]bool{}
	}
	if rules.Variant != b.rules.Variant {
		return fmt.Errorf("it is for %s, and the book is for %s", rules.Variant, b.rules.Variant)
	} else if !playAlike(rules, b.rules) {
		return fmt.Errorf("it is for %s with other rule options than the book's", rules.Variant)
	}
	return nil
}

// merge adds a record's games, and its scores unless the move has some.
func (b *Builder) merge(r record) error {
	records := b.positions[r.Key]
	i := slices.IndexFunc(records, func(old record) bool { return old.Code == r.Code })
	if i < 0 {
		if b.entries == MaxEntries {
			return fmt.Errorf("the book has reached the limit of %d moves; take fewer plies of each game", MaxEntries)
		}
		if i = len(records); i == 0 {
			records = b.roomForOne()
		}
		records = append(records, record{Key: r.Key, Code: r.Code, Searched: noScore, Score: noScore})
		b.positions[r.Key] = records
		b.entries++
	}
	old := &records[i]
	if r.Games > math.MaxUint32-old.Games {
		return fmt.Errorf("a move has more than the limit of %d games", uint32(math.MaxUint32))
	}
	old.Games += r.Games
	old.Wins += r.Wins
	old.Draws += r.Draws
	old.Losses += r.Losses
	if r.isScored() && !old.isScored() {
		old.Searched, old.Score = r.Searched, r.Score
		b.scored++
	}
	return nil
}

func (b *Builder) roomForOne() (room []record) {
	if len(b.spare) == 0 {
		b.spare = make([]record, 1<<10)
	}
	room, b.spare = b.spare[:0:1], b.spare[1:]
	return room
}

// AddGame adds a game's first plies, up to any passed turn. A move that is repeated in one position counts once.
// So does each other move of its variations, which are given from the start, but as a game with no result.
func (b *Builder) AddGame(played *engine.Game, result engine.Result, plies int, variations ...*engine.Game) error {
	if err := b.admit(played.Rules()); err != nil {
		return err
	}
	clear(b.seen)
	err := b.addLine(played, result, plies)
	for i := 0; err == nil && i < len(variations); i++ {
		err = b.addLine(variations[i], engine.Unfinished, plies)
	}
	return err
}

// addLine adds the moves that have not been seen in this game.
func (b *Builder) addLine(played *engine.Game, result engine.Result, plies int) error {
	board, _ := played.Start().Snapshot(1)
	moves, last := played.Moves(), engine.NoMove
	for _, m := range moves[:min(plies, len(moves))] {
		if m == engine.NoMove {
			break
		}
		r := record{Key: keyAfter(board, last), Code: codeOf(played, m), Searched: noScore, Score: noScore, Games: 1}
		switch turn := engine.Color(board.Facts().Side); result {
		case engine.Draw:
			r.Draws = 1
		case engine.LossFor(turn):
			r.Losses = 1
		case engine.LossFor(1 - turn):
			r.Wins = 1
		}
		if move := (moveKey{r.Key, uint64(r.Code)}); !b.seen[move] && (b.Only == nil || slices.Contains(b.Only(board), m)) {
			b.seen[move] = true
			if err := b.merge(r); err != nil {
				return err
			}
		}
		board.Make(m)
		board.CopyFrom(board)
		last = m
	}
	return nil
}

// AddSelfPlay adds the first plies of the games in a batch of self-play or a folder of them, and returns their number.
func (b *Builder) AddSelfPlay(ctx context.Context, path string, plies int) (games int, err error) {
	files, err := traindata.Files(path)
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no batches of self-play", path)
	}
	for _, file := range files {
		if err != nil {
			break
		}
		var batch *traindata.Batch
		if batch, err = traindata.Load(file); err != nil {
			break
		}
		for i, stored := range batch.Games {
			stored.Moves = stored.Moves[:min(plies, len(stored.Moves))]
			g, err := stored.Replay(batch.Recipe.Rules)
			if err == nil {
				err = b.AddGame(g, [...]engine.Result{engine.BlackWins, engine.Draw, engine.WhiteWins}[stored.WhiteHalfPoints], plies)
			}
			if err != nil {
				return games, fmt.Errorf("%s: game %d: %w", file, i+1, err)
			}
			games++
		}
		err = ctx.Err()
	}
	return games, err
}

// AddBook adds the games and the scores of a book in Cubist's format.
func (b *Builder) AddBook(from *Book) error { return b.addBook(from, true) }

// AddScores is [Builder.AddBook] without the games.
func (b *Builder) AddScores(from *Book) error { return b.addBook(from, false) }

func (b *Builder) addBook(from *Book, withGames bool) error {
	if from.polyglot != nil {
		return errPolyglotSource
	}
	err := b.admit(from.rules)
	for i := 0; i < len(from.records) && err == nil; i++ {
		if r := from.records[i]; withGames {
			err = b.merge(r)
		} else if r.isScored() {
			err = b.merge(record{Key: r.Key, Code: r.Code, Searched: r.Searched, Score: r.Score})
		}
	}
	return err
}

// Book returns the moves that have a score, or at least a number of games.
func (b *Builder) Book(minGames int) *Book {
	made := &Book{rules: b.rules, records: make([]record, 0, b.entries)}
	for _, records := range b.positions {
		for _, r := range records {
			if r.isScored() || int(r.Games) >= minGames {
				made.records = append(made.records, r)
			}
		}
	}
	slices.SortFunc(made.records, compareRecords)
	return made
}

// HasGamesOf reports whether a book in Cubist's format gives every move of another at least its games and results.
func (b *Book) HasGamesOf(other *Book) bool {
	for _, theirs := range other.records {
		var mine record
		if i, found := slices.BinarySearchFunc(b.records, theirs, compareRecords); found {
			mine = b.records[i]
		}
		if mine.Games < theirs.Games || mine.Wins < theirs.Wins || mine.Draws < theirs.Draws || mine.Losses < theirs.Losses {
			return false
		}
	}
	return true
}

// Size returns the numbers of positions, of moves and of scored moves in a book in Cubist's format.
func (b *Book) Size() (positions, moves, scored int) {
	for i, r := range b.records {
		if i == 0 || r.Key != b.records[i-1].Key {
			positions++
		}
		if r.isScored() {
			scored++
		}
	}
	return positions, len(b.records), scored
}
