- id: py-broad-except
  title: Catch specific exceptions, never a bare except or Exception
  why: A broad handler hides bugs that it was not written for.
  in: [python]
  says:
    - bare|broad|blanket|generic .. except|exception
    - catch .. specific|narrower
    - except|exception ... too broad
    - narrow .. except|exception
  unless:
    - raise .. generic
  check: {python: Ruff's E722 and BLE001}
  on: 'except( (Base)?Exception( as \w+)?)?:'
  about: broad bare narrow specific catch swallow hide mask everything
  blatant: true
  worth: 1
  example: Please don't use a bare except.

- id: py-mutable-default
  title: Never use a mutable value as a default argument
  why: One default object is shared by every call.
  in: [python]
  says:
    - mutable .. default
    - default ... mutable
  check: {python: Ruff's B006}
  on: 'def .*= ?(\[\]|\{\})'
  about: mutable shared default none
  blatant: true
  worth: 1
  example: Mutable default argument.

- id: py-type-hints
  title: Annotate the parameters and results of every function
  why: The type checker skips what has no annotations.
  in: [python]
  check: {python: mypy's disallow_untyped_defs or Ruff's ANN rules}
  missing:
    - return? type hint|annotation
    - return type
    - typing|typehint|annotations
  says:
    - annotate .. argument|parameter|return|function|signature
    - ^ types $
  on: 'def \w+\([^:]*\):'
  about: type hint annotate annotation untyped mypy pyright int str bool
  worth: 0.9
  example: Could you add type hints?

- id: py-f-strings
  title: Format text with f-strings
  why: They are easier to read than format, % and concatenation.
  in: [python]
  says:
    - USE|SHOULD .. f string
  unless:
    - log|logger|logging|lazy
  check: {python: Ruff's UP031 and UP032}
  on: '["\'']\.format\(|["\''] % '
  about: fstring f format
  worth: 0.8
  example: Use an f-string.

- id: py-lazy-logging
  title: Pass values to the logger as arguments, not in an f-string
  why: An f-string is built even when the message is not logged.
  in: [python]
  says:
    - lazy .. logging|formatting|interpolation
    - AVOID|not|no .. f string .. log|logger|logging
  check: {python: Ruff's G004}
  on: 'log\w*\.\w+\(f["\'']'
  about: lazy %s interpolate argument fstring f
  worth: 0.8
  example: Avoid f-strings in logging calls.

- id: py-pathlib
  title: Handle paths with pathlib
  why: Paths as strings are easy to join and split wrongly.
  in: [python]
  says:
    - USE .. pathlib
  cues: ["use:pathlib", "use:pathlib.Path", "avoid:os.path.join", "avoid:os.path"]
  check: {python: Ruff's PTH rules}
  on: 'os\.path\.'
  about: pathlib
  worth: 0.8
  example: Prefer pathlib.

- id: py-raise-from
  title: Chain exceptions with raise … from
  why: Without it the traceback hides the cause.
  in: [python]
  says:
    - from e|err|exc|ex
    - chain .. exception
    - exception chaining
  check: {python: Ruff's B904}
  on: '^\s*raise \w.*\)$'
  about: chain traceback exc err
  worth: 0.9
  example: Chain the original exception.

- id: py-top-imports
  title: Put imports at the top of the module
  why: Imports inside functions hide dependencies and fail late.
  in: [python]
  says:
    - import ... top
    - AVOID|not|no .. inline|local import
    - import .. module level
  check: {python: Ruff's PLC0415}
  on: '^\s+(import|from \S+ import) '
  about: top inline local move module
  worth: 0.9
  example: Move this import to the top of the file.

- id: py-parametrize
  title: Parametrize tests that differ only in their data
  why: Copied test bodies drift apart and make new cases costly.
  in: [python]
  says:
    - parametrize|parameterize|pytest.mark.parametrize
  unless:
    - query|sql
  worth: 0.8
  example: These could be parametrized.

- id: py-is-none
  title: Compare with None by identity
  why: Equality and truthiness also catch empty values and overloaded operators.
  in: [python]
  says:
    - USE|SHOULD be? is not? none
  check: {python: Ruff's E711}
  worth: 0.8
  example: Use `is None`.

- id: py-no-assert
  title: Validate with exceptions instead of assert
  why: Python drops assertions when it runs with -O.
  in: [python]
  says:
    - raise ... instead|rather of|than .. assert
    - AVOID|not .. assert .. validation|validate|runtime|production
  check: {python: Ruff's S101 outside tests}
  on: '^\s*assert '
  about: ValueError stripped optimized production
  worth: 0.9
  example: Raise a ValueError instead of an assert.

- id: py-modern-typing
  title: Write types with built-in generics and the | operator
  why: The aliases in the typing module are deprecated.
  in: [python]
  says:
    - USE .. builtin|in generic|generics
  cues: ["avoid:Optional", "avoid:List", "avoid:Dict", "avoid:Union", "avoid:typing.List", "avoid:typing.Optional"]
  check: {python: "Ruff's UP006, UP007 and UP045"}
  worth: 0.8
  example: Use `str | None` instead of `Optional[str]`.

- id: py-wildcard-imports
  title: Import names one by one, never with a wildcard
  why: A wildcard hides where a name comes from.
  in: [python, java]
  says:
    - wildcard|star import
  check: {python: Ruff's F403}
  worth: 0.8
  example: No wildcard imports, please.

- id: py-aware-datetimes
  title: Give every datetime a time zone
  why: A naive datetime means a different moment on each machine.
  in: [python]
  says:
    - naive datetime|timestamp
    - timezone|tz|zone aware
  cues: ["avoid:datetime.utcnow"]
  check: {python: Ruff's DTZ rules}
  on: 'datetime\.(utc)?now\(\)'
  about: naive aware tz timezone utc zone
  blatant: true
  worth: 1
  example: This should be timezone-aware.

- id: py-raises-match
  title: Check the message as well as the type of an expected exception
  why: Otherwise the test passes on the wrong failure.
  in: [python]
  says:
    - ADD|USE .. match .. pytest.raises
    - pytest.raises ... match
  check: {python: Ruff's PT011}
  worth: 0.8
  example: Add `match=` to the `pytest.raises`.

- id: py-keyword-only
  title: Make optional parameters keyword-only
  why: Positional options are unreadable and freeze their order.
  in: [python]
  says:
    - keyword|kwarg|kw only
  check: {python: Ruff's FBT rules}
  worth: 0.8
  example: Make this keyword-only.

- id: py-private-names
  title: Start the names of internal helpers with an underscore
  why: Any other name becomes public API.
  in: [python]
  says:
    - be|make it|this|these? private
    - leading underscore
    - prefix .. with an? underscore
  worth: 0.8
  example: Can this be private?

- id: py-log-exception
  title: Log caught exceptions with their traceback
  why: The message alone does not say where it failed.
  in: [python]
  cues: ["use:logger.exception", "use:log.exception", "use:logging.exception", "use:exc_info"]
  check: {python: Ruff's TRY400}
  worth: 0.9
  example: Use `logger.exception`.

- id: py-no-blocking
  title: Keep blocking calls out of async code
  why: One blocking call stalls every task on the event loop.
  in: [python, ts]
  says:
    - block|stall .. event loop
    - sync|synchronous|blocking .. in|inside an|the? async
  check: {python: Ruff's ASYNC rules, ts: the lint rule n/no-sync}
  worth: 1
  example: This blocks the event loop.
