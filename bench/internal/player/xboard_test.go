package player

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/internal/testutil"
)

func readThinking(output string) (r thinkingReader, done bool) {
	r.sent = []string{"e7e5"}
	for line := range strings.SplitSeq(output, "\n") {
		done = r.read([]byte(line))
	}
	return r, done
}

func TestAnXBoardReplyHasItsMoveAndLastExactScore(t *testing.T) {
	for output, want := range map[string]Reply{
		"4. -12 3 900 e4 e5\n5 80 0 0 d4 !\n# 6 1 1 1\nmove e2e4": {Move: "e2e4", Score: -12, HasScore: true, Depth: 4, Nodes: 900, searchTime: 30 * time.Millisecond},
		"9\t-100003\t0\t0\n12. ... Nf3":                           {Move: "Nf3", Score: -3, HasScore: true, IsMate: true, Depth: 9},
		"offer draw\nIllegal move: otim\nmove a2c3,\nmove c3a2n":  {Move: "a2a2n"},
		"move a1c3,c3e5,\nmove e5g3":                              {Move: "a1c3e5g3"},
		"move a,b":                                                {Move: "a,b"},
	} {
		if r, done := readThinking(output); r.Reply != want || !done || r.err != nil {
			t.Errorf("%q: %+v", output, r)
		}
	}
	for output, want := range map[string]error{
		"resign": ErrResigned, "0-1 {White resigns}": ErrResigned, "1-0 {White mates}": ErrFalseClaim, "1/2-1/2 {Draw}": ErrFalseClaim, "Illegal move (in check): e7e5": ErrFalseClaim,
	} {
		if r, done := readThinking(output); !done || !errors.Is(r.err, want) {
			t.Errorf("%q: %+v", output, r)
		}
	}
}

func FuzzATurnEndsOnlyWithAMoveOrAClaim(f *testing.F) {
	f.Add("3 100002 1 9 e4\nmove a2c3,\nmove c3a2n")
	f.Fuzz(func(t *testing.T, output string) {
		if r, done := readThinking(output); done && r.legs == nil && r.err == nil {
			t.Fatalf("%+v", r)
		}
	})
}

func FuzzAnXBoardOptionKeepsItsName(f *testing.F) {
	f.Add("Style -combo *Solid /// Wild")
	f.Fuzz(func(t *testing.T, feature string) {
		if parts := optionFeature.FindStringSubmatch(feature); parts != nil && !strings.HasPrefix(feature, parseXBoardOption(parts[1], parts[2], parts[3]).name) {
			t.Fatal(parts)
		}
	})
}

func TestLimitsAreWrittenForEachProtocol(t *testing.T) {
	x := &xboard{Player: &Player{timeout: time.Minute}, features: map[string]string{"time": "1"}}
	for limits, want := range map[Limits][2]string{
		{Control: Control{Base: 90500 * time.Millisecond, Increment: 80 * time.Millisecond, Moves: 40}, Remaining: 7500 * time.Millisecond, MovesToGo: 3}: {
			"level 40 1:31 0.08\ntime 750\notim 750\n", " wtime 7500 winc 80 btime 7500 binc 80 movestogo 3\n",
		},
		{Control: Control{MoveTime: 2 * time.Second}}:        {"st 2\ntime 200\notim 200\n", " movetime 2000\n"},
		{Control: Control{MoveTime: 100 * time.Millisecond}}: {"level 1 0:01 0\ntime 10\notim 10\n", " movetime 100\n"},
		{Control: Control{Depth: 3}}:                         {"st 30\nsd 3\ntime 3000\notim 3000\n", " depth 3\n"},
		{Control: Control{Nodes: 500}}:                       {"st 1\nnps 500\ntime 100\notim 100\n", " nodes 500\n"},
	} {
		turn := &Turn{Game: testutil.Game(t, engine.Rules{}, ""), Limits: [2]Limits{limits, limits}}
		if got := [2]string{string(x.appendClocks(x.appendLevel(nil, limits), turn)), string(appendGo(nil, turn, engine.White))}; got != want {
			t.Errorf("%+v: %q", limits, got)
		}
	}
}

func TestAnOpeningIsSentAsTheFeaturesAsk(t *testing.T) {
	const fen = "4k2r/8/8/8/8/8/8/R3K3 b h - 0 9"
	for _, c := range []struct {
		features string
		period   int
		want     string
	}{
		{"setboard usermove", 0, "setboard " + fen + "\nusermove O-O\nusermove a1a2\n"},
		{"setboard san", 0, "setboard " + fen + "\nO-O\nRa2\n"},
		{"setboard", 40, "setboard 5rk1/8/8/8/8/8/R7/4K3 b - - 2 1\n"},
		{"", 0, "a2a3\nedit\n#\nRa1\nKe1\nc\nKe8\nRh8\n.\nO-O\na1a2\n"},
	} {
		x := &xboard{features: map[string]string{}}
		for feature := range strings.FieldsSeq(c.features) {
			x.features[feature] = "1"
		}
		g := testutil.Game(t, engine.Rules{Variant: "chess", Chess960: true}, fen, "e8h8", "a1a2")
		if text, err := x.appendOpening(nil, &Turn{Game: g, FEN: fen, Moves: g.UCIMoves()}, Limits{Control: Control{Moves: c.period}}); err != nil || string(text) != c.want {
			t.Errorf("%+v: %q (%v)", c, text, err)
		}
	}
}
