package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cubist-engine/cubist/engine"
	"github.com/cubist-engine/cubist/search"
)

func Example() {
	game, err := engine.NewGame(engine.Rules{}, "6kr/8/2n5/3NB1K1/7p/R4R1P/1nb4B/8[RBNqq] b - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	cubist, err := search.New(search.Options{HashMB: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer cubist.Close()

	best := cubist.Search(context.Background(), game, search.Limits{Depth: 8}, nil).Lines[0]
	fmt.Println(best.Score, game.NumberedLine(best.Moves))
	// Output: #1 1... h4(Q)#
}

func ExampleResult_String() {
	game, err := engine.NewGame(engine.Rules{Variant: "chess"}, "k7/8/2K5/8/8/8/8/7R w")
	if err != nil {
		log.Fatal(err)
	}
	first, err := game.Parse("Kb6")
	if err != nil {
		log.Fatal(err)
	}
	cubist, err := search.New(search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer cubist.Close()

	result := cubist.Search(context.Background(), game, search.Limits{Depth: 6, Moves: []engine.Move{first}}, nil)
	result.Nodes = 100 // The count changes with the network.
	fmt.Println(result)
	// Output: depth 6, 100 nodes: #2 c6b6 a8b8 h1h8
}
