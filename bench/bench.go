// Package bench measures Cubist: its speed here, and its strength in the
// packages below.
package bench

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/eval"
	"github.com/cubist-engine/cubist/search"
)

// DefaultDepth is the depth of the standard benchmark.
const DefaultDepth = 13

// positions holds lines of a variant's name and a FEN.
//
//go:embed positions.txt
var positions string

// fens returns a variant's benchmark positions; the first is its start position.
func fens(variant string) []string {
	found := []string{""}
	for line := range strings.Lines(positions) {
		if fen, ok := strings.CutPrefix(line, variant+" "); ok {
			found = append(found, strings.TrimSpace(fen))
		}
	}
	return found
}

// Run searches a variant's fixed positions to a depth, each from a cleared
// table, and prints a line for each, the vector path, and "N nodes N nps". With
// one thread the node count is the same on every machine.
func Run(ctx context.Context, rules engine.Rules, depth int, options search.Options, out io.Writer) error {
	start, err := engine.NewGame(rules, "")
	if err != nil {
		return err
	}
	if err := options.Evaluation.CheckFor(start); err != nil {
		return err
	}
	options.IgnoreOpening = true // The count is to depend on the search and the evaluation alone.
	e, err := search.New(options)
	if err != nil {
		return err
	}
	defer e.Close()
	var total search.Result
	for _, fen := range fens(start.Rules().Variant) {
		g, err := engine.NewGame(start.Rules(), fen)
		if err != nil {
			return err
		}
		e.Clear()
		result := e.Search(ctx, g, search.Limits{Depth: depth}, nil)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		total.Nodes, total.Elapsed = total.Nodes+result.Nodes, total.Elapsed+result.Elapsed
		if _, err := fmt.Fprintf(out, "%9d  %-8s %7s  %s\n", result.Nodes, g.SAN(result.Best()), result.Lines[0].Score, g.FEN()); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(out, "Vector path: %s\n%d nodes %d nps\n", eval.VectorPath(), total.Nodes, total.NodesPerSecond())
	return err
}
