package player

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cubist-engine/cubist/engine"
)

// uci speaks the Universal Chess Interface.
type uci struct {
	*Player
	// commands is reused from move to move.
	commands []byte
	// search collects the lines of the latest search.
	search replyReader
	// pondered is the move that the engine is pondering on, or empty. ponderEnded is
	// set if it has sent a bestmove meanwhile, which UCI forbids.
	pondered    string
	ponderEnded bool
}

var (
	idLine     = regexp.MustCompile(`^id\s+name\s+(.+)$`)
	optionLine = regexp.MustCompile(`^option\s+name\s+(.+?)\s+type\s+(\S+)(.*)$`)
)

func (u *uci) handshake() error {
	err := u.process.request([]byte("uci\n"), u.timeout, func(line []byte) bool {
		if parts := idLine.FindSubmatch(line); parts != nil {
			u.Name = string(parts[1])
		} else if parts := optionLine.FindSubmatch(line); parts != nil {
			u.declare(parseUCIOption(string(parts[1]), string(parts[2]), strings.Fields(string(parts[3]))))
		}
		return string(line) == "uciok"
	})
	if errors.Is(err, ErrStalled) {
		return fmt.Errorf("%w before it said uciok; an XBoard engine needs proto=xboard", err)
	} else if err != nil {
		return fmt.Errorf("%w before it said uciok", err)
	}
	if d, declared := u.options["ponder"]; declared && u.engine.Ponder {
		return u.setOptions([]Option{{d.name, "true"}})
	}
	return nil
}

// parseUCIOption takes the words that follow an option's type.
func parseUCIOption(name, kind string, words []string) declaredOption {
	after := func(keyword string) string {
		if i := slices.Index(words, keyword); i >= 0 && i+1 < len(words) {
			return words[i+1]
		}
		return ""
	}
	return declaredOption{name, kind, after("min"), after("max"), strings.Split(" "+strings.Join(words, " "), " var ")[1:]}
}

func (u *uci) setOptions(settings []Option) error {
	var text []byte
	for _, s := range settings {
		d, err := u.validate(s)
		if err != nil {
			return err
		}
		text = append(append(text, "setoption name "...), d.name...)
		if s.Value != "" {
			text = append(append(text, " value "...), s.Value...)
		}
		text = append(text, '\n')
	}
	var refusal error
	err := u.process.request(append(text, "isready\n"...), u.timeout, func(line []byte) bool {
		if reason, ok := bytes.CutPrefix(line, []byte("info string error: ")); ok && refusal == nil {
			refusal = fmt.Errorf("refused a setting: %s", reason)
		}
		return string(line) == "readyok"
	})
	return errors.Join(err, refusal)
}

func (u *uci) checkLimits(Limits) error { return nil }

func (u *uci) startGame(*Turn, engine.Color) error { return u.NewGame() }

// NewGame tells a UCI engine of a new game, and waits until it is ready.
func (p *Player) NewGame() error {
	return p.process.request([]byte("ucinewgame\nisready\n"), p.timeout, func(line []byte) bool { return string(line) == "readyok" })
}

// Go sends a UCI engine a position command and a go command, and waits for the move.
func (p *Player) Go(commands []byte, timeout time.Duration) (Reply, error) {
	var r replyReader
	started := time.Now()
	err := p.process.request(commands, timeout, r.read)
	r.Elapsed = time.Since(started)
	return r.Reply, err
}

func (u *uci) move(turn *Turn, timeout time.Duration) (Reply, error) {
	deadline := time.Now().Add(timeout)
	if u.isPondering() && u.pondered == turn.Moves[len(turn.Moves)-1] {
		u.pondered = ""
		err := u.process.request([]byte("ponderhit\n"), timeout, u.search.read)
		return u.search.Reply, err
	}
	if err := u.stopPondering(timeout); err != nil {
		return Reply{}, err
	}
	u.search = replyReader{}
	u.commands = appendGo(append(appendPosition(u.commands[:0], turn), "\ngo"...), turn, turn.Game.Turn())
	err := u.process.request(u.commands, time.Until(deadline), u.search.read)
	return u.search.Reply, err
}

func (u *uci) ponder(turn *Turn) error {
	m, err := turn.Game.Parse(u.search.ponderMove)
	ahead := turn.Game.Clone()
	if playable := err == nil && ahead.Make(m) == nil && !ahead.Outcome().Over(); !playable {
		return nil
	}
	u.pondered = turn.Game.UCI(m)
	u.ponderEnded = false
	u.search = replyReader{}
	u.commands = appendGo(fmt.Appendf(appendPosition(u.commands[:0], turn), " %s\ngo ponder", u.pondered), turn, ahead.Turn())
	if err := u.process.send(u.commands, u.timeout); err != nil {
		return err
	}
	u.process.readInBackground(func(line []byte) bool {
		u.ponderEnded = u.ponderEnded || u.search.read(line)
		return true
	})
	return nil
}

// isPondering also takes the search's lines back from the background reader.
func (u *uci) isPondering() bool {
	u.process.background.stop()
	return u.pondered != "" && !u.ponderEnded
}

func (u *uci) stopPondering(timeout time.Duration) (err error) {
	if u.isPondering() {
		err = u.process.request([]byte("stop\n"), timeout, u.search.read)
	}
	u.pondered = ""
	return err
}

func (u *uci) endGame(engine.Result) bool { return u.stopPondering(u.timeout) == nil }

// appendPosition appends the position command, without its line end.
func appendPosition(text []byte, turn *Turn) []byte {
	if turn.FEN == "" {
		text = append(text, "position startpos"...)
	} else {
		text = append(append(text, "position fen "...), turn.FEN...)
	}
	if len(turn.Moves) > 0 {
		text = append(text, " moves"...)
	}
	for _, move := range turn.Moves {
		text = append(append(text, ' '), move...)
	}
	return text
}

// appendGo appends the rest of the go command for a side.
func appendGo(text []byte, turn *Turn, side engine.Color) []byte {
	add := func(keyword string, n int64) {
		if n > 0 {
			text = strconv.AppendInt(append(text, keyword...), n, 10)
		}
	}
	own := &turn.Limits[side]
	for i, keywords := range [2][2]string{{" wtime ", " winc "}, {" btime ", " binc "}} {
		if own.Base > 0 && turn.Limits[i].Base > 0 {
			add(keywords[0], turn.Limits[i].Remaining.Milliseconds())
			add(keywords[1], turn.Limits[i].Increment.Milliseconds())
		}
	}
	add(" movestogo ", int64(own.MovesToGo))
	add(" movetime ", (own.MoveTime + time.Millisecond - 1).Milliseconds())
	add(" nodes ", int64(own.Nodes))
	add(" depth ", int64(own.Depth))
	return append(text, '\n')
}
