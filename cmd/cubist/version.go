package main

import "runtime/debug"

// version returns the module version that the go command recorded: a release's
// tag, or a pseudo-version that names the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
