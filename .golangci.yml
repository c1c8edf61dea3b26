version: "2"

run:
  build-tags: [browser, tools]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting

  exclusions:
    # Unchecked errors from Close, Flush, Remove and printing.
    presets: [std-error-handling]

  settings:
    misspell:
      locale: UK
      # Comments only: identifiers and strings follow Go, HTTP, CSS and MARC.
      mode: restricted
      ignore-rules: [analyzer, artifact, artifacts, authorization, catalog, center, color, dialog, organizing, tokenizer, unauthorized]

    revive:
      # These ask for a comment on every package and exported name.
      enable-default-rules: true

    # The layers, and what each may import. cmd may import anything, and so may
    # tests and their helper packages (storetest, librarytest).
    depguard:
      rules:
        model:
          list-mode: lax
          files: ["${config-path}/model/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/model
          deny: &ours
            - pkg: github.com/polyshelf/polyshelf
              desc: this layer may import only the layers that .golangci.yml lists for it
        ingest:
          list-mode: lax
          files: ["${config-path}/ingest/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/ingest
            - github.com/polyshelf/polyshelf/model
          deny: *ours
        store:
          list-mode: lax
          files: ["${config-path}/store/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/store
            - github.com/polyshelf/polyshelf/model
            - github.com/polyshelf/polyshelf/migrations
          deny: *ours
        search:
          list-mode: lax
          files: ["${config-path}/search/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/search
            - github.com/polyshelf/polyshelf/model
            - github.com/polyshelf/polyshelf/store
          deny: *ours
        jobs:
          list-mode: lax
          files: ["${config-path}/jobs/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/jobs
            - github.com/polyshelf/polyshelf/model
            - github.com/polyshelf/polyshelf/ingest
            - github.com/polyshelf/polyshelf/store
            - github.com/polyshelf/polyshelf/search
          deny: *ours
        library:
          list-mode: lax
          files: ["${config-path}/library/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/library
            - github.com/polyshelf/polyshelf/model
            - github.com/polyshelf/polyshelf/ingest
            - github.com/polyshelf/polyshelf/store
            - github.com/polyshelf/polyshelf/search
            - github.com/polyshelf/polyshelf/jobs
          deny: *ours
        web:
          list-mode: lax
          files: ["${config-path}/web/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/web
            - github.com/polyshelf/polyshelf/model
            - github.com/polyshelf/polyshelf/static
          deny: *ours
        handlers:
          list-mode: lax
          files: ["${config-path}/handlers/**", "!$test", "!**/*test/*.go"]
          allow:
            - github.com/polyshelf/polyshelf/handlers
            - github.com/polyshelf/polyshelf/model
            - github.com/polyshelf/polyshelf/ingest
            - github.com/polyshelf/polyshelf/store
            - github.com/polyshelf/polyshelf/search
            - github.com/polyshelf/polyshelf/jobs
            - github.com/polyshelf/polyshelf/library
            - github.com/polyshelf/polyshelf/web
            - github.com/polyshelf/polyshelf/static
          deny: *ours
        assets:
          list-mode: lax
          files: ["${config-path}/migrations/**", "${config-path}/static/**", "!$test"]
          deny: *ours

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/polyshelf/polyshelf]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
