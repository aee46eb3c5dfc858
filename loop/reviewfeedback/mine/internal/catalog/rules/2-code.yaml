- id: check-errors
  title: Handle the failure of every call that can fail
  why: An ignored error lets the program carry on with bad data.
  in: [code]
  says:
    - without|no any|proper? error handling
    - empty catch|except block
    - error|err IS? be? silently? ignored|swallowed|discarded|dropped|unchecked|unhandled
    - not|never .. ignore|swallow|discard .. error|err|exception
    - ^ ignoring|swallowing|unchecked|unhandled .. error|err
    - SHOULD|ADD .. check|handle A? returned? error|err
    - silently? ignore|swallow|discard|drop the|this|any error|err|exception
    - ^ check|handle A? returned? error|err
    - error|err .. not .. checked|handled
    - check .. return value|code
    - return value .. ignored|unchecked
    - return value .. not checked
    - silently ignore|swallow .. error|exception
  check: {go: the errcheck linter, c: the compiler's warn_unused_result attribute, python: Ruff's S110, ts: the lint rule no-empty}
  missing:
    - basic|appropriate? error|err handling|check
  unless:
    - fine|ok|okay|safe to ignore
    - can safely? ignore
    - SHOULD ignore
  on: '^\s*_ = \S+\(|, _ :?= \S+\(|catch\s*(\(.*\))?\s*\{\s*\}'
  about: error err ignore swallow discard drop fail failure handle check log silently
  worth: 0.9
  example: The error is silently ignored.

- id: check-null
  title: Check for a missing value before using it
  why: Dereferencing a null value crashes the program.
  in: [code]
  says:
    - without .. nil|null|none|undefined .. check|guard
    - guard against .. nil|null|none|undefined
    - ADD .. nil|null|none|undefined check|guard
    - check|guard .. for|against nil|null|none|undefined
    - nil|null pointer? dereference
    - panic|crash|throw if|when .. is nil|null|none|undefined
  unless:
    - SURPLUS|REMOVE .. check
    - check .. SURPLUS
  check: {go: the nilness analyzer, ts: the compiler's strictNullChecks, python: mypy's strict optional checking}
  worth: 0.7
  example: This needs a nil check.

- id: release-resources
  title: Release what you open, on every path
  why: A file, connection or buffer that an early return skips is leaked.
  in: [code]
  says:
    - memory|resource|connection|descriptor|handle|fd leak
    - leak .. memory|connection|descriptor|file|handle
    - body|rows|file|connection leaks
    - never|not be? closed|freed
    - ADD|SHOULD .. defer .. close
    - SHOULD .. close A? response? body|file|rows|connection
    - USE .. context manager
    - USE a? with block|statement
  check: {go: the bodyclose and sqlclosecheck linters, python: Ruff's SIM115, c: LeakSanitizer in the tests}
  cues: ["use:*.Close"]
  on: '\.(Do|Get|Post|Query|QueryContext|Open|Create)\(|= open\('
  about: close leak defer
  worth: 0.9
  example: The response body is never closed.

- id: guard-shared-state
  title: Guard state that several threads share
  why: Unsynchronised access corrupts data only now and then, which tests seldom show.
  in: [code]
  says:
    - data race
    - not thread|goroutine|concurrency safe
    - ADD|hold .. mutex
    - without .. holding .. lock|mutex
  check: {go: go test -race, c: ThreadSanitizer in the tests}
  worth: 0.8
  example: There is a data race on the map.

- id: set-timeouts
  title: Give every network call a timeout
  why: A call without one can hang for ever.
  in: [code]
  says:
    - ADD|set|pass A? request|explicit? timeout
    - has|have|with no timeout
    - without a? timeout
    - ^ no timeout
  check: {python: Ruff's S113, go: the noctx linter}
  cues: ["use:timeout", "use:context.WithTimeout", "use:AbortSignal.timeout"]
  on: 'requests\.(get|post|put|delete)\(|http\.(Get|Post|Client\{)|fetch\(|urlopen\('
  about: timeout hang forever deadline
  worth: 0.9
  example: Please set a timeout.

- id: sql-parameters
  title: Pass values to SQL as parameters, never in the query's text
  why: A query built from strings lets its input rewrite it.
  says:
    - sql injection
    - parameterized|parametrized|parameterised query
  check: {go: gosec's G201 and G202, python: Ruff's S608}
  security: true
  on: '(?:SELECT|INSERT|UPDATE|DELETE) .*(%s|%v|\$\{|\{\w+\}|" \+)'
  about: injection placeholder parameter bind escape interpolate
  worth: 1.1
  example: This is open to SQL injection.

- id: no-secrets-in-logs
  title: Keep secrets and personal data out of logs
  why: Logs are read and kept far more widely than what they describe.
  says:
    - not|AVOID .. log .. token|password|secret|credential|pii|sensitive
    - token|password|secret|credential|pii|sensitive ... in|into|to the? logs
  security: true
  worth: 1.1
  example: Never log the access token.

- id: no-secrets-in-source
  title: Keep credentials out of the source
  why: Anyone who can read the repository or its history can use them.
  says:
    - plaintext password|secret ... source|repository|repo|version
    - hardcoded|hardcode|coded|commit .. password|secret|credential
    - hardcoded|hardcode|coded .. api key
  check: {any: a secret scanner such as Gitleaks}
  security: true
  worth: 1.1
  example: Hardcoded API key.

- id: no-sleep-in-tests
  title: Wait for a condition in tests instead of sleeping
  why: A fixed sleep is both slow and flaky.
  in: [code]
  says:
    - sleep|time.Sleep|waitForTimeout|setTimeout ... flaky|flake|flakiness
    - flaky ... sleep|time.Sleep
    - AVOID|no|not .. sleep|time.Sleep .. test
    - poll|wait .. instead|rather of|than sleep
  check: {any: a lint rule that bans sleeping in test files}
  cues: ["avoid:*.Sleep", "avoid:*.sleep", "avoid:*.waitForTimeout"]
  tests: true
  on: '[sS]leep\(|waitForTimeout\('
  about: sleep flaky flake wait poll eventually slow timing race deterministic
  blatant: true
  worth: 1
  example: Sleeping makes this flaky.

- id: use-logger
  title: Write messages through the logger instead of printing
  why: Printed text has no level or context and cannot be turned off.
  in: [code]
  says:
    - print|console.log|console.error|fmt.Println|fmt.Printf .. instead|rather of|than .. logger
    - replace .. print|console.log|console.error|fmt.Println .. logger|logging
    - logger|logging|log .. instead|rather|not .. print|console.log|console.error|fmt.Println|fmt.Printf|println
    - print|console.log|fmt.Println|fmt.Printf ... USE .. logger
  check: {go: the forbidigo linter, ts: the lint rule no-console, python: Ruff's T201}
  cues: ["replace:print", "replace:console.log", "replace:console.error", "replace:fmt.Println", "replace:fmt.Printf"]
  on: '^\s*(print|println!|fmt\.Print\w*|console\.\w+)\('
  about: logger logging slog stdout
  unless:
    - REMOVE|debug|leftover|stray
  worth: 0.9
  example: Use the logger instead of print.

- id: no-debug-output
  title: Remove debugging output before asking for review
  why: It clutters the output and can leak data.
  in: [code]
  says:
    - REMOVE|leftover|stray|left .. debug|debugging print|log|output|statement|code|line
    - debug|debugging .. leftover|left
    - leftover|stray .. debug|print|console.log
    - REMOVE .. print|console.log|debugger|printf
    - print|console.log|debugger|debug .. SHOULD be removed
    - debug console.log|print|printf
  cues: ["avoid:console.log", "avoid:debugger", "avoid:print", "avoid:fmt.Println", "avoid:dbg"]
  check: {go: the forbidigo linter, ts: the lint rule no-console, python: Ruff's T201 and T100}
  on: '^\s*(print\(|fmt\.Print|console\.(log|debug)\(|debugger\b|breakpoint\(|dbg!)'
  about: debug leftover left stray remove drop delete oops accident forgot
  blatant: true
  worth: 0.9
  example: Leftover debug print.

- id: no-commented-code
  title: Delete code instead of commenting it out
  why: It goes stale, and version control already keeps it.
  says:
    - commented out
    - REMOVE .. commented code|line|block
  check: {python: Ruff's ERA001, go: gocritic's commentedOutCode}
  on: '^\s*(//|#)\s*[\w.]+( :?= .+|\(.*\);?)$'
  about: remove delete drop dead leftover uncomment commented
  worth: 0.8
  example: Remove the commented-out block.

- id: no-unused-imports
  title: Remove imports and includes that nothing uses
  why: They suggest dependencies that do not exist.
  in: [code]
  says:
    - unused import|include
    - import|include .. IS unused
    - import|include .. not|never|longer used
    - REMOVE .. unused .. import
    - import of .. not used
    - "REMOVE A? # include"
  cues: ["remove:import"]
  check: {python: Ruff's F401, ts: the compiler's noUnusedLocals, c: include-what-you-use}
  surplus:
    - import|include
  worth: 0.7
  example: Unused import.

- id: no-unused-code
  title: Remove variables, parameters and functions that nothing uses
  why: Dead code has to be read and maintained like the rest.
  in: [code]
  says:
    - IS|to be? unused $
    - ^ CODE IS unused
    - ^ unused variable|parameter|argument|function|field|code|method|constant|prop|CODE
    - ^ unused $
    - IS now|also|still? unused $
    - IS now|also|still? unused after|and|here|in|now|so
    - REMOVE .. unused
    - dead code
    - IS never|not used|called|read $
    - IS never used
    - IS|not .. used|called|referenced anywhere
    - IS currently|actually|completely unused
    - IS not used anymore
    - no longer used
  check: {go: the unused and unparam linters, ts: the lint rule no-unused-vars, python: Ruff's F841 and ARG rules, c: the compiler's -Wunused}
  unless:
    - warning
    - if|when|unless|even ... used|unused
  worth: 0.55
  example: This variable is never used.

- id: name-constants
  title: Give magic numbers and repeated literals a name
  why: A bare value does not say what it means, and its copies drift apart.
  in: [code]
  says:
    - magic number|value|string|constant
    - named constant
    - extract|move|define|make|pull .. into|to|as|this|it a constant
    - constant .. instead|rather .. hardcoded|hardcoding|hard|literal
  check: {go: the mnd and goconst linters, ts: the lint rule no-magic-numbers, python: Ruff's PLR2004, c: clang-tidy's readability-magic-numbers}
  on: '[^\w.]\d\d+\b'
  about: magic hardcode
  worth: 0.7
  example: What is this magic number?

- id: return-early
  title: Return early instead of nesting
  why: Deep nesting hides the main path.
  in: [code]
  says:
    - USE|ADD|SHOULD .. early return
    - ^ early return
    - ^ please|just? return early
    - SHOULD .. return early
    - guard clause
    - reduce|AVOID|less .. nesting
    - REMOVE|SURPLUS .. else
  check: {go: revive's early-return and indent-error-flow, ts: the lint rule no-else-return, python: Ruff's RET505}
  worth: 0.7
  example: Return early to keep this flat.

- id: narrow-scope
  title: Declare variables in the narrowest scope that needs them
  why: A wide scope makes the reader track a value where it does not matter.
  in: [code]
  says:
    - reduce|narrow|limit|smaller|narrower .. scope
    - declare|declaration ... inside|into|within .. loop|block
    - declare|declaration ... closer
  check: {c: Cppcheck's variableScope}
  worth: 0.7
  example: Move the declaration into the loop.

- id: use-braces
  title: Put braces around the body of every if and loop
  why: A line added to a body without braces silently falls outside it.
  in: [c, ts, java]
  says:
    - ADD|USE|put .. braces
  check: {c: clang-tidy's readability-braces-around-statements, ts: the lint rule curly}
  unless:
    - SURPLUS|REMOVE
  cues: ["edit:braces"]
  worth: 0.8
  example: Please add braces.

- id: no-needless-casts
  title: Leave out casts that change nothing
  why: They hide the conversions that matter.
  in: [code]
  check: {go: the unconvert linter, c: clang-tidy's readability-redundant-casting}
  surplus:
    - type|pointer? cast|casting|conversion
  worth: 0.7
  example: This cast is redundant.

- id: no-needless-parentheses
  title: Leave out parentheses that change nothing
  why: They make an expression look harder than it is.
  in: [code]
  check: {any: the formatter}
  surplus:
    - double? parentheses|parens|parenthesis
  cues: ["edit:no-parentheses"]
  worth: 0.5
  example: Redundant parentheses.

- id: no-query-in-loop
  title: Fetch in one batch instead of querying inside a loop
  why: One query for each row gets slower as the data grows.
  in: [code]
  says:
    - n 1 query|problem|issue|pattern
    - query|queries .. in|inside a|the|this loop
  worth: 1
  example: This is an N+1 query.

- id: no-shadowing
  title: Do not shadow names from an outer scope
  why: The reader, and sometimes the code, takes one for the other.
  in: [code]
  says:
    - shadows the|a|an outer|builtin|built|package|imported|existing|CODE
    - variable shadowing
    - AVOID|not shadowing
  check: {go: the shadow analyzer, ts: the lint rule no-shadow, python: Ruff's A rules, c: the compiler's -Wshadow}
  worth: 0.7
  example: This shadows the outer variable.

- id: reuse-helpers
  title: Look for an existing helper before writing one
  why: A second version of a helper misses the fixes that the first one gets.
  in: [code]
  says:
    - already have|is|exists a|an .. helper|utility|util|function
    - helper|utility|util|function .. already exists
    - use|reuse|call A|our existing|shared .. helper|utility|util|function
    - reinvent|reimplement|reimplements
    - duplicates the|an existing
  worth: 0.7
  broad: true
  example: We already have a helper for this.

- id: no-copied-code
  title: Extract a shared helper instead of copying code
  why: A fix reaches one copy and misses the others.
  in: [code]
  says:
    - IS duplicated from|in|across
    - duplicated|duplicate|repeated code|logic
    - code|logic|block .. IS duplicated|repeated
    - code duplication
    - AVOID|reduce .. duplication
    - extract|factor ... shared|common helper|function
  check: {go: the dupl linter, any: a copy detector such as jscpd}
  worth: 0.5
  example: This logic is duplicated in the other handler.

- id: translate-text
  title: Send user-facing text through the translation system
  why: A literal string shows in one language for everyone.
  in: [code]
  says:
    - SHOULD|not .. be? translated|localized|localised|internationalized
    - USE|through|via .. i18n|translation|localization
    - hardcoded|coded ... i18n|translation|localization|english
    - wrap .. in|with t $
  check: {ts: the lint rule i18next/no-literal-string}
  missing:
    - translation|i18n|localization
  unless:
    - translation unit|layer
  on: '>[A-Z][a-z]+[^<>{}]*<|["\''][A-Z][a-z]+[ !.]'
  about: translate translation i18n localize localization locale english
  worth: 1
  example: This label should be translated.

- id: quiet-logs
  title: Log routine events at debug level
  why: Routine messages at higher levels bury the ones that matter.
  in: [code]
  says:
    - SHOULD|USE .. debug level|log
    - SHOULD be debug $
    - log ... too noisy|verbose|spammy
  unless:
    - REMOVE
  worth: 0.8
  example: This should be debug level.

- id: absolute-imports
  title: Import by absolute path instead of by relative path
  why: Relative imports break when a file moves.
  in: [ts, python]
  says:
    - USE .. absolute import
    - AVOID|no .. relative import
    - USE .. path|import alias
  check: {python: Ruff's TID252, ts: the lint rule no-restricted-imports}
  on: 'from ["\'']?\.\.'
  about: relative absolute alias
  worth: 0.8
  example: Please use absolute imports.

- id: no-skipped-tests
  title: Fix or delete a failing test instead of skipping it
  why: A skipped test looks like coverage and checks nothing.
  in: [code]
  says:
    - not|never|AVOID .. skip|disable A? failing? test
  cues: ["avoid:it.skip", "avoid:test.skip", "avoid:describe.skip", "avoid:t.Skip", "avoid:pytest.mark.skip"]
  check: {ts: the lint rule no-disabled-tests}
  on: '\.[sS]kip\(|mark\.skip'
  about: skip disable enable unskip
  worth: 0.9
  example: Please don't skip this test.

- id: no-doubled-lines
  title: Check the diff for lines that a paste or a rebase left in twice
  why: The second copy does nothing, or does the work again.
  says:
    - duplicate|duplicated|repeated line|call|entry|import|include|statement|key
    - line|call|entry .. IS duplicated|repeated
    - ^ duplicate|dup|dupe $
    - already ... line|lines above|below
  worth: 0.5
  example: Duplicate line.

- id: no-stray-semicolons
  title: Leave out semicolons that end nothing
  why: They add empty statements, which some compilers reject.
  in: [code]
  surplus:
    - trailing? semicolon
  on: ';;\s*$'
  about: semicolon
  blatant: true
  check: {c: the compiler's -Wextra-semi, python: Ruff's E703, ts: Prettier}
  worth: 0.5
  example: Extra semicolon.

- id: show-precedence
  title: Put parentheses in expressions that mix operators
  why: Few readers know every precedence, and a wrong guess is a bug.
  in: [code]
  says:
    - ADD .. parentheses|parens
    - operator precedence
  unless:
    - macro|closing|close|SURPLUS
  cues: ["edit:parentheses"]
  check: {c: clang-tidy's readability-math-missing-parentheses, ts: the lint rule no-mixed-operators, python: Ruff's RUF021}
  worth: 0.6
  example: Please add parentheses.

- id: no-dead-stores
  title: Do not assign a value that is overwritten before it is read
  why: It suggests that the value matters, and hides a missing assignment from the compiler.
  in: [code]
  says:
    - IS .. overwritten .. next|below|anyway|later|immediately
    - IS immediately overwritten
  surplus:
    - initialization|initialisation|assignment
  check: {go: the ineffassign linter, c: clang-tidy's deadcode.DeadStores, ts: the lint rule no-useless-assignment}
  worth: 0.6
  example: This is overwritten on the next line.

- id: no-effects-in-assertions
  title: Keep work that the program needs out of assertions
  why: A build without assertions skips it.
  in: [c, python, java]
  says:
    - assert|assertion ... side effect
    - side effect ... assert|assertion
  check: {c: clang-tidy's bugprone-assert-side-effect}
  worth: 1
  example: This assert has side effects.

- id: guard-overflow
  title: Guard arithmetic on sizes and amounts against overflow
  why: A result that wraps around passes the checks after it.
  in: [c, go, rust, java]
  says:
    - integer|int overflow|underflow
    - can|could|may|might overflow|underflow
  check: {c: UndefinedBehaviorSanitizer in the tests, go: gosec's G115}
  worth: 0.8
  example: This multiplication can overflow.

- id: no-restated-defaults
  title: Do not set an option to the value that it has by default
  why: The reader takes it for a deliberate choice, and it stays when the default moves on.
  says:
    - this|that|it IS already? the default $
    - this|that|it IS already? the default value|anyway|already|so|according
    - ^ that|it the default
    - CODE IS the default $
    - already the default
    - the default already|anyway
  worth: 0.6
  example: That is the default anyway.

- id: no-globals
  title: Pass state in instead of keeping it in global variables
  why: Global state ties callers and tests to each other.
  in: [code]
  says:
    - AVOID|no|not|rid .. global|globals $
    - AVOID|no|not|rid .. global variable|state|please
    - package|module level state
    - global mutable|state
  on: '^var \w+ |^\s*global \w'
  about: global
  check: {go: the gochecknoglobals linter, python: Ruff's PLW0603}
  worth: 0.8
  example: Please avoid global state.

- id: use-transactions
  title: Make writes that belong together in one transaction
  why: A failure between them leaves the data half changed.
  in: [go, ts, python, java]
  says:
    - without a transaction
    - SHOULD|wrap|run|do ... in|inside|within a|one single|database|db? transaction
  missing:
    - database|db transaction
  cues: ["use:transaction.atomic"]
  worth: 1
  example: These should run in a single transaction.

- id: no-needless-dependencies
  title: Add a dependency only for what a few lines cannot do
  why: Each one has to be audited, updated and shipped.
  says:
    - need|AVOID|not .. new|another|extra dependency
    - not .. add|pull|bring|introduce in? a dependency
    - ^ another|yet .. dependency
  unless:
    - array|list|hook|useEffect
  worth: 0.7
  example: Do we need another dependency for this?

- id: no-shell-strings
  title: Pass arguments to a program as a list, never through a shell string
  why: A value that reaches a shell can run commands of its own.
  says:
    - shell|command injection
    - interpolated|concatenated|inserted .. into A? shell
  on: 'shell=True|os\.system\(|\bexec(Sync)?\(|"sh", "-c"'
  about: injection escape quote shell untrusted
  check: {go: gosec's G204, python: Ruff's S602 and S605}
  security: true
  worth: 1.1
  example: This allows shell injection.

- id: escape-html
  title: Escape or sanitise every value that goes into HTML
  why: Otherwise whoever controls the value can run scripts in the reader's browser.
  says:
    - xss
    - cross site scripting
  on: 'innerHTML|InnerHTML|v-html|mark_safe|template\.HTML\('
  about: sanitize sanitise escape untrusted unsafe injection
  check: {ts: the lint rule react/no-danger, python: Ruff's S308, go: gosec's G203}
  security: true
  worth: 1.1
  example: This is open to XSS.

- id: validate-input
  title: Validate input where it enters the program
  why: Code further in assumes a shape that nothing has checked.
  in: [code]
  says:
    - SHOULD|ADD .. validate .. input|payload|body|parameter|params
    - ^ validate .. input|payload|body|params
  missing:
    - input|request|schema validation
  worth: 0.6
  example: This lacks input validation.

- id: no-fixed-locations
  title: Take addresses and machine paths from configuration
  why: One that is written into the code works in one environment only.
  says:
    - hardcoded|hardcode|coded .. url|host|hostname|port|endpoint
    - hardcoded|hardcode|coded .. absolute|local path
    - url|host|hostname|port|endpoint .. IS hardcoded
  worth: 0.8
  example: Please don't hardcode the URL.

- id: isolate-tests
  title: Undo every mock and change of shared state when a test ends
  why: What one test leaves behind makes others depend on the order in which they run.
  in: [code]
  says:
    - mock|stub|spy|patch ... not|never be? restored|reset
    - SHOULD .. restore|reset .. mock|stub|spy
    - leak|persist|bleed .. into|for|across|between .. other|following|later? tests
    - test .. order dependent
  worth: 0.9
  example: The mock is never restored.
