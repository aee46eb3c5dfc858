version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, revive, rowserrcheck, sqlclosecheck, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [cancelled] # GitHub's spelling
  exclusions:
    presets: [std-error-handling]
