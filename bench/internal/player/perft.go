package player

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"
)

var (
	// branchLine has a move and its count, as in "e2e4: 20". Some engines leave the colon out.
	branchLine = regexp.MustCompile(`^((?:[a-h][1-8]){2,}[A-Za-z]?)(?:\s*[:=-]\s*|\s+)([0-9]+)$`)
	totalLine  = regexp.MustCompile(`(?i)^(?:info\s+(?:string\s+)?)?(?:total|nodes)\b\D*[0-9]|^[0-9]+$`)
)

// Branch is the count below one first move.
type Branch struct {
	Move   string
	Leaves uint64
}

// Divide sends a UCI engine a position and "go perft", and reads the count of each move, up to the line with their total.
func (p *Player) Divide(turn *Turn, depth int, timeout time.Duration) (branches []Branch, err error) {
	// Whatever follows the last total is out of the way once the engine is ready.
	if err := p.NewGame(); err != nil {
		return nil, err
	}
	commands := fmt.Appendf(appendPosition(nil, turn), "\ngo perft %d\n", depth)
	var refusal error
	err = p.process.request(commands, timeout, func(line []byte) bool {
		if parts := branchLine.FindSubmatch(line); parts != nil {
			leaves, _ := strconv.ParseUint(string(parts[2]), 10, 64) // One that is too big is wrong either way.
			branches = append(branches, Branch{string(parts[1]), leaves})
		} else if word, _ := cutWord(line); string(word) == "bestmove" {
			refusal = errors.New("answered go perft with a search")
		}
		return refusal != nil || totalLine.Match(line)
	})
	if errors.Is(err, ErrStalled) {
		err = fmt.Errorf("%w; go perft must end with a line such as \"Nodes searched: 400\"", err)
	}
	return branches, cmp.Or(err, refusal)
}
