version: 2
project_name: cubist

before:
  hooks:
    - packaging/extras.sh

builds:
  - main: ./cmd/cubist
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # The go command stamps the version from the tag, as it does for go install.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: default
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CONTRIBUTING.md
      - docs/*/*.md
      - docs/images/*
      - { src: build/man/*, dst: man, strip_parent: true }
      - { src: build/completions/*, dst: completions, strip_parent: true }
  - id: site
    meta: true
    name_template: "{{ .ProjectName }}_{{ .Version }}_site"
    formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - { src: build/site, dst: . }

nfpms:
  - formats: [deb]
    maintainer: The Cubist developers
    description: |-
      Engine for Cubic Chess, Rubik's Checkers Challenge and chess
      Cubist plays, analyses and referees three games. It speaks UCI and the
      XBoard protocol, and serves a board to a browser.
    license: MIT
    section: games
    suggests: [xboard]
    contents:
      - { src: build/man/*, dst: /usr/share/man/man1/ }
      - { src: build/completions/cubist.bash, dst: /usr/share/bash-completion/completions/cubist }
      - { src: build/completions/cubist.zsh, dst: /usr/share/zsh/vendor-completions/_cubist }
      - { src: build/completions/cubist.fish, dst: /usr/share/fish/vendor_completions.d/cubist.fish }
      - { src: packaging/cubist.eng, dst: /usr/share/games/plugins/xboard/cubist.eng }
      - { src: LICENSE, dst: /usr/share/doc/cubist/copyright }
      - { src: README.md, dst: /usr/share/doc/cubist/README.md }
      - { src: CONTRIBUTING.md, dst: /usr/share/doc/cubist/CONTRIBUTING.md }
      - { src: docs, dst: /usr/share/doc/cubist/docs, type: tree }

checksum:
  name_template: checksums.txt

release:
  draft: true
  github: { owner: cubist-engine, name: cubist }
