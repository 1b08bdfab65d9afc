package engine_test

import (
	"fmt"
	"log"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/protocol/pgn"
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

func ExampleGame_PieceAt() {
	game, err := engine.NewGame(engine.Rules{Variant: "chess"}, "")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.PieceAt("g8"))
	fmt.Println(game.PieceAt("e4"))
	// Output:
	// black knight true
	// none false
}

func ExampleGame_Stock() {
	game, err := engine.NewGame(engine.Rules{Variant: "cubic"}, "4k3/7p/8/3q4/4P3/8/8/4K3[Nrr] w - - 0 1")
	if err == nil {
		err = game.Play("exd5")
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %v\n", game.Stock(engine.White), game.Stock(engine.Black))
	// Output: [queen knight] [rook rook]
}

func ExampleGame_InCheck() {
	game, err := engine.NewGame(engine.Rules{Variant: "cubic"}, "4k3/8/8/8/4P3/8/8/4K3[R] w - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.InCheck())
	if err := game.Play("e4(R)"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.InCheck())
	// Output:
	// false
	// true
}

func ExampleGame_Describe() {
	game, err := engine.NewGame(engine.Rules{Variant: "rubiks"}, "8/3m4/8/1k6/K7 w - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	move, err := game.Parse("a1xc3xe5")
	if err != nil {
		log.Fatal(err)
	}
	d, err := game.Describe(move)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Kind, "by a", d.Piece, "from", d.From, "via", d.Via, "to", d.To)
	fmt.Println("captured:", d.Captured, "flipped:", d.Flipped)
	// Output:
	// jump by a white king from a1 via [c3] to e5
	// captured: [{d4 black man}] flipped: [{b2 black king}]
}

func ExampleMove() {
	for _, line := range [][2]string{
		{"4k3/6P1/8/8/8/8/8/4K2R[] w K", "O-O"}, {"4k3/8/8/8/8/8/P7/4K3[R] w", "a2(R)"}, {"4k3/6P1/8/8/8/8/8/4K3 w", "g8=N"},
		{"8/3m4/8/1k6/K7 w", "a1xc3xe5"}, {"k7/8/8/8/M7 w", "a1(K)"},
	} {
		record, err := pgn.ReadMoves(line[1], line[0], engine.Rules{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(record.Final.Moves(), record.Final.Outcome().Result)
	}
	// Output:
	// [O-O] *
	// [a2a2r] *
	// [g7g8n] 1/2-1/2
	// [a1e5] *
	// [a1a1k] *
}
