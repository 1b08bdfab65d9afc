package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubist-engine/cubist/bench/match"
	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/epd"
	"github.com/cubist-engine/cubist/protocol/records"
)

// compare fails with errReported at a difference.
func (p *perfter) compare(g *engine.Game, place placeJSON, label string) error {
	depth := comparedDepth
	if p.hasDepth() {
		depth = p.depth
	}
	d, err := p.other.Compare(p.cmd.Context(), g, depth)
	switch {
	case err != nil:
		return err
	case p.asJSON:
		err = printJSON(p.cmd, perftJSON{placeJSON: place, Variant: g.Rules().Variant, FEN: g.FEN(), Depth: depth, Agrees: new(d == nil), Difference: d})
	case d == nil:
		p.cmd.Printf("%sThe engine agrees to depth %d.\n", label, depth)
	default:
		p.cmd.Print(label, describeDifference(d))
	}
	if d != nil {
		return cmp.Or(err, errReported)
	}
	return err
}

func describeDifference(d *match.Difference) string {
	text := fmt.Sprintf("The engine differs.\nFEN: %s\n", d.FEN)
	for _, list := range []struct {
		name  string
		moves []string
	}{{"Reached by", d.Moves}, {"Missing", d.Missing}, {"Extra", d.Extra}} {
		if len(list.moves) > 0 {
			text += fmt.Sprintf("%s: %s\n", list.name, strings.Join(list.moves, " "))
		}
	}
	if d.Depth > 0 {
		text += fmt.Sprintf("Its moves here are right, but a count at depth %d is wrong, and is right when it is asked for\n"+
			"after that move. Look for a fault in making or unmaking a move, or in a hash table.\n", d.Depth)
	}
	return text
}

// checkSuite prints a line for each position, and then how many agree with their counts.
func (p *perfter) checkSuite(in *records.File) error {
	checked, wrong := 0, 0
	err := in.EachPosition(func(position *epd.Position) error {
		place, label := placeJSON{Line: position.Line, ID: position.ID}, fmt.Sprintf("%-10s ", labelOf(position))
		if p.other != nil {
			return p.compare(position.Game, place, label)
		}
		if position.Perft == nil && !p.hasDepth() {
			in.Reject(position.Line, errors.New("it has no count such as ;D1 20, so give the length with --depth"))
			return nil
		}
		out, err := p.check(position)
		if err != nil {
			return err
		}
		if out.Agrees != nil {
			checked++
		}
		if out.Expected != nil {
			wrong++
		}
		out.placeJSON = place
		return p.printChecked(out, label)
	})
	if summary := fmt.Sprintf("Right: %d of %d", checked-wrong, checked); checked > 0 && p.asJSON {
		p.cmd.PrintErrln(summary)
	} else if checked > 0 {
		p.cmd.Println(summary)
	}
	if wrong > 0 {
		in.RepeatAssumed()
		return cmp.Or(err, errReported)
	}
	return err
}

// check returns the first count of a position that is wrong, or else the deepest. With none to check, it counts to --depth.
func (p *perfter) check(position *epd.Position) (out perftJSON, err error) {
	depths := slices.DeleteFunc(slices.Sorted(maps.Keys(position.Perft)), func(depth int) bool { return p.hasDepth() && depth > p.depth })
	if len(depths) == 0 {
		return p.count(position.Game, p.depth)
	}
	for _, depth := range depths {
		if out, err = p.count(position.Game, depth); err != nil {
			return out, err
		}
		out.Agrees = new(*out.Nodes == position.Perft[depth])
		if !*out.Agrees {
			out.Expected = new(position.Perft[depth])
			break
		}
	}
	return out, nil
}

func (p *perfter) printChecked(out perftJSON, label string) error {
	if p.asJSON {
		return printJSON(p.cmd, out)
	}
	p.printMoves(out)
	verdict := ""
	if out.Expected != nil {
		verdict = fmt.Sprintf("  WRONG: the file has %d, for %s", *out.Expected, out.FEN)
	} else if out.Agrees != nil {
		verdict = "  right"
	}
	p.cmd.Printf("%sD%d %d%s\n", label, out.Depth, *out.Nodes, verdict)
	return nil
}
