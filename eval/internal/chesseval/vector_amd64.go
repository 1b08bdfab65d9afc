package chesseval

import (
	"math/bits"

	"golang.org/x/sys/cpu"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/bitboard"
)

// GODEBUG=cpu.avx512bw=off chooses fillPortable.
var hasVectorFill = cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VPOPCNTDQ

// fill is fillPortable at the machine's best speed.
func fill(planes []set, p *chess.Position) {
	if !hasVectorFill {
		fillPortable(planes, p)
		return
	}
	both := func(role chess.Role) set { return p.Men(chess.White, role) | p.Men(chess.Black, role) }
	in := vectorInput{
		occupied: p.Occupied(), white: p.Army(chess.White), pawns: both(chess.Pawn), knights: both(chess.Knight), bishops: both(chess.Bishop),
		rooks: both(chess.Rook), queens: both(chess.Queen), kings: both(chess.King),
		whiteKing: p.King(chess.White), blackKing: p.King(chess.Black), cubic: p.IsCubic(),
	}
	if in.cubic {
		in.whiteFaces = stockPlane(p.Stock(chess.White), p.Men(chess.White, chess.Pawn).Count())
		in.blackFaces = stockPlane(p.Stock(chess.Black), p.Men(chess.Black, chess.Pawn).Count())
	}
	fillAVX512((*[2 * allPlanes]set)(planes), &in, vectorTables)
}

//go:noescape
func fillAVX512(planes *[2 * allPlanes]set, in *vectorInput, t *tables)

type vectorInput struct {
	occupied, white, pawns, knights, bishops, rooks, queens, kings set
	whiteFaces, blackFaces                                         set
	whiteKing, blackKing                                           square
	cubic                                                          bool
}

// vector is a register: four parts, each of White's set and then Black's.
type vector [8]set

// byteVector is a register's bytes.
type byteVector [64]uint8

// slides has a direction in each part.
type slides struct {
	// steps are the rotations that move a set by one, two and four squares, and onBoard is where a step can land.
	steps   [3]vector
	onBoard vector
}

// tables is the constants of fillAVX512.
type tables struct {
	diagonal, straight slides
	// opposite picks, for each set, that of the other side and the opposite direction.
	opposite vector
	// These shuffles move sets by one, two and four ranks as each side sees it, and turn Black's over.
	forward, backward [3]byteVector
	flip              byteVector
	// ranksOf are the shuffles that repeat each rank of one side's set, as it sees them, eight times.
	ranksOf [2]byteVector

	notFileH, dark, ownHalf vector
	// These are by role, from knight to queen. The counts have every bit from some input on.
	mobilityDivisors, mobilityInputs, stockInputs, pawnThreatInputs vector
	countsFirst, countsUsual, countsEnd                             vector

	// rising and falling have each bit for both sides, so that four in a row are a vector. from has every bit from one on.
	rising, falling [64][2]set
	from            [64]set

	// around is by side and by its king's square. It has the squares within 1, 2, 3 and 4 steps, and between
	// those the king's ring, its shelter, its rank, and the squares from which an enemy pawn outruns it.
	around [2][64][8]set
	// stops is by a king's square. Byte 8*rank+d has the files on which a pawn of that rank has its next square d steps from there.
	stops [64]byteVector
}

// vectorTables is on the heap, where its vectors start on cache lines.
var vectorTables = newTables()

func newTables() *tables {
	t := &tables{
		diagonal: newSlides([4][2]int{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}), straight: newSlides([4][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}),
		mobilityDivisors: byPart(1<<15, 1<<15, 1<<15, 1<<16/3+1), mobilityInputs: byPart(1, 1<<16, 1<<32, 1<<48),
		stockInputs: byPart(1<<stockFacts, 1<<(stockFacts+4), 1<<(stockFacts+8), 1<<(stockFacts+12)), pawnThreatInputs: byPart(1<<54, 1<<49, 1<<44, 1<<39),
	}
	for i := range 64 {
		t.rising[i] = [2]set{1 << i, 1 << i}
		t.falling[63-i] = [2]set{1 << i, 1 << i}
		t.from[i] = bitboard.All << i
	}
	t.countsFirst = byPart(t.from[8], t.from[11], t.from[14], t.from[17])
	t.countsUsual = byPart(t.from[9], t.from[12], t.from[15], t.from[17])
	t.countsEnd = byPart(t.from[11], t.from[14], t.from[17], t.from[20])
	for i := range 8 {
		t.opposite[i] = set(i ^ 5)
		t.notFileH[i] = ^bitboard.FileH
		t.dark[i] = bitboard.Dark
		t.ownHalf[i] = halves[i&1]
	}
	t.fillShuffles()
	for king := range square(64) {
		t.around[chess.White][king], t.around[chess.Black][king] = aroundKing(chess.White, king), aroundKing(chess.Black, king)
		for pawn := range square(56) {
			t.stops[king][pawn&56+distances[king][pawn+8]] |= 1 << (pawn & 7)
		}
	}
	return t
}

func byPart(a, b, c, d set) vector { return vector{a, a, b, b, c, c, d, d} }

// newSlides takes each direction as files and ranks.
func newSlides(directions [4][2]int) (s slides) {
	for i := range 8 {
		files, ranks := directions[i/2][0], directions[i/2][1]
		for power := range s.steps {
			s.steps[power][i] = set((8*ranks + files) << power & 63)
		}
		s.onBoard[i] = ^([3]set{bitboard.FileH, 0, bitboard.FileA}[files+1] | [3]set{bitboard.Rank8, 0, bitboard.Rank1}[ranks+1])
	}
	return s
}

func (t *tables) fillShuffles() {
	for i := range 64 {
		side, rank := i/8&1, i%8
		pick := func(rank int) uint8 {
			if rank < 0 || rank > 7 {
				return 0x80 // a zero
			}
			return uint8(8*side + rank)
		}
		for power := range t.forward {
			ranks := (1 - 2*side) << power
			t.forward[power][i], t.backward[power][i] = pick(rank-ranks), pick(rank+ranks)
		}
		t.flip[i] = pick(rank ^ 7*side)
		t.ranksOf[chess.White][i], t.ranksOf[chess.Black][i] = uint8(i/8), uint8(15-i/8)
	}
}

func aroundKing(c chess.Color, king square) [8]set {
	at := relative(c, king)
	shelter := set(bits.RotateLeft64(shelterGrid, int(at)-1)) & filesAround[at] & (bitboard.All << (at & 56))
	if c == chess.Black {
		shelter = shelter.Flip()
	}
	var outrun set
	for pawn := range square(64) {
		if outruns(c^1, pawn, king) {
			outrun |= bitboard.Of(pawn)
		}
	}
	w := &within[king]
	return [8]set{w[0], bitboard.King(king), w[1], shelter, w[2], bitboard.Rank(king), w[3], outrun}
}
