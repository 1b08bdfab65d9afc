// Package page holds the files of the browser board.
package page

import "embed"

// Files is the whole page.
//
//go:embed *.html *.css *.js *.svg analyse board games learn play
var Files embed.FS

// Pieces is an SVG image that only defines the pieces, each with an id such as piece-white-queen or piece-black-checker-man.
//
//go:embed board/pieces.svg
var Pieces string
