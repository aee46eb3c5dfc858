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
  worth: 1
  example: Mutable default argument.

- id: py-type-hints
  title: Annotate the parameters and results of every function
  why: The type checker skips what has no annotations.
  in: [python]
  says:
    - ADD .. type hint|annotation
    - ADD .. return type
    - type hint|annotation .. missing|please
    - ADD .. typing|typehint
  check: {python: mypy's disallow_untyped_defs or Ruff's ANN rules}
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
  worth: 0.8
  example: Prefer pathlib.

- id: py-raise-from
  title: Chain exceptions with raise … from
  why: Without it the traceback hides the cause.
  in: [python]
  says:
    - raise ... from e|err|exc
    - chain .. exception
    - exception chaining
  check: {python: Ruff's B904}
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
