package engine_test

import (
	"fmt"
	"log"

	"github.com/cubist-engine/cubist/engine"
)

func Example() {
	game, err := engine.NewGame(engine.Rules{Variant: "cubic"}, "")
	if err != nil {
		log.Fatal(err)
	}
	// Both sides stock a knight, and White turns a pawn into one.
	if err := game.Play("Nc3", "Nf6", "Ne4", "Nxe4", "d3", "d5", "dxe4", "dxe4", "a2(N)"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.FEN())
	fmt.Println(game.Play("h7(Q)"))
	// Output:
	// rnbqkb1r/ppp1pppp/8/8/4p3/8/NPP1PPPP/R1BQKBNR[n] b KQkq - 0 5
	// move 5... "h7(Q)": Black has no queen in stock
}

func ExampleGame_LegalMoves() {
	game, err := engine.NewGame(engine.Rules{Variant: "rubiks"}, "8/3m4/8/1k6/K7 w - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range game.LegalMoves() {
		fmt.Println(game.UCI(move), game.SAN(move))
	}
	// Output:
	// a1c3 a1xc3
	// a1c3e5 a1xc3xe5
}
