- id: add-changelog
  title: Add a changelog entry for every change that users can see
  why: A change with no entry is missing from the release notes.
  says:
    - ADD|update|mention|worth|belong|go .. changelog|changelog.md|changeset
  check: {any: a CI step that fails when the source changes and the changelog does not}
  missing:
    - release note
    - changelog|changelog.md|changeset entry|note|line?
  worth: 1
  example: This needs a changelog entry.

- id: add-tests
  title: Add a test with every new behaviour and every fix
  why: Behaviour that no test exercises can break unnoticed.
  says:
    - have|see a unit|regression? test for|that
    - IS not tested
    - not covered by .. test
    - untested
    - write A? unit|regression|integration? test
    - SHOULD .. cover .. with|by|in A? unit? test
  unless:
    - thanks|thank
    - to test
    - test id|name|helper|file|suite
    - silly|pointless|overkill
    - write .. test as|like|using|with
    - test only
  check: {any: a coverage threshold on changed lines}
  missing:
    - unit|regression|integration|e2e|more? test case|coverage?
  worth: 0.45
  example: Can you add a test for the empty case?

- id: no-generated-edits
  title: Regenerate generated files instead of editing them
  why: The next run of the generator undoes an edit.
  says:
    - not .. edit|modify ... generated
    - generated ... not .. edit|modify
    - SHOULD|forgot .. regenerate
  check: {any: a CI step that runs the generators and fails on a difference}
  worth: 1
  example: Don't edit the generated client by hand.

- id: no-unrelated-changes
  title: Keep unrelated changes out of a pull request
  why: They slow the review and cannot be reverted on their own.
  says:
    - go|belong|move .. in|to|into a separate|different|another pr|pull
    - no need to touch
    - unrelated change|diff|edit|formatting
    - change .. IS unrelated
    - IS unrelated to this|the pr|pull|commit
    - accidental|unintended|unintentional .. change
    - revert .. unrelated
  worth: 0.7
  example: This change seems unrelated.

- id: right-commit
  title: Put each change in the commit that it belongs to
  why: A change in the wrong commit breaks bisecting and review by commit.
  says:
    - meant|supposed .. part of the previous|next|earlier|later commit
    - wrong commit
    - belong|move|go|part .. in|to|into|of .. previous|next|earlier|later|other|first|separate|different|own commit
  worth: 0.7
  example: This belongs in the previous commit.

- id: licence-header
  title: Give every new file the right copyright and licence header
  why: A header that is missing, or copied with another file's author and year, misstates who wrote the file and on what terms.
  says:
    - ADD|update|wrong .. copyright|license|licence|spdx header|notice|year|line
    - copyright|license|licence header|year .. missing|wrong|SHOULD
  on: 'Copyright|SPDX-'
  about: copyright year name author license licence
  blatant: true
  check: {any: "a header check such as addlicense, which catches those that are missing"}
  worth: 0.9
  example: Missing license header.

- id: pin-versions
  title: Pin dependencies and actions to exact versions
  why: A moving version changes the build without a commit.
  says:
    - pin ... version|sha|hash|digest
    - unpinned
  check: {any: a CI step that rejects unpinned versions}
  on: 'uses: \S+@(v\d|main|master)|:latest\b'
  about: pin sha hash digest latest
  worth: 0.9
  example: Pin the action to a commit SHA.

- id: todo-issue
  title: Link every TODO to an issue
  why: A TODO that nothing tracks is never done.
  says:
    - todo ... issue|ticket
    - issue|ticket .. for .. todo
  check: {python: Ruff's TD003, any: a search in CI for TODOs with no link}
  on: 'TODO|FIXME'
  about: issue ticket track link
  worth: 0.8
  example: Please file an issue for this TODO.

- id: update-docs
  title: Update the user documentation with every change to behaviour or options
  why: A feature that the docs leave out is not found.
  says:
    - update A? readme|readme.md|docs
    - update A? documentation $
    - update A? documentation to|for|too|accordingly
    - add|document|mention .. to|in A? readme|readme.md|docs|documentation
    - readme|readme.md|docs .. SHOULD .. updated
  unless:
    - DOC comment|string
  worth: 0.6
  example: Please update the README too.

- id: no-lockfile-churn
  title: Change a lock file only when the dependencies change
  why: Stray updates change the build without review.
  says:
    - revert|unrelated|unintended .. lockfile|lock|yarn.lock|poetry.lock|uv.lock|go.sum
  check: {any: a CI step that fails when the lock file changes and the manifest does not}
  worth: 0.9
  example: Please revert the lockfile.

- id: deprecate-first
  title: Deprecate a public name before removing or changing it
  why: Users otherwise learn of it when their code breaks.
  says:
    - ^ breaking change
    - may|will|would break .. client|caller|user|consumer
    - this|that is|would be? a breaking change
    - break .. backward|backwards compatibility
  missing:
    - deprecation warning|notice|period|cycle
  check: {go: gorelease, python: griffe check, ts: API Extractor}
  worth: 0.8
  example: This needs a deprecation warning.
