// Package chesstables solves the endings of Cubic Chess and of chess by retrograde analysis, and
// stores and probes the results.
//
// Here a man is a pawn or a piece, but never a king. A placement is the men's squares and the
// side to move. Its 4,096 pairs of squares for the kings make a plane, and the 64 of those with one
// square for White's king make a row, which is solved as the bits of a word.
package chesstables

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/game"
	"github.com/cubist-engine/cubist/search/tablebase/internal/driver"
)

// MaxPieces is the most that a table can have on the board, with the kings and pawns.
const MaxPieces = maxMen + 2

const (
	maxMen      = 3
	roleLetters = " PNBRQ"
)

// counts is a number for each role but the king.
type counts [chess.King]uint8

func (c *counts) total() (n int) {
	for _, count := range c {
		n += int(count)
	}
	return n
}

// String writes the letters, best first.
func (c *counts) String() (letters string) {
	for role := chess.Queen; role >= chess.Pawn; role-- {
		letters += strings.Repeat(roleLetters[role:role+1], int(c[role]))
	}
	return letters
}

type army struct{ men, stock counts }

// strength orders armies: by their number of men, their best men, and then their stocks.
func (a *army) strength() uint64 {
	var men, stock, total uint64
	for role := chess.Queen; role >= chess.Pawn; role-- {
		men, stock, total = men<<2|uint64(a.men[role]), stock<<2|uint64(a.stock[role]), total+uint64(a.men[role])
	}
	return total<<32 | men<<16 | stock
}

// Ending is the positions with the same men and the same class of stocks.
type Ending struct {
	armies [2]army
	// cubic is never set without pawns, as the two games are then the same.
	cubic bool
}

func (e *Ending) men() int { return e.armies[0].men.total() + e.armies[1].men.total() }

func (e *Ending) pawns() int { return int(e.armies[0].men[chess.Pawn] + e.armies[1].men[chess.Pawn]) }

// reduce replaces each stock by its class. A side never gains a pawn, and each rotation uses one
// up, so more of one face than it has pawns can never be used. Nothing less will do: any face
// may be the only one to give mate, or not to stalemate.
func (e *Ending) reduce() {
	for color := range e.armies {
		a := &e.armies[color]
		for role := chess.Knight; role <= chess.Queen; role++ {
			a.stock[role] = min(a.stock[role], a.men[chess.Pawn])
		}
	}
	e.cubic = e.cubic && e.pawns() > 0
}

// capture takes one of a side's men.
func (e *Ending) capture(color chess.Color, role chess.Role) {
	e.armies[color].men[role]--
	if e.cubic && role != chess.Pawn {
		e.armies[color^1].stock[role]++
	}
	e.reduce()
}

// canBecome reports whether a side's pawns may be promoted or rotated to a role.
func (e *Ending) canBecome(color chess.Color, role chess.Role) bool {
	return e.armies[color].men[chess.Pawn] > 0 && (!e.cubic || e.armies[color].stock[role] > 0)
}

// convert promotes or rotates one of a side's pawns.
func (e *Ending) convert(color chess.Color, role chess.Role) {
	a := &e.armies[color]
	a.men[chess.Pawn]--
	a.men[role]++
	if e.cubic {
		a.stock[role]--
	}
	e.reduce()
}

// isStored reports whether the ending has a table as it is. Otherwise it has one with the colours swapped.
func (e *Ending) isStored() bool { return e.armies[0].strength() >= e.armies[1].strength() }

func (e *Ending) swapped() Ending { return Ending{[2]army{e.armies[1], e.armies[0]}, e.cubic} }

func (e *Ending) stored() Ending {
	if e.isStored() {
		return *e
	}
	return e.swapped()
}

// successors lists the stored endings after one capture, promotion or rotation.
func (e *Ending) successors() (all []Ending) {
	for color := range chess.Color(2) {
		for role := chess.Pawn; role <= chess.Queen; role++ {
			if next := *e; e.armies[color].men[role] > 0 {
				next.capture(color, role)
				all = append(all, next.stored())
			}
			if next := *e; role != chess.Pawn && e.canBecome(color, role) {
				next.convert(color, role)
				all = append(all, next.stored())
			}
		}
	}
	return all
}

// compareStages puts every ending after those that it leads to, which have fewer men or fewer pawns.
func compareStages(a, b Ending) int { return cmp.Or(a.men()-b.men(), a.pawns()-b.pawns()) }

// sorted lists endings by stage, and then by strength.
func sorted[V any](endings map[Ending]V) []Ending {
	return slices.SortedFunc(maps.Keys(endings), func(a, b Ending) int {
		return cmp.Or(compareStages(a, b),
			cmp.Compare(a.armies[0].strength(), b.armies[0].strength()), cmp.Compare(a.armies[1].strength(), b.armies[1].strength()))
	})
}

// Endings lists every ending of up to some pieces, kings and pawns included.
func Endings(cubic bool, pieces int) ([]Ending, error) {
	if pieces < 2 || pieces > MaxPieces {
		return nil, fmt.Errorf("%d pieces is not from 2 to %d, the most that this game's tables can have", pieces, MaxPieces)
	}
	found := map[Ending]bool{}
	var grow func(Ending)
	grow = func(e Ending) {
		e.cubic = cubic
		if e.men()+2 > pieces {
			return
		}
		e.reduce()
		if found[e] {
			return
		}
		found[e] = true
		for color := range e.armies {
			for role := chess.Pawn; role <= chess.Queen; role++ {
				withMan, withStock := e, e
				withMan.armies[color].men[role]++
				grow(withMan)
				if cubic && role != chess.Pawn {
					withStock.armies[color].stock[role]++
					grow(withStock)
				}
			}
		}
	}
	grow(Ending{})
	stored := map[Ending]bool{}
	for e := range found {
		stored[e.stored()] = true
	}
	return sorted(stored), nil
}

// String returns the name: for example, KRvKN, or KPP+QRvKP+N with stocks.
func (e *Ending) String() string {
	var sides [2]string
	for color, a := range e.armies {
		sides[color] = strings.TrimSuffix("K"+a.men.String()+"+"+a.stock.String(), "+")
	}
	return sides[0] + "v" + sides[1]
}

// ParseEnding reads a name in either case, with each side's men and stock in any order.
func ParseEnding(name string, cubic bool) (Ending, error) {
	refuse := func(why string, args ...any) (Ending, error) {
		return Ending{}, fmt.Errorf("ending %s: %s", game.Quote(name), fmt.Sprintf(why, args...))
	}
	const form = "write each side as K and its other men, as in KRPvKR, with any stock after a plus, as in KP+QRvKP+N"
	e, sides := Ending{cubic: cubic}, strings.Split(strings.ToUpper(name), "V")
	if len(sides) != 2 {
		return refuse(form)
	}
	for color, side := range sides {
		men, stock, _ := strings.Cut(side, "+")
		men, hasKing := strings.CutPrefix(men, "K")
		switch {
		case !hasKing || strings.Trim(men, "QRBNP") != "" || strings.Trim(stock, "QRBN") != "":
			return refuse(form)
		case stock != "" && !cubic:
			return refuse("only Cubic Chess has stocks")
		case e.men()+len(men) > maxMen:
			return refuse("a table can have at most %d men, with the kings", MaxPieces)
		}
		for role := chess.Pawn; role <= chess.Queen; role++ {
			e.armies[color].men[role] = uint8(strings.Count(men, roleLetters[role:role+1]))
			e.armies[color].stock[role] = uint8(min(strings.Count(stock, roleLetters[role:role+1]), maxMen))
		}
	}
	e.reduce()
	return e, nil
}

// fileName returns, for example, cubic-KP+QvK.ctb or chess-KPvK.ctb, or KQvK.ctb, which serves both games.
func (e *Ending) fileName() string {
	switch {
	case e.cubic:
		return "cubic-" + e.String() + driver.Extension
	case e.pawns() > 0:
		return "chess-" + e.String() + driver.Extension
	}
	return e.String() + driver.Extension
}

// parseFileName is the reverse of fileName.
func parseFileName(name string) (e Ending, ok bool) {
	stem, cubic := strings.CutPrefix(strings.TrimSuffix(name, driver.Extension), "cubic-")
	e, err := ParseEnding(strings.TrimPrefix(stem, "chess-"), cubic)
	return e, err == nil && e.isStored() && e.fileName() == name
}
