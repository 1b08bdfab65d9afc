package chesstables

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
	"github.com/cubist-engine/cubist/internal/board/dtz"
	"github.com/cubist-engine/cubist/internal/board/game"
)

// results is two sets of a row's positions.
type results struct{ won, lost set }

// sparseRows holds results for each row of a slice, and for each plane the rows that have any.
type sparseRows struct {
	rows []results
	used []set
}

func (s *sparseRows) add(plane int, whiteKing square, r results) {
	row := &s.rows[plane<<6|int(whiteKing)]
	row.won, row.lost = row.won|r.won, row.lost|r.lost
	s.used[plane] |= bitboard.Of(whiteKing)
}

// take returns a row's results, and empties it.
func (s *sparseRows) take(plane int, whiteKing square) (r results) {
	row := &s.rows[plane<<6|int(whiteKing)]
	r, *row = *row, results{}
	return r
}

// link is a piece's quiet move, one that zeroes nothing. Played backwards it is a quiet move too.
type link struct {
	path set
	// plane has the pieces where they are after the move, and either side to move.
	plane    int32
	symmetry symmetry
}

// sliceSolver is one thread's state for solving slices, one at a time. Its planes are numbered from
// the start of the slice, and its rows as 64 times the plane, plus the square of White's king.
type sliceSolver struct {
	planeReader
	*table
	values []dtz.Value
	// unsolved is the legal positions not yet solved, losable those with no zeroing move
	// that draws, and notWon those that are not won at a distance already passed.
	unsolved, losable, notWon []set
	// solved is the positions solved at the last distance, and candidates their predecessors.
	solved, candidates sparseRows
	// A plane's links run from its linksStart to the next plane's.
	links      []link
	linksStart []int32
	moveList   [maxMoves]move
}

// solverBytes is the memory that a sliceSolver takes for each entry of a slice.
const solverBytes = 2

func resize[T any](items []T, length int) []T {
	items = slices.Grow(items[:0], length)[:length]
	clear(items)
	return items
}

// solve works out a slice whose zeroing moves all lead to solved ones, and puts it in the table's file.
func (s *sliceSolver) solve(ctx context.Context, t *table, slice int) error {
	planes := 2 * t.planes
	s.table, s.values = t, resize(s.values, t.sliceSize())
	s.unsolved, s.losable, s.notWon = resize(s.unsolved, 64*planes), resize(s.losable, 64*planes), resize(s.notWon, 64*planes)
	for _, sparse := range []*sparseRows{&s.solved, &s.candidates} {
		sparse.rows, sparse.used = resize(sparse.rows, 64*planes), resize(sparse.used, planes)
	}
	s.links, s.linksStart = s.links[:0], append(s.linksStart[:0], 0)
	for plane := range planes {
		if p := t.placement(slice*planes + plane); p.isPossible() {
			p.legalRows((*[64]set)(s.notWon[plane<<6:]))
			s.addLinks(&p)
		}
		s.linksStart = append(s.linksStart, int32(len(s.links)))
	}
	for plane := 0; plane < planes && ctx.Err() == nil; plane++ {
		if p := t.placement(slice*planes + plane); p.isPossible() {
			s.initialize(plane, &p)
		}
	}
	// A win that is further than the halfmove clock allows stays a draw.
	for distance, found := 1, true; distance <= game.HalfmoveLimit && found && ctx.Err() == nil; distance++ {
		for plane := range planes {
			s.markPredecessors(plane)
		}
		found = false
		for plane := range planes {
			found = s.solveCandidates(plane, distance) || found
		}
	}
	if err := cmp.Or(s.err, ctx.Err()); err != nil {
		return err
	}
	for plane := range planes {
		p := t.placement(slice*planes + plane)
		s.fillIllegal(plane, &p)
	}
	t.file.Put(slice*t.sliceSize(), dtz.Bytes(s.values))
	return nil
}

func (s *sliceSolver) addLinks(p *placement) {
	for _, m := range p.moves(s.moveList[:0]) {
		if m.zeroes {
			continue
		}
		// Like pieces are stored in every order, and each order is solved apart. So the mover keeps its place in the list.
		next := *p
		next.list[slices.IndexFunc(p.men(), func(piece man) bool { return piece.square == m.from })].square = m.to
		plane, y := s.locate(&next)
		s.links = append(s.links, link{m.path(), int32(plane % s.planes), y})
		// A placement whose last piece is on the diagonal is stored twice, and both have this successor.
		if last := next.men()[next.count-1]; s.inTriangle && last.square == m.to && isOnDiagonal(y.square(m.to)) {
			y |= flipDiagonal
			s.links = append(s.links, link{m.path(), int32(s.planeOf(next.men(), y)), y})
		}
	}
}

func (s *sliceSolver) linksOf(plane int) []link {
	return s.links[s.linksStart[plane]:s.linksStart[plane+1]]
}

// sideOf returns a plane's side to move, the plane with the other side to move, and the first plane of that side.
func (s *sliceSolver) sideOf(plane int) (side chess.Color, passed, firstPassed int) {
	if plane < s.planes {
		return chess.White, plane + s.planes, s.planes
	}
	return chess.Black, plane - s.planes, 0
}

// kingSteps returns the squares that a king on any of some squares can step to.
func kingSteps(b set) set {
	beside := b.Beside()
	return beside | (b|beside)<<8 | (b|beside)>>8
}

// cannotAvoidLoss returns those of a row's positions in which every quiet move, if there is any, leads to a won position.
func (s *sliceSolver) cannotAvoidLoss(plane int, whiteKing square, positions set) set {
	side, passed, firstPassed := s.sideOf(plane)
	if replies := (*[64]set)(s.notWon[passed<<6:]); side == chess.Black {
		positions &^= kingSteps(replies[whiteKing&63])
	} else {
		for to := bitboard.King(whiteKing); to != 0 && positions != 0; to = to.Rest() {
			positions &^= replies[to.First()]
		}
	}
	for _, l := range s.linksOf(plane) {
		if positions == 0 {
			break
		}
		if l.path.Has(whiteKing) {
			continue
		}
		if first := (firstPassed + int(l.plane)) << 6; l.symmetry == 0 {
			positions &^= s.notWon[first|int(whiteKing)] &^ l.path
		} else {
			positions &^= l.symmetry.inverse().set(s.notWon[first|int(l.symmetry.square(whiteKing))]) &^ l.path
		}
	}
	return positions
}

// initialize solves a plane's mates and stalemates, and makes candidates of the positions that a zeroing move decides.
func (s *sliceSolver) initialize(plane int, p *placement) {
	_, passed, _ := s.sideOf(plane)
	legal := (*[64]set)(s.notWon[plane<<6:])
	notInCheck := (*[64]set)(s.notWon[passed<<6:])
	var zeroing zeroingMoves
	zeroing.try(&s.planeReader, p, p.moves(s.moveList[:0]), legal)
	for whiteKing := range square(64) {
		positions, row := legal[whiteKing], plane<<6|int(whiteKing)
		won := zeroing.wins[whiteKing] & positions
		drawn := zeroing.draws[whiteKing]
		lost := zeroing.losses[whiteKing]
		s.losable[row] = positions &^ (won | drawn)
		// Nothing is won yet, so these have no quiet move.
		noQuiet := s.cannotAvoidLoss(plane, whiteKing, s.losable[row])
		over := noQuiet &^ lost
		s.unsolved[row] = positions &^ over
		s.write(row, over&notInCheck[whiteKing], stalemate)
		if mated := over &^ notInCheck[whiteKing]; mated != 0 {
			s.write(row, mated, dtz.GameOver)
			s.solved.add(plane, whiteKing, results{lost: mated})
		}
		if won|noQuiet&lost != 0 {
			s.candidates.add(plane, whiteKing, results{won, noQuiet & lost})
		}
	}
}

// markPredecessors unmakes quiet moves from a plane's positions that were solved at the last distance.
// What leads to a loss is won, and what leads to a win may be lost.
func (s *sliceSolver) markPredecessors(plane int) {
	rows := s.solved.used[plane]
	if rows == 0 {
		return
	}
	s.solved.used[plane] = 0
	side, passed, firstPassed := s.sideOf(plane)
	var before [64]results
	for rest := rows; rest != 0; rest = rest.Rest() {
		whiteKing := rest.First()
		r := s.solved.take(plane, whiteKing)
		s.notWon[plane<<6|int(whiteKing)] &^= r.won
		before[whiteKing] = (results{r.lost, r.won})
		if side == chess.White {
			s.candidates.add(passed, whiteKing, results{kingSteps(r.lost), kingSteps(r.won)})
			continue
		}
		for from := bitboard.King(whiteKing); from != 0; from = from.Rest() {
			s.candidates.add(passed, from.First(), before[whiteKing])
		}
	}
	for _, l := range s.linksOf(passed) {
		origin, y := firstPassed+int(l.plane), l.symmetry
		for rest := rows &^ l.path; rest != 0; rest = rest.Rest() {
			whiteKing := rest.First()
			r := results{before[whiteKing].won &^ l.path, before[whiteKing].lost &^ l.path}
			if y != 0 {
				whiteKing = y.square(whiteKing)
				r = results{y.set(r.won), y.set(r.lost)}
			}
			s.candidates.add(origin, whiteKing, r)
		}
	}
}

// solveCandidates solves those of a plane's candidates that are indeed won or lost, and reports whether there were any.
func (s *sliceSolver) solveCandidates(plane, distance int) (found bool) {
	for rows := s.candidates.used[plane]; rows != 0; rows = rows.Rest() {
		whiteKing := rows.First()
		r, row := s.candidates.take(plane, whiteKing), plane<<6|int(whiteKing)
		r.won &= s.unsolved[row]
		r.lost &= s.unsolved[row] & s.losable[row] &^ r.won
		if r.lost != 0 {
			r.lost = s.cannotAvoidLoss(plane, whiteKing, r.lost)
		}
		if r.won|r.lost != 0 {
			s.unsolved[row] &^= r.won | r.lost
			s.write(row, r.won, dtz.WinIn(distance))
			s.write(row, r.lost, dtz.LossIn(distance))
			s.solved.add(plane, whiteKing, r)
			found = true
		}
	}
	s.candidates.used[plane] = 0
	return found
}

const eachByte = 0x0101010101010101

// write gives a value to some positions of a row that have none, eight at a time.
func (s *sliceSolver) write(row int, positions set, v dtz.Value) {
	for values := dtz.Bytes(s.values[row<<6:]); positions != 0; values, positions = values[8:], positions>>8 {
		// Byte i keeps bit i of the positions, which then carries into its top bit.
		ones := (uint64(positions&0xff)*eachByte&0x8040201008040201 + 0x7f*eachByte) >> 7 & eachByte
		binary.LittleEndian.PutUint64(values, binary.LittleEndian.Uint64(values)|ones*uint64(v))
	}
}

// fillIllegal gives each illegal position of a plane the entry of the row before, so that rows repeat at length.
func (s *sliceSolver) fillIllegal(number int, p *placement) {
	if !p.isPossible() {
		return
	}
	p.legalRows(&s.legal)
	entries := (*plane)(s.values[number*planeSize:])
	// The first row's come from the next row in which they are legal.
	var before [64]dtz.Value
	for whiteKing, unknown := square(0), bitboard.All; whiteKing < 64; whiteKing++ {
		for found := unknown & s.legal[whiteKing]; found != 0; found = found.Rest() {
			before[found.First()] = entries.row(whiteKing)[found.First()]
		}
		unknown &^= s.legal[whiteKing]
	}
	for whiteKing := range square(64) {
		row := entries.row(whiteKing)
		for illegal := ^s.legal[whiteKing]; illegal != 0; illegal = illegal.Rest() {
			row[illegal.First()] = before[illegal.First()]
		}
		before = *row
	}
}
