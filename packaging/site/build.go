package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// own is what the site adds to the page, or replaces in it.
//
//go:embed files workers/*.js
var own embed.FS

const (
	webPackage    = "github.com/cubist-engine/cubist/protocol/internal/web"
	engineFile    = "cubist.wasm.gzip"
	serviceWorker = "service-worker.js"
)

// head starts the head of each page. A file server sets no headers, so the policy is here.
const head = `<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; form-action 'none'">
<link rel="manifest" href="manifest.json">`

// site holds each file by its path, with slashes.
type site map[string][]byte

func (s site) size() (total int) {
	for _, content := range s {
		total += len(content)
	}
	return total
}

func build() (site, error) {
	s := site{}
	for _, add := range []func() error{s.addPage, s.addOwnFiles, s.addEngine, s.addIndex} {
		if err := add(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// goCommand runs the go command for WebAssembly, and returns its output.
func goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// addPage adds just those files that cubist serve embeds.
func (s site) addPage() error {
	listing, err := goCommand("list", "-json=Dir,EmbedFiles", webPackage+"/page")
	if err != nil {
		return err
	}
	var web struct {
		Dir        string
		EmbedFiles []string
	}
	if err := json.Unmarshal([]byte(listing), &web); err != nil {
		return err
	}
	for _, name := range web.EmbedFiles {
		if s[name], err = os.ReadFile(filepath.Join(web.Dir, name)); err != nil {
			return err
		}
		if path.Ext(name) == ".html" {
			charset, _, _ := strings.Cut(head, "\n")
			if !bytes.Contains(s[name], []byte(charset)) {
				return fmt.Errorf("%s has no %s, which the site's own tags follow", name, charset)
			}
			s[name] = bytes.Replace(s[name], []byte(charset), []byte(head), 1)
		}
	}
	return nil
}

func (s site) addOwnFiles() error {
	return fs.WalkDir(own, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s[entry.Name()], err = own.ReadFile(file)
		}
		return err
	})
}

// addEngine adds the engine, and the script of the same Go release that runs it.
func (s site) addEngine() error {
	scratch, err := os.MkdirTemp("", "cubist-site")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // the system clears its temporary folder
	file := filepath.Join(scratch, "cubist.wasm")
	if _, err := goCommand("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file, webPackage+"/wasm"); err != nil {
		return err
	}
	wasm, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if wasm, err = addFunction(wasm, kernelPlaceholder, kernel()); err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid.
	_, err = packer.Write(wasm)
	if err := cmp.Or(err, packer.Close()); err != nil {
		return err
	}
	s[engineFile] = packed.Bytes()
	root, err := goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	s["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return err
}

// index is the first line of the service worker, between indexStart and a semicolon.
// A browser updates the site when that file changes.
type index struct {
	Version string   `json:"version"`
	Files   []string `json:"files"`
}

const indexStart = "const site = "

func (s site) addIndex() error {
	names, digest := slices.Sorted(maps.Keys(s)), sha256.New()
	for _, name := range names {
		fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(s[name]))
	}
	line, err := json.Marshal(index{fmt.Sprintf("%.8x", digest.Sum(nil)), slices.DeleteFunc(names, func(name string) bool { return name == serviceWorker })})
	s[serviceWorker] = fmt.Appendf(nil, "%s%s;\n%s", indexStart, line, s[serviceWorker])
	return err
}
