- id: go-wrap-errors
  title: Wrap returned errors with context, using %w
  why: A bare or flattened error hides where it came from and breaks errors.Is.
  in: [go]
  says:
    - wrap .. error|err
    - error|err .. SHOULD|not .. wrapped
    - error|err .. always wrapped
    - "%w"
    - ADD .. context to .. error
  unless:
    - SURPLUS .. wrap
    - instead|rather of|than %w
    - "%v .. instead|rather"
    - not use %w
  cues: ["use:%w"]
  check: {go: the wrapcheck and errorlint linters}
  on: 'return (.*, )?err$|Errorf\(.*%[vs].*err\)'
  about: wrap %w Errorf fmt.Errorf annotate context bare chain unwrap
  worth: 1
  example: Please wrap this error so we know which call failed.

- id: go-errors-is
  title: Compare errors with errors.Is and errors.As
  why: Comparing with == or by message misses wrapped errors.
  in: [go]
  cues: ["use:errors.Is", "use:errors.As"]
  check: {go: the errorlint linter}
  on: 'err [!=]= (\w+\.)?(Err|EOF)|err\.Error\(\) ==|Contains\(err\.Error|err\.\('
  about: wrap errors.Is errors.As sentinel compare comparison match string brittle
  blatant: true
  worth: 1
  example: Use `errors.Is` here.

- id: go-pass-context
  title: Pass the caller's context down instead of making a new one
  why: A fresh context drops the caller's deadline and cancellation.
  in: [go]
  says:
    - pass|propagate|thread|plumb|forward|accept|take .. ctx|context
    - USE .. caller|request|parent|incoming|existing ctx|context
  cues: ["avoid:context.Background", "avoid:context.TODO", "use:ctx"]
  unless:
    - t.Context
  check: {go: the contextcheck and noctx linters}
  on: 'context\.(Background|TODO)\(\)'
  about: ctx context caller cancel cancellation deadline pass propagate parent
  blatant: true
  worth: 1
  example: Can we thread the ctx through?

- id: go-error-strings
  title: Start error messages in lower case, with no full stop
  why: Error messages are joined into longer ones.
  in: [go]
  says:
    - error ... not .. capitalized|capitalised|capital
    - error .. SHOULD .. lowercase|lower
    - lowercase .. error
  check: {go: staticcheck's ST1005}
  on: '(errors\.New|Errorf)\("[A-Z][a-z]'
  about: lowercase lower capital capitalize uppercase
  worth: 0.8
  example: Error strings should not be capitalized.

- id: go-table-tests
  title: Write similar test cases as one table-driven test
  why: Copied test bodies drift apart and make new cases costly.
  in: [go]
  says:
    - table driven|test
  worth: 0.8
  example: These could be table-driven.

- id: go-no-panic
  title: Return an error instead of panicking or exiting
  why: A panic takes the decision away from the caller and stops the process.
  in: [go]
  says:
    - not|AVOID .. panic|log.Fatal|log.Fatalf|os.Exit
    - error .. instead|rather .. panic|panicking
  unless:
    - will|would|it|this|that do? not panic
  cues: ["avoid:panic", "avoid:log.Fatal", "avoid:log.Fatalf"]
  check: {go: a forbidigo rule for panic and log.Fatal}
  on: '\bpanic\(|log\.Fatal'
  about: panic fatal return error crash exit
  blatant: true
  worth: 1
  example: Don't panic in library code.

- id: go-unexport
  title: Export only what other packages use
  why: Every exported name is a promise to keep.
  in: [go]
  says:
    - unexport
    - not .. need .. exported
    - need to be exported $
    - not .. be exported
  worth: 0.8
  example: This can be unexported.

- id: go-goroutine-leak
  title: Give every goroutine a way to stop
  why: A goroutine that blocks for ever holds its memory for ever.
  in: [go]
  says:
    - goroutine ... leak
    - leak .. goroutine
  check: {go: goleak in the tests}
  on: '^\s*go \w'
  about: leak stop shutdown wait exit cancel errgroup waitgroup lifetime forever
  worth: 1
  example: This goroutine leaks when the client disconnects.

- id: go-test-helper
  title: Call t.Helper at the start of every test helper
  why: Without it, a failure points at the helper and not at the test.
  in: [go]
  cues: ["use:t.Helper", "use:tb.Helper"]
  check: {go: the thelper linter}
  worth: 0.9
  example: Missing `t.Helper()`.

- id: go-test-cleanup
  title: Set up temporary state in tests with t.TempDir, t.Setenv and t.Cleanup
  why: State that a test sets up by hand outlives it when it fails.
  in: [go]
  cues: ["use:t.TempDir", "use:t.Setenv", "use:t.Cleanup"]
  check: {go: the usetesting linter}
  worth: 0.9
  example: Use `t.TempDir()`.

- id: go-initialisms
  title: Keep initialisms such as ID and URL in one case in names
  why: Mixed forms make a name hard to guess.
  in: [go]
  says:
    - initialism|initialisms
    - acronym .. SHOULD .. uppercase|capitalized|caps
  check: {go: staticcheck's ST1003}
  on: '[a-z](Id|Url|Http|Json|Api)\b'
  about: caps uppercase casing capitalize acronym
  worth: 0.8
  example: Initialisms should be upper case.

- id: go-preallocate
  title: Allocate a slice or map once when its size is known
  why: Growing it step by step copies it again and again.
  in: [go]
  says:
    - preallocate|prealloc|presize
    - pre allocate|size
  check: {go: the prealloc linter}
  on: 'make\(\[\]\S+, 0\)|var \w+ \[\]|= append\('
  about: capacity allocate allocation
  worth: 0.7
  example: Preallocate the slice.

- id: go-defer-unlock
  title: Unlock with defer, right after locking
  why: An early return or a panic otherwise leaves the lock held.
  in: [go]
  says:
    - USE|SHOULD|ADD .. defer .. unlock|mu.Unlock
    - ^ defer the? unlock
  worth: 0.9
  example: Please defer the unlock.

- id: go-checked-assertion
  title: Check type assertions with the two-value form
  why: The one-value form panics on any other type.
  in: [go]
  says:
    - unchecked|unsafe type assertion
    - type assertion ... panic
    - comma ok
  check: {go: the forcetypeassert linter}
  on: ':?= \S+\.\([*\w.]+\)$'
  about: panic unchecked
  worth: 0.9
  example: This type assertion can panic.

- id: go-doc-form
  title: Start a doc comment with the name that it describes
  why: Tools show its first sentence on its own.
  in: [go]
  says:
    - DOC .. start|begin with .. name|CODE
  check: {go: staticcheck's ST1020 to ST1022}
  worth: 0.7
  example: The comment should start with the function name.

- id: go-context-first
  title: Take the context as the first parameter
  why: Every reader and tool expects it there.
  in: [go]
  says:
    - ctx|context|context.Context .. first argument|parameter|param|arg
    - ctx|context|context.Context .. come|go first
  check: {go: revive's context-as-argument}
  worth: 0.8
  example: ctx should be the first argument.

- id: go-log-or-return
  title: Either log an error or return it, not both
  why: Each caller that does both reports it once more.
  in: [go]
  says:
    - not .. log and return
    - log or return
    - logged twice
    - double logging
  worth: 0.9
  example: Don't log and return the error.

- id: go-structured-logs
  title: Log values as structured fields instead of formatting them into the message
  why: Formatted values cannot be searched or grouped.
  in: [code]
  says:
    - USE|SHOULD .. structured log|logging|field
  check: {go: the sloglint linter}
  worth: 0.9
  example: Use structured logging here.
