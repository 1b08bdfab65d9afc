package control

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
	"github.com/cubist-engine/cubist/search/book"
)

func setBookFile(s *Settings, path string) (err error) {
	s.Book = nil
	if path != "" {
		s.Book, err = book.Open(path)
	}
	return err
}

// Book returns the book for a game, whether or not OwnBook is on: the BookFile
// if it suits the game, or else the one that is built in, or nil.
func (c *Controller) Book(g *engine.Game) *book.Book {
	if c.settings.Book.Suits(g) {
		return c.settings.Book
	}
	return book.BuiltIn(g)
}

// CheckBook reports a BookFile that would be in use if it suited a game.
func (c *Controller) CheckBook(g *engine.Game) error {
	if b := c.settings.Book; c.settings.OwnBook && b != nil && !b.Suits(g) {
		return fmt.Errorf("%s: it is a book for other rules, of %s, and is not used", bookFileOption, b.Rules().Variant)
	}
	return nil
}

// PlaysFromBook reports whether a search would only confirm a book move. Analysis
// never does: a search with no limit, for a mate, of several lines or of chosen moves.
func (c *Controller) PlaysFromBook(g *engine.Game, limits search.Limits) bool {
	isAnalysis := limits.Infinite || !limits.Bounded() || limits.Mate > 0 || len(limits.Moves) > 0 || c.settings.Search.MultiPV > 1
	if !c.settings.OwnBook || isAnalysis || c.Book(g).Best(g) == engine.NoMove {
		return false
	}
	// A proof knows better than a book.
	return !slices.ContainsFunc(c.Book(g).Entries(g), func(e book.Entry) bool { return e.Weight > 0 && !c.settings.Search.Allows(g, e.Move) })
}

// bookDepth gives a book move a score, and a reply to ponder on.
const bookDepth = 4

// withBook narrows a search to a move from the book, if it is to be played from there.
func (c *Controller) withBook(g *engine.Game, limits search.Limits) search.Limits {
	if !c.PlaysFromBook(g, limits) {
		return limits
	}
	m := c.Book(g).Best(g)
	if !c.settings.BookBestMove {
		m = c.Book(g).Pick(g, rand.Uint64())
	}
	limits.Moves, limits.Depth = []engine.Move{m}, min(cmp.Or(limits.Depth, bookDepth), bookDepth)
	return limits
}
