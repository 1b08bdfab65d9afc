package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/cubist-engine/cubist/"
	layers := []string{"engine", "eval", "search", "protocol", "bench", "cmd"}
	layer := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		return slices.Index(layers, top)
	}
	out, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Deps \" \"}}", module+"...").Output()
	if err != nil || len(out) == 0 {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		for _, dependency := range paths[1:] {
			if layer(paths[0]) >= 0 && strings.HasPrefix(dependency, module) && layer(dependency) > layer(paths[0]) {
				t.Errorf("%s depends on %s", paths[0], dependency)
			}
		}
	}
}
