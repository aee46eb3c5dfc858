- id: ts-no-any
  title: Give values a real type instead of any
  why: Each any turns off type checking for everything that it touches.
  in: [ts]
  says:
    - AVOID|no|not use|using? of? the? any type|cast|here|please
    - AVOID|no|not use|using? of? any $
    - instead|rather of|than any
    - as any
    - any type .. defeat|bypass|lose|weaken|disable
  cues: ["avoid:any"]
  check: {ts: the lint rule @typescript-eslint/no-explicit-any}
  unless:
    - use any of|other|more
  on: ': any\b|\bas any\b|<any>'
  about: any type unknown cast generic
  blatant: true
  worth: 1
  example: Please avoid `any` here.

- id: ts-non-null
  title: Handle null and undefined instead of asserting them away
  why: A non-null assertion turns a compile error into a crash.
  in: [ts]
  says:
    - non null assertion
    - bang operator
  check: {ts: the lint rule @typescript-eslint/no-non-null-assertion}
  cues: ["avoid:!"]
  on: '[\w)\]]![.;,)\[]'
  about: null undefined assertion assert bang guard unsafe
  blatant: true
  worth: 1
  example: The non-null assertion is unsafe.

- id: ts-no-assertion
  title: Narrow types instead of asserting them with as
  why: An assertion silences the compiler without checking anything.
  in: [ts]
  says:
    - AVOID|unsafe|SURPLUS .. cast|assertion
    - instead|rather of|than .. cast|assertion
    - not cast
  cues: ["avoid:as"]
  check: {ts: the lint rule @typescript-eslint/consistent-type-assertions}
  on: '\bas (unknown as )?[A-Z]'
  about: cast assertion guard narrow satisfies
  worth: 0.9
  example: Avoid the type assertion.

- id: ts-await
  title: Await every promise, or handle its rejection
  why: A floating promise runs out of order and loses its errors.
  in: [ts]
  says:
    - ADD .. await
    - not|never be? awaited
    - SHOULD .. be awaited
    - floating|unhandled|dangling promise
  unless:
    - SURPLUS|REMOVE .. await
    - not need
    - no need
  cues: ["use:await"]
  check: {ts: the lint rule @typescript-eslint/no-floating-promises}
  on: '^\s*[\w.]+\(.*\);?$'
  about: await floating unawaited
  worth: 1
  example: Missing await.

- id: ts-strict-equality
  title: Compare with === and !==
  why: Loose equality converts its operands in surprising ways.
  in: [ts]
  says:
    - strict equality|comparison
    - triple equals
  cues: ["use:===", "use:!=="]
  check: {ts: the lint rule eqeqeq}
  on: ' [!=]= '
  about: strict loose coerce triple
  worth: 0.9
  example: Use strict equality.

- id: ts-nullish
  title: Default with ?? instead of ||
  why: The || operator also replaces 0, false and the empty string.
  in: [ts]
  says:
    - nullish coalescing
  cues: ["use:??"]
  check: {ts: the lint rule @typescript-eslint/prefer-nullish-coalescing}
  worth: 0.9
  example: Nullish coalescing would be safer.

- id: ts-optional-chaining
  title: Use optional chaining for values that may be missing
  why: Chains of && are long and easy to get wrong.
  in: [ts]
  says:
    - USE|ADD .. optional chaining
  cues: ["use:?."]
  check: {ts: the lint rule @typescript-eslint/prefer-optional-chain}
  worth: 0.8
  example: Use optional chaining.

- id: ts-hook-dependencies
  title: List every value that a hook uses among its dependencies
  why: A hook with a missing dependency keeps stale values.
  in: [ts]
  says:
    - dependency|deps array ... missing|incomplete
    - incomplete dependency|deps array
    - ADD|not ... dependency|deps array|list
    - exhaustive deps
  check: {ts: the lint rule react-hooks/exhaustive-deps}
  worth: 1
  example: "`userId` is missing from the dependency array."

- id: ts-type-imports
  title: Import types with import type
  why: A plain import of a type can pull its module into the bundle.
  in: [ts]
  says:
    - import type
    - type only import
  check: {ts: the lint rule @typescript-eslint/consistent-type-imports}
  worth: 0.8
  example: This should be `import type`.

- id: ts-focused-tests
  title: Remove .only from tests before asking for review
  why: One focused test silently turns off the others.
  in: [ts]
  cues: ["avoid:*.only"]
  check: {ts: the lint rule no-focused-tests}
  on: '\b(it|test|describe)\.only\('
  about: only remove leftover
  blatant: true
  worth: 1
  example: Remove `it.only`.

- id: ts-accessible-names
  title: Give every control and image an accessible name
  why: Screen readers cannot announce an element that has none.
  in: [ts]
  says:
    - ADD .. aria label
    - ADD .. alt text|attribute
    - accessible name|label
  check: {ts: eslint-plugin-jsx-a11y}
  worth: 1
  example: The button needs an aria-label.

- id: ts-no-suppression
  title: Fix type errors instead of suppressing them
  why: A suppression also hides every later error on its line.
  in: [ts]
  says:
    - ts - ignore|nocheck
    - ts ignore|nocheck
  check: {ts: the lint rule @typescript-eslint/ban-ts-comment}
  on: '@ts-(ignore|nocheck)'
  about: ignore suppress type error
  blatant: true
  worth: 1
  example: Please don't use `@ts-ignore`.

- id: ts-parallel-awaits
  title: Run independent asynchronous calls together with Promise.all
  why: Awaiting them one by one adds up their delays.
  in: [ts]
  cues: ["use:Promise.all"]
  check: {ts: the lint rule no-await-in-loop}
  worth: 0.9
  example: Use `Promise.all` for these.

- id: ts-named-exports
  title: Export by name instead of by default
  why: A default export can be imported under any name, which defeats searches and renames.
  in: [ts]
  says:
    - USE .. named export
    - AVOID|no|not .. default export
  unless:
    - instead|rather of|than .. named
  check: {ts: the lint rule import/no-default-export}
  missing:
    - named export
  worth: 0.9
  example: We prefer named exports.

- id: ts-list-keys
  title: Give every list element a stable key, never its index
  why: With an index as the key, state sticks to the wrong element when the list changes.
  in: [ts]
  says:
    - index in|for A? react? key
    - index as A? react? key
    - ADD .. key prop
  check: {ts: the lint rules react/jsx-key and react/no-array-index-key}
  on: 'key=\{(i|idx|index)\}'
  about: key index stable id
  blatant: true
  worth: 0.9
  example: Don't use the index as a key.

- id: ts-inline-styles
  title: Style with the project's classes instead of inline styles
  why: Inline styles escape the theme and cannot be overridden.
  in: [ts]
  says:
    - AVOID|no|not .. inline style
    - instead|rather of|than .. inline style
    - inline style .. SHOULD
  check: {ts: the lint rule react/forbid-dom-props}
  on: 'style=\{\{'
  about: inline class css tailwind stylesheet
  worth: 0.9
  example: Avoid inline styles.

- id: ts-design-tokens
  title: Take colours from the theme instead of writing them out
  why: A literal colour ignores dark mode and later changes to the theme.
  in: [code]
  says:
    - hardcoded|hardcode|coded|raw .. color|colour|hex
    - USE .. design|theme|color|colour token|variable
  check: {any: Stylelint's color-no-hex}
  on: '#[0-9a-fA-F]{3,6}\b|rgba?\('
  about: token theme palette variable hardcode dark
  worth: 0.9
  example: Please don't hardcode colors.

- id: ts-effect-cleanup
  title: Clean up the timers and listeners that a component sets up
  why: They otherwise keep running after it is gone.
  in: [ts]
  says:
    - timer|timeout|interval|listener|subscription ... not|never .. cleared|removed|cleaned
    - clear|clean|remove|unsubscribe ... on unmount
  missing:
    - cleanup function
  worth: 0.9
  example: The interval is never cleared.

- id: ts-nested-ternary
  title: Do not nest conditional expressions
  why: Which branch belongs to which test is hard to see.
  in: [ts]
  says:
    - nested ternary
  check: {ts: the lint rule no-nested-ternary}
  worth: 0.8
  example: This nested ternary is hard to read.

- id: ts-needless-effect
  title: Derive values while rendering instead of in an effect
  why: An effect that only sets state renders twice and can show stale values.
  in: [ts]
  says:
    - derive|compute .. during render
  surplus:
    - useEffect|effect
  worth: 0.9
  example: You don't need a useEffect for this.

- id: ts-needless-memo
  title: Memoize only what is costly
  why: Each memo adds dependencies to keep right, for no gain.
  in: [ts]
  surplus:
    - useMemo|useCallback|memoization
  worth: 0.8
  example: No need for useMemo.

- id: ts-test-queries
  title: Find elements in tests by role or label
  why: Selectors and test IDs pass where a user would be stuck.
  in: [ts]
  cues: ["use:*.getByRole"]
  check: {ts: eslint-plugin-testing-library}
  worth: 0.9
  example: Prefer `getByRole`.

- id: ts-real-buttons
  title: Use a button or a link for whatever can be clicked
  why: A click handler on another element is out of reach of the keyboard and screen readers.
  in: [ts]
  says:
    - clickable div|span
  on: '<(div|span|li|img)\b.* onClick'
  about: button keyboard a11y accessibility accessible focus semantic
  check: {ts: the lint rule jsx-a11y/no-static-element-interactions}
  worth: 0.9
  example: Avoid clickable divs.

- id: ts-no-enums
  title: Use unions of literals instead of enums
  why: An enum emits code and does not accept the literals that it stands for.
  in: [ts]
  says:
    - union .. instead|rather|over .. enum
    - AVOID .. enums
  on: '\benum \w'
  about: union literal
  check: {ts: the compiler's erasableSyntaxOnly}
  worth: 0.9
  example: Prefer a union over an enum.
