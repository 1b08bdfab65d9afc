package review

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
)

// Report is the JSON form of an annotated game.
type Report struct {
	Variant string        `json:"variant"`
	FEN     string        `json:"fen"`
	Result  engine.Result `json:"result"`
	White   Player        `json:"white"`
	Black   Player        `json:"black"`
	Moves   []MoveReport  `json:"moves"`
}

// MoveReport is the JSON form of an annotated move.
type MoveReport struct {
	Number int    `json:"number"`
	Color  string `json:"color"`
	engine.MoveText
	Phase Phase `json:"phase"`
	// Score is that after the move. It is nil if the move wins the game.
	Score *Score `json:"score,omitempty"`
	// Grade is "inaccuracy", "mistake" or "blunder". If it is empty, so are the lines.
	Grade string `json:"grade,omitempty"`
	// Better is played in place of the move, and Refutation after it.
	Better     *engine.LineText `json:"better,omitempty"`
	Refutation *engine.LineText `json:"refutation,omitempty"`
}

// Player is how well someone played one variant, in one game or several.
type Player struct {
	Name    string `json:"name"`
	Variant string `json:"variant"`
	Games   int    `json:"games"`
	// Accuracy is the mean over all the moves, as in [Summary].
	Accuracy float64 `json:"accuracy"`
	Counts
	Phases map[Phase]Counts `json:"phases"`
}

// Counts is some moves, and the bad ones among them.
type Counts struct {
	Moves        int `json:"moves"`
	Inaccuracies int `json:"inaccuracies"`
	Mistakes     int `json:"mistakes"`
	Blunders     int `json:"blunders"`
}

func (c Counts) plus(more Counts) Counts {
	return Counts{c.Moves + more.Moves, c.Inaccuracies + more.Inaccuracies, c.Mistakes + more.Mistakes, c.Blunders + more.Blunders}
}

func newPlayer(name, variant string) Player {
	return Player{Name: name, Variant: variant, Phases: map[Phase]Counts{Opening: {}, Middlegame: {}, Endgame: {}}}
}

// NewReport reads what [Review.Annotate] wrote in a game. It needs no search, so a
// run that resumes reports its earlier games just as the first run did.
func NewReport(record *pgn.Game) (*Report, error) {
	g, err := engine.NewGame(record.Rules, record.FEN)
	if err != nil {
		return nil, err
	}
	start, err := engine.NewGame(g.Rules(), "")
	if err != nil {
		return nil, err
	}
	r := &Report{Variant: g.Rules().Variant, FEN: g.FEN(), Result: record.Result, Moves: []MoveReport{}}
	players, startForce := [2]*Player{&r.White, &r.Black}, force(start)
	for side := range engine.Color(2) {
		p := newPlayer(cmp.Or(strings.Trim(record.Tag(side.String()), "?"), side.String()), r.Variant)
		p.Games = 1
		p.Accuracy, _ = strconv.ParseFloat(record.Tag(accuracyTag(side)), 64) // zero if it was never annotated
		*players[side] = p
	}
	for _, ply := range record.Line.Plies {
		p := players[g.Turn()]
		m := MoveReport{Number: g.MoveNumber(), Color: SideName(g.Turn()), MoveText: g.MoveText(ply.Move), Phase: phaseOf(g, startForce)}
		verdict := readComment(ply.Notes)
		m.Score, m.Better = verdict.score, betterLine(g, ply.Notes, verdict.best)
		if err := ply.Play(g); err != nil {
			return nil, err
		}
		m.Grade = strings.ToLower(verdict.grade.String())
		m.Refutation = readVariation(g, verdict.refutation)
		var grades [Blunder + 1]int
		grades[verdict.grade]++
		counts := Counts{1, grades[Inaccuracy], grades[Mistake], grades[Blunder]}
		p.Counts, p.Phases[m.Phase] = p.plus(counts), p.Phases[m.Phase].plus(counts)
		r.Moves = append(r.Moves, m)
	}
	return r, nil
}

// betterLine returns the variation that starts with a move.
func betterLine(g *engine.Game, notes *pgn.Notes, san string) *engine.LineText {
	for i := 0; san != "" && i < len(notes.Variations); i++ {
		var line []engine.Move
		for _, ply := range notes.Variations[i].Plies {
			line = append(line, ply.Move)
		}
		if len(line) > 0 && g.SAN(line[0]) == san {
			return new(g.LineText(line))
		}
	}
	return nil
}

func readVariation(g *engine.Game, numberedLine string) *engine.LineText {
	var v engine.LineText
	for word := range strings.FieldsSeq(numberedLine) {
		if m, err := g.Parse(word); err == nil && !strings.HasSuffix(word, ".") {
			if uci := g.UCI(m); g.Make(m) == nil {
				v.UCI, v.SAN = append(v.UCI, uci), append(v.SAN, word)
			}
		}
	}
	for range v.UCI {
		g.Undo()
	}
	if v.UCI == nil {
		return nil
	}
	return &v
}

// Totals sums up games for each player and variant. The zero value is ready for use.
type Totals struct {
	// players hold the sum of their moves' accuracies, not the mean.
	players map[[2]string]Player
}

// Add counts a game.
func (t *Totals) Add(r *Report) {
	if t.players == nil {
		t.players = map[[2]string]Player{}
	}
	for _, p := range []Player{r.White, r.Black} {
		key := [2]string{p.Name, p.Variant}
		sum, ok := t.players[key]
		if !ok {
			sum = newPlayer(p.Name, p.Variant)
		}
		sum.Games, sum.Counts, sum.Accuracy = sum.Games+p.Games, sum.plus(p.Counts), sum.Accuracy+p.Accuracy*float64(p.Moves)
		for phase, counts := range p.Phases {
			sum.Phases[phase] = sum.Phases[phase].plus(counts)
		}
		t.players[key] = sum
	}
}

// Players returns the totals by variant, the most accurate player first.
func (t *Totals) Players() (players []Player) {
	for _, p := range t.players {
		p.Accuracy = math.Round(10*p.Accuracy/float64(max(p.Moves, 1))) / 10
		if p.Moves == 0 {
			p.Accuracy = 100
		}
		players = append(players, p)
	}
	slices.SortFunc(players, func(a, b Player) int {
		return cmp.Or(cmp.Compare(a.Variant, b.Variant), cmp.Compare(b.Accuracy, a.Accuracy), cmp.Compare(a.Name, b.Name))
	})
	return players
}
