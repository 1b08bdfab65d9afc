package syzygy

import (
	"errors"
	"slices"

	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

type square = bitboard.Square

const (
	mirrorFiles = 7
	mirrorRanks = 56
	pawnSquares = 48

	// The placements of a leading group without pawns, and where each range of three men starts.
	kingPairs    = 462
	secondIsOff  = 6 * 63 * 62
	thirdIsOff   = secondIsOff + 4*28*62
	noneIsOff    = thirdIsOff + 4*7*28
	threeMenSize = noneIsOff + 4*7*6
)

// numbering is the ways in which the format counts squares.
type numbering struct {
	binomial        [MaxPieces][65]uint64 // by k, then n
	triangle, below [64]uint8
	kings           [10][64]uint16
}

func newNumbering() *numbering {
	n := &numbering{}
	for total := range n.binomial[0] {
		n.binomial[0][total] = 1
		for k := 1; k < MaxPieces && total > 0; k++ {
			n.binomial[k][total] = n.binomial[k-1][total-1] + n.binomial[k][total-1]
		}
	}
	count := uint8(0)
	for s := range square(64) {
		if height(s) < 0 {
			n.below[s] = count
			count++
		}
	}
	triangle := []square{1, 2, 3, 10, 11, 19, 0, 9, 18, 27}
	pairs := uint16(0)
	for _, bothOnDiagonal := range []bool{false, true} {
		for i, first := range triangle {
			n.triangle[first] = uint8(i)
			for second := range square(64) {
				onDiagonal := height(first) == 0
				if bitboard.Distance(first, second) > 1 && (!onDiagonal || height(second) <= 0) && bothOnDiagonal == (onDiagonal && height(second) == 0) {
					n.kings[i][second] = pairs
					pairs++
				}
			}
		}
	}
	return n
}

// height is how far a square is above the diagonal a1-h8.
func height(s square) int { return int(s>>3) - int(s&7) }

// pawnFile is a square's distance from the nearer of the a-file and the h-file.
func pawnFile(s square) square { return min(s&7, 7-s&7) }

func pawnNumber(s square) square { return 49 - 12*pawnFile(s) - 2*(s>>3) - s>>2&1 }

func leadingPawn(pawns bitboard.Set) square {
	leader := pawns.First()
	for pawns = pawns.Rest(); pawns != 0; pawns = pawns.Rest() {
		if pawnNumber(pawns.First()) > pawnNumber(leader) {
			leader = pawns.First()
		}
	}
	return leader
}

// pawnsBehind counts the placements of some pawns whose leader is behind a square on its file.
func (n *numbering) pawnsBehind(s square, pawns int) (placements uint64) {
	for behind := 8 + s&7; behind < s; behind += 8 {
		placements += n.binomial[pawns-1][pawnNumber(behind)]
	}
	return placements
}

// combination numbers a set among those of its size, leaving out some squares.
func (n *numbering) combination(set, skipped bitboard.Set) (digit uint64) {
	for k := 1; set != 0; k, set = k+1, set.Rest() {
		digit += n.binomial[k][skip(set.First(), skipped)]
	}
	return digit
}

// skip returns a square's number among those that are not taken.
func skip(s square, taken bitboard.Set) uint64 {
	return uint64(s) - uint64((taken & (bitboard.Of(s) - 1)).Count())
}

func (n *numbering) threeMen(a, b, c square) uint64 {
	rank := func(s square) square { return s >> 3 }
	third := skip(c, bitboard.Of(a)|bitboard.Of(b))
	ranks := uint64(rank(a))*7 + skip(rank(b), bitboard.Of(rank(a)))
	switch {
	case height(a) != 0:
		return (uint64(n.triangle[a])*63+skip(b, bitboard.Of(a)))*62 + third
	case height(b) != 0:
		return secondIsOff + (uint64(rank(a))*28+uint64(n.below[b]))*62 + third
	case height(c) != 0:
		return thirdIsOff + ranks*28 + uint64(n.below[c])
	}
	return noneIsOff + ranks*6 + skip(rank(c), bitboard.Of(rank(a))|bitboard.Of(rank(b)))
}

// group is some men that give one digit of the index.
type group struct {
	piece  piece
	weight uint64
}

// indexing is how one subtable numbers its positions.
type indexing struct {
	// leaders is the leading group: two or three men, or else the one piece that its pawns are.
	leaders    []piece
	leadWeight uint64
	groups     []group // the others
	size       uint64
}

var errOrder = errors.New("the order of its men is not valid")

// newIndexing takes the men and the two places that a header lists. The second place counts only if both sides have pawns.
func (n *numbering) newIndexing(m material, men []piece, places [2]int, file square) (x indexing, err error) {
	lead, radix := m.count(men[0]), uint64(0)
	switch {
	case m.pawns() > 0:
		if men[0]&^black != pawn || len(slices.Compact(slices.Clone(men[:lead]))) != 1 {
			return x, errOrder
		}
		x.leaders, radix = men[:1], n.pawnsBehind(56+file, lead)
	case m.singles() >= 3:
		x.leaders, lead, radix = men[:3], 3, threeMenSize
	default:
		x.leaders, lead, radix = men[:2], 2, kingPairs
	}
	if m.pawns() == 0 && slices.ContainsFunc(x.leaders, func(p piece) bool { return m.count(p) != 1 }) {
		return x, errOrder
	}

	radixes, fixed := []uint64{radix}, 1
	for placed := lead; placed < len(men); {
		p, squares := men[placed], 64
		count := m.count(p)
		if isPawn := p&^black == pawn; isPawn != (placed < m.pawns()) || placed+count > len(men) ||
			len(slices.Compact(slices.Clone(men[placed:placed+count]))) != 1 {
			return x, errOrder
		} else if isPawn {
			squares, fixed = pawnSquares, 2
		}
		x.groups = append(x.groups, group{piece: p})
		radixes = append(radixes, n.binomial[count][squares-placed])
		placed += count
	}

	x.size = 1
	next := fixed
	for place := range radixes {
		i := slices.Index(places[:fixed], place)
		if i < 0 {
			i, next = next, next+1
			if i == len(radixes) {
				return x, errOrder
			}
		}
		if i == 0 {
			x.leadWeight = x.size
		} else {
			x.groups[i-1].weight = x.size
		}
		x.size *= radixes[i]
	}
	return x, nil
}

// view is a placement in the colours of a file, turned by a symmetry of the board.
type view struct {
	*placement
	swap      piece // black if the colours are swapped
	mirror    square
	transpose bool
}

func (v *view) square(s square) square {
	s ^= v.mirror
	if v.transpose {
		return s>>3 | s&7<<3
	}
	return s
}

func (v *view) men(p piece) (turned bitboard.Set) {
	for men := v.Men[(p^v.swap)>>3&1][p&7]; men != 0; men = men.Rest() {
		turned |= bitboard.Of(v.square(men.First()))
	}
	return turned
}

// index returns the number of a position. It turns the view.
func (n *numbering) index(x *indexing, v *view) uint64 {
	var digit uint64
	var taken bitboard.Set
	if len(x.leaders) == 1 {
		digit, taken = n.leadWithPawns(x.leaders[0], v)
	} else {
		digit, taken = n.leadWithPieces(x.leaders, v)
	}
	index := digit * x.leadWeight
	for _, g := range x.groups {
		men, skipped := v.men(g.piece), taken
		if g.piece&^black == pawn {
			skipped |= bitboard.Rank1
		}
		index += n.combination(men, skipped) * g.weight
		taken |= men
	}
	return index
}

func (n *numbering) leadWithPawns(p piece, v *view) (digit uint64, pawns bitboard.Set) {
	leader := leadingPawn(v.men(p))
	if leader&7 > 3 {
		v.mirror, leader = v.mirror^mirrorFiles, leader^mirrorFiles
	}
	pawns = v.men(p)
	var numbers bitboard.Set
	for rest := pawns &^ bitboard.Of(leader); rest != 0; rest = rest.Rest() {
		numbers |= bitboard.Of(pawnNumber(rest.First()))
	}
	return n.pawnsBehind(leader, pawns.Count()) + n.combination(numbers, 0), pawns
}

func (n *numbering) leadWithPieces(leaders []piece, v *view) (digit uint64, taken bitboard.Set) {
	first := v.men(leaders[0]).First()
	if first&7 > 3 {
		v.mirror ^= mirrorFiles
	}
	if first>>3 > 3 {
		v.mirror ^= mirrorRanks
	}
	for _, p := range leaders {
		if h := height(v.men(p).First()); h != 0 {
			v.transpose = h > 0
			break
		}
	}
	var squares [3]square
	for i, p := range leaders {
		squares[i] = v.men(p).First()
		taken |= bitboard.Of(squares[i])
	}
	if len(leaders) == 2 {
		return uint64(n.kings[n.triangle[squares[0]]][squares[1]]), taken
	}
	return n.threeMen(squares[0], squares[1], squares[2]), taken
}
