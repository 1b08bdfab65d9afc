package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/review/diagram"
)

func (a *app) diagramCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diagram [FILE]",
		Short: "Print a position as an SVG picture",
		Long: `Diagram prints a position as SVG, with its stocks, its coordinates, the last move
and a mark beside the side to move. An arrow is a legal move, or any two squares.`,
		Example: `  cubist diagram games.pgn --game 3 --at 17... > position.svg
  cubist diagram --moves "1.e4 e5" --arrows "Nf3 f1c4" --flip --output position.svg`,
	}
	position, flags := a.addPositionFlags(cmd), cmd.Flags()
	arrows := flags.StringSlice("arrows", nil, "draw these `MOVES` as arrows")
	flip := flags.Bool("flip", false, "put Black at the bottom")
	output := flags.StringP("output", "o", "", "write to this `FILE`, which may be an earlier diagram (default: stdout)")
	asJSON := flags.Bool("json", false, "print the position and the picture as JSON")
	cmd.MarkFlagsMutuallyExclusive("output", "json")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		p, err := position.open()
		if err != nil {
			return err
		}
		d := diagram.New(p.Game)
		if *flip {
			d.Viewer = engine.Black
		}
		for _, arrow := range moveWords(*arrows) {
			if err := d.AddArrow(arrow); err != nil {
				return fmt.Errorf("--arrows: %w", err)
			}
		}
		switch {
		case *output != "":
			return diagram.File.Write(*output, d.WriteSVG)
		case !*asJSON:
			return d.WriteSVG(cmd.OutOrStdout())
		}
		var svg strings.Builder
		if err := d.WriteSVG(&svg); err != nil {
			return err
		}
		return printJSON(cmd, map[string]string{"variant": p.Rules().Variant, "fen": p.FEN(), "svg": svg.String()})
	})
	return cmd
}
