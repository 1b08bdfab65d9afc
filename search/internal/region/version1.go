package region

import "github.com/cubist-engine/cubist/search/internal/blockfile"

// formatVersion1 has no rows: a block has, for each placement of the attacker, a truth table for each face.
// A finished proof in it is verified and played by as it is. The slices of an unfinished one are solved again.
var formatVersion1 = func() blockfile.Format {
	older := format
	older.Version = 1
	return older
}()

func (c *slice) version1BlockWords() int { return (c.nodes*len(c.faces)<<c.attackers + 63) / 64 }

// version1BitOf is bitOf. The face without men comes first.
func (c *slice) version1BitOf(block, face, node, men int) int {
	return 64*block*c.version1BlockWords() + (node*len(c.faces)+(face+1)%len(c.faces))<<c.attackers + men
}
