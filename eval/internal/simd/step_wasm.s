#include "textflag.h"

// func stepVectors(s *Step) int64
TEXT ·stepVectors(SB), NOSPLIT, $0-16
	Get SP
	I64Load s+0(FP)

	// The site's builder replaces these two instructions. The number is "NNUEstep" in ASCII.
	I64Const $0x4e4e554573746570
	I64Xor

	I64Store ret+8(FP)
	RET
