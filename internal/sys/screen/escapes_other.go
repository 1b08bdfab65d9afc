//go:build !windows

package screen

func enableEscapes(uintptr) bool { return true }
