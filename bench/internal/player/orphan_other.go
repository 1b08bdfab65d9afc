//go:build unix && !linux

package player

import "syscall"

// dieWithParent has no means here. If we are killed, the engine sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
