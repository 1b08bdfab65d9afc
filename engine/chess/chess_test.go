package chess_test

import (
	"strings"
	"testing"

	"github.com/cubist-engine/cubist/engine/chess"
	"github.com/cubist-engine/cubist/internal/board/game"
)

var (
	orthodox = chess.Rules{}
	cubic    = chess.Rules{Cubic: true}
	fischer  = chess.Rules{Chess960: true}
)

func board(t *testing.T, rules chess.Rules, fen string, moves ...string) *chess.Board {
	t.Helper()
	b, _, err := chess.NewBoard(fen, rules)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range moves {
		b.Make(move(t, b, text))
	}
	return b
}

func move(t *testing.T, b *chess.Board, text string) game.Move {
	t.Helper()
	m, err := b.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return m
}

func TestCubicRulings(t *testing.T) {
	for name, c := range map[string]struct{ fen, moves, want string }{
		"a captured piece is stocked, and a pawn is not": {"4k3/8/8/1p1r4/2P5/8/8/1R2K3 w - - 0 1", "cxd5 Kd8 Rxb5", "3k4/8/8/1R1P4/8/8/8/4K3[R] b - - 0 2"},
		"a rotated piece is stocked with its face":       {"r3k3/8/8/8/8/8/P7/4K3[Q] w - - 0 1", "a2(Q) Rxa2", "4k3/8/8/8/8/8/r7/4K3[q] w - - 0 2"},
		"there is no promotion":                          {"4k3/P7/8/8/8/8/8/4K3[Q] w - - 0 1", "a7a8", "P3k3/8/8/8/8/8/8/4K3[Q] b - - 0 1"},
		"a pinned pawn may rotate":                       {"4k3/8/8/8/1b6/8/3P4/4K3[QN] w - - 7 1", "d2(N)", "4k3/8/8/8/1b6/8/3N4/4K3[Q] b - - 0 1"},
		"a rotation ends en passant":                     {"4k3/8/8/3pP3/8/8/P7/4K3[Rr] w - d6 0 2", "a2(R)", "4k3/8/8/3pP3/8/8/R7/4K3[r] b - - 0 2"},
		"stocks are written in order":                    {"4k3/8/8/8/8/8/8/4K3[nNqRbQ] w - -", "", "4k3/8/8/8/8/8/8/4K3[QRNqbn] w - - 0 1"},
		"a dash is an empty stock":                       {"4k3/8/8/8/8/8/8/4K3[-] w - - 0 1", "", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"},
	} {
		if got := board(t, cubic, c.fen, strings.Fields(c.moves)...).FEN(); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestStocksAreInTheKey(t *testing.T) {
	keys := map[uint64]string{}
	for _, stock := range []string{"", "Q", "q", "QQ", "R", "Qq"} {
		key := board(t, cubic, "4k3/8/8/8/8/8/8/4K3["+stock+"] w - - 0 1").Facts().Key
		if other, seen := keys[key]; seen {
			t.Errorf("[%s] and [%s] have one key", stock, other)
		}
		keys[key] = stock
	}
}

const crowded = "r3k2r/1P6/8/3pP3/8/2N3N1/7P/R3K2R"

func TestWaysToWriteAMove(t *testing.T) {
	for _, c := range []struct {
		rules       chess.Rules
		stock, want string
		texts       string
	}{
		{orthodox, "", "O-O", "O-O 0-0 o-o OO 0–0 e1g1 e1h1 Ke1-g1 O-O+"},
		{orthodox, "", "exd6", "exd6 ed6 exd6e.p. e5d6 e5xd6 e5:d6 e5×d6 Pxd6"},
		{orthodox, "", "Nce4", "Nce4 Nc3e4 Nc3-e4 Ncxe4 ♘ce4 ♞ce4 nce4 Nce4!?"},
		{orthodox, "", "Nxd5", "Nxd5 Nd5 Ncd5 N3xd5 Nxd5++"},
		{orthodox, "", "bxa8=Q+", "bxa8=Q bxa8Q b7a8q bxa8(Q) ba8/Q bxa8=♕"},
		{cubic, "[Q]", "h2(Q)", "h2(Q) Q@h2 h2h2q h2(q) h2e4-h2q h3-h2q"},
		{cubic, "[Q]", "bxa8", "bxa8 b7a8 b7a8p b7xa8=P"},
	} {
		b := board(t, c.rules, crowded+c.stock+" w KQkq d6 0 1")
		for text := range strings.FieldsSeq(c.texts) {
			if got := b.SAN(move(t, b, text)); got != c.want {
				t.Errorf("%s is read as %s, want %s", text, got, c.want)
			}
		}
	}
}

func TestAnIllegalMoveSaysWhy(t *testing.T) {
	const check, pin = "4k3/4r3/8/8/8/8/3P4/R3K3[Q] w Q - 0 1", "4k3/8/8/8/1b6/8/3P4/4K3[N] w - - 0 1"
	for _, c := range []struct {
		rules           chess.Rules
		fen, move, want string
	}{
		{cubic, check, "d2(Q)", "a rotation cannot answer it"},
		{cubic, check, "d4", "White is in check"},
		{cubic, check, "O-O-O", "out of check"},
		{cubic, check, "O-O", "no right to castle kingside"},
		{cubic, check, "Ke2", "would be in check on e2"},
		{cubic, pin, "d3", "the pawn on d2 is pinned"},
		{cubic, pin, "d2(B)", "White has no bishop in stock"},
		{cubic, pin, "d2(K)", "cannot rotate to a king"},
		{cubic, pin, "e2(N)", "no pawn on e2"},
		{cubic, pin, "Nf3", "no knight that can move to f3"},
		{cubic, pin, "a2a4", "no man on a2"},
		{cubic, pin, "hello", "not a move"},
		{cubic, crowded + "[Q] w - - 0 1", "b7b8q", "no promotion in Cubic"},
		{orthodox, crowded + " w - - 0 1", "b8", "must become"},
		{orthodox, crowded + " w - - 0 1", "Q@h2", "only Cubic Chess has rotations"},
		{orthodox, crowded + " w - - 0 1", "Ne4", "write Nce4 or Nge4"},
		{orthodox, "4k3/8/8/KPp4r/8/8/8/8 w - c6 0 1", "bxc6", "no such pawn"},
	} {
		if _, err := board(t, c.rules, c.fen).Parse(c.move); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: error %v, want %q", c.move, err, c.want)
		}
	}
}

func TestABadFENSaysWhy(t *testing.T) {
	for fen, want := range map[string]string{
		"8/8/8/8/8/8/8/4K3 w - - 0 1":                      "Black has no king",
		"4k3/8/8/8/8/8/8/3KK3 w - - 0 1":                   "White has 2 kings",
		"4k3/4R3/8/8/8/8/8/4K3 w - - 0 1":                  "Black is in check, but it is White's turn",
		"rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/RNBQKBNR w":   "it has 33 men",
		"4k3/8/8/8/8/8/8/P3K3 w - - 0 1":                   "own first rank",
		"P3k3/8/8/8/8/8/8/4K3 w - - 0 1":                   "only Cubic Chess allows",
		"4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1":                 "only Cubic Chess has stocks",
		"4k3/8/8/8/8/8/4K3 w - - 0 1":                      "7 ranks",
		"4k3/8/8/7/8/8/8/4K3 w - - 0 1":                    "rank 5 has 7 squares",
		"4k3/8/8/3X4/8/8/8/4K3 w - - 0 1":                  "'X' on rank 5",
		"4k3/8/8/8/8/8/8/4K3":                              "side to move: missing",
		"4k3/8/8/8/8/8/8/4K3 w Z - 0 1":                    "castling: 'Z'",
		"4k3/8/8/8/8/8/8/4K3 w - e9 0 1":                   "en passant",
		"4k3/8/8/8/8/8/8/4K3 w - - -1 1":                   "halfmove clock",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999999999999": "move number",
	} {
		if _, _, err := chess.NewBoard(fen, orthodox); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", fen, err, want)
		}
	}
}

func TestRightsThatTheBoardContradictsAreDropped(t *testing.T) {
	b, warnings, err := chess.NewBoard("r3k3/8/8/8/8/8/8/R2K3R w KQkq e6 0 1", orthodox)
	if err != nil || len(warnings) != 4 || b.FEN() != "r3k3/8/8/8/8/8/8/R2K3R w q - 0 1" {
		t.Fatalf("%s, warnings %q, error %v", b.FEN(), warnings, err)
	}
}

func TestChess960Castling(t *testing.T) {
	b := board(t, fischer, "rr4kr/8/8/8/8/8/8/RR4KR w HBha - 0 1")
	if got := b.FEN(); got != "rr4kr/8/8/8/8/8/8/RR4KR w KBkq - 0 1" {
		t.Errorf("X-FEN is %s", got)
	}
	m := move(t, b, "O-O")
	if b.Make(m); b.UCI(m) != "g1h1" || b.FEN() != "rr4kr/8/8/8/8/8/8/RR3RK1 b kq - 1 1" {
		t.Errorf("%s gives %s", b.UCI(m), b.FEN())
	}
}

func TestExchangeCountsTheStock(t *testing.T) {
	// The rook takes a knight and is taken. Each side's pawn can become what it took.
	const fen = "4k3/8/2p5/3n4/8/8/P7/3RK3 w - - 0 1"
	for _, c := range []struct {
		rules chess.Rules
		fen   string
		want  int
	}{
		{orthodox, fen, 330 - 520},
		{cubic, fen, 520 - 860},
		{cubic, strings.Replace(fen, "P7", "8", 1), 330 - 860},
	} {
		b := board(t, c.rules, c.fen)
		if m := move(t, b, "Rxd5"); !b.SEE(m, c.want) || b.SEE(m, c.want+1) {
			t.Errorf("%s: the exchange is not worth %d", c.fen, c.want)
		}
	}
}

func TestARotationIsTacticalOnlyIfItChecks(t *testing.T) {
	b := board(t, cubic, "4k3/8/5P2/8/8/8/PP6/4K3[QN] w - - 0 1")
	var list game.List
	b.Tactical(&list)
	var got []string
	for _, ranked := range list.All() {
		got = append(got, b.SAN(ranked.Move()))
	}
	if strings.Join(got, " ") != "f6(N)+" {
		t.Errorf("tactical moves: %v", got)
	}
}

// A slider has 27 moves at most, and a square is reached by at most 8 sliders. A knight has 8 moves, and so has a
// pawn with its rotations; the 8 that may be about to promote have 12. The king has 8, and castles in 2 ways.
func TestTheListHoldsAnyPosition(t *testing.T) {
	for sliders := range 31 {
		for others := range 31 - sliders {
			targets := 64 - 1 - sliders - others
			if most := min(27*sliders, 8*targets) + 8*others + 4*min(others, 8) + 8 + 2; most > game.MaxMoves {
				t.Errorf("%d moves of %d sliders and %d other men do not fit", most, sliders, others)
			}
		}
	}
}

func TestThereAre960Starts(t *testing.T) {
	starts := map[string]bool{}
	for n := range uint64(2000) {
		starts[board(t, fischer, chess.ShuffledFEN(n)).FEN()] = true
	}
	if len(starts) != 960 || chess.ShuffledFEN(518) != chess.StartFEN {
		t.Errorf("%d starts, and number 518 is %s", len(starts), chess.ShuffledFEN(518))
	}
}
