package main

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/internal/sys/screen"
	"github.com/cubist-engine/cubist/protocol"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/pgn"
	"github.com/cubist-engine/cubist/protocol/records"
)

// formats append one game to some text.
var formats = map[string]func(text []byte, r *pgn.Record) ([]byte, error){
	"pgn":    func(text []byte, r *pgn.Record) ([]byte, error) { return r.AppendText(text) },
	"xboard": func(text []byte, r *pgn.Record) ([]byte, error) { return protocol.AppendXBoardPGN(text, &r.Game) },
	"fen":    func(text []byte, r *pgn.Record) ([]byte, error) { return fmt.Appendln(text, r.Final.FEN()), nil },
	"epd":    func(text []byte, r *pgn.Record) ([]byte, error) { return fmt.Appendln(text, epd.Line(r.Final)), nil },
	"uci": func(text []byte, r *pgn.Record) ([]byte, error) {
		for i, move := range r.Final.UCIMoves() {
			if i > 0 {
				text = append(text, ' ')
			}
			text = append(text, move...)
		}
		return append(text, '\n'), nil
	},
}

func (a *app) convertCommand() *cobra.Command {
	format := "pgn"
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Check games and rewrite them as PGN, UCI moves or final positions",
		Long: `Convert reads the games of a PGN file, or of stdin for "-", checks every move,
and writes them to stdout. uci, fen and epd write one line a game. epd is the
final position with its rules, which a FEN cannot state. xboard is PGN as XBoard
can load it. A game that cannot be read is reported, the others are still
written, and the exit status is 1.
Each position of an EPD file counts as a game with no moves.`,
		Example: "  cubist convert games.pgn --to pgn > clean.pgn\n  cubist convert testdata/cubic-sample.txt --to fen",
		Args:    cobra.ExactArgs(1),
		RunE: run(func(cmd *cobra.Command, args []string) error {
			return a.readFile(cmd, args[0], !screen.IsTerminal(cmd.OutOrStdout()), func(in *records.File) error { return convert(cmd, in, format) })
		}),
	}
	addChoiceFlag(cmd, &format, "to", "what to write", slices.Sorted(maps.Keys(formats)))
	return cmd
}

func convert(cmd *cobra.Command, in *records.File, format string) (err error) {
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<16)
	type converted struct {
		text []byte
		err  error
	}
	appendGame := formats[format]
	prepare := func(r *pgn.Record) (c converted) {
		c.text, c.err = appendGame(make([]byte, 0, len(r.Text)+len(r.Text)/8), r)
		return c
	}
	write := func(r *pgn.Record, c converted) (err error) {
		if c.err != nil {
			in.Reject(r.StartLine, c.err)
		} else {
			_, err = out.Write(c.text)
		}
		return err
	}
	if in.HoldsPositions() {
		err = in.EachPosition(func(p *epd.Position) error {
			r := records.RecordOf(p)
			return write(r, prepare(r))
		})
	} else {
		err = records.MapGames(in, prepare, write)
	}
	return cmp.Or(out.Flush(), err)
}
