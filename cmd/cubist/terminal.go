package main

import (
	"os"

	"golang.org/x/term"
)

// isTerminal reports whether a stream is a terminal that a person is at.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
