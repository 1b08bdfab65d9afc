package screen

import "golang.org/x/sys/windows"

// enableEscapes has a console act on escape sequences, and reports whether it does.
func enableEscapes(fd uintptr) bool {
	var mode uint32
	console := windows.Handle(fd)
	return windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
