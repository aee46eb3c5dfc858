- id: stale-comments
  title: Update comments and docs together with the code that they describe
  why: A comment that no longer holds misleads more than none.
  says:
    - DOC .. IS .. STALE
    - STALE DOC
    - DOC .. IS .. out of date
    - DOC .. no longer
    - DOC .. SHOULD|not .. updated|adjusted
    - update|adjust A? DOC $
    - update|adjust A? DOC above|below|too|accordingly|here|as
    - DOC .. still say|mention|refer
  cues: ["outdated:comment"]
  worth: 0.45
  example: This comment is now out of date.

- id: document-api
  title: Give every new function and type a doc comment
  why: Without one, callers have to read the body.
  in: [code]
  says:
    - exported|public ... ADD .. DOC
    - ^ please? document this|these|the|all new|exported|public? function|method|class|type
  check: {go: revive's exported rule, python: Ruff's D1 rules, ts: the lint rule jsdoc/require-jsdoc}
  missing:
    - docstring|godoc|jsdoc|javadoc|docblock
    - doc comment|string
  cues: ["comment:declaration"]
  worth: 0.6
  example: Please add a docstring.

- id: no-obvious-comments
  title: Leave out comments that repeat the code
  why: They add reading and go stale.
  in: [code]
  says:
    - obvious comment
    - comment .. IS obvious|noise
    - comment .. restate|repeat|narrate
    - comment .. not add
    - SURPLUS comment
    - comment .. IS SURPLUS
  worth: 0.8
  example: This comment just restates the code.

- id: broken-links
  title: Check that every link and file path in comments and docs leads where it should
  why: A broken link strands the reader.
  says:
    - broken|dead|wrong link|url
    - link|url .. IS broken|dead|wrong
    - link .. not work|exist
  check: {any: a link checker such as lychee}
  cues: ["edit:link"]
  worth: 0.7
  example: This link is broken.

- id: final-newline
  title: End every file with a newline
  why: Without one, the next change to the file also touches its last line.
  says:
    - newline|line .. end of .. file
    - newline .. eof
  check: {any: an EditorConfig check of insert_final_newline}
  missing:
    - trailing|final|ending newline
  worth: 0.5
  example: Missing newline at end of file.

- id: trailing-space
  title: Leave no white space at the ends of lines
  why: It shows up as noise in later diffs.
  says:
    - trailing whitespace|space|white
    - whitespace|space in|on .. blank|empty line
    - whitespace|space at .. end of .. line
  cues: ["edit:trailing-space"]
  check: {any: git diff --check}
  worth: 0.5
  example: Trailing whitespace.

- id: indentation
  title: Indent new code as the code around it is indented
  why: Wrong indentation misleads about structure.
  says:
    - indentation|indent|misindented|unindent|dedent
    - tab .. space
    - space .. tab
  cues: ["edit:indentation"]
  check: &formatter {go: gofmt, ts: Prettier, python: ruff format, c: clang-format, rust: rustfmt, any: the formatter}
  unless:
    - reduce|less|save|level|avoid .. indentation
  worth: 0.35
  example: The indentation is off.

- id: spacing
  title: Space keywords, operators and commas as the code around them does
  why: Uneven spacing costs a round of review that a formatter would save.
  says:
    - ADD|SURPLUS|REMOVE|double A? space|whitespace
    - space after|before|around|between
  cues: ["edit:spacing"]
  check: *formatter
  worth: 0.25
  broad: true
  example: Missing space after the comma.

- id: blank-lines
  title: Leave no stray blank lines
  why: They add noise to the diff.
  says:
    - SURPLUS|REMOVE .. blank|empty line
    - double A? blank|empty|new line
    - SURPLUS|REMOVE A? newline
  cues: ["edit:blank-lines", "remove:blank"]
  check: *formatter
  worth: 0.4
  example: Extra blank line.

- id: long-lines
  title: Wrap long lines
  why: They are hard to read and to review side by side.
  says:
    - line .. too long
    - ^ long line
    - wrap|break .. long? line
    - line length
  check: *formatter
  worth: 0.5
  example: This line is too long.

- id: run-formatter
  title: Run the formatter before asking for review
  why: Layout is not worth a reviewer's time.
  says:
    - run .. gofmt|goimports|gofumpt|prettier|black|formatter|rustfmt|fmt
  check: *formatter
  worth: 0.7
  example: Please run gofmt.

- id: sort-imports
  title: Keep imports grouped and sorted
  why: A fixed order avoids duplicates and merge conflicts.
  in: [code]
  says:
    - sort|group|reorder .. import|includes
    - import .. order|sorted|grouped
  check: {go: goimports, python: Ruff's I001, ts: the lint rule import/order}
  worth: 0.7
  example: Sort the imports.

- id: keep-sorted
  title: Keep sorted lists sorted when adding to them
  why: An entry out of order is hard to find and gets added twice.
  says:
    - alphabetical|alphabetically|alphabetize
    - keep .. sorted
  check: {any: keep-sorted markers checked in CI}
  worth: 0.7
  example: Keep this in alphabetical order.

- id: spelling
  title: Check the spelling of comments, docs and names
  why: Typos cost a round of review and defeat searches.
  says:
    - ^ .. typo
    - typo|misspelled|misspelt $
    - IS misspelled|misspelt
    - ^ spelling
    - fix .. typo|spelling
  cues: ["edit:spelling"]
  check: {any: a spell checker such as codespell or typos}
  worth: 0.3
  broad: true
  example: Typo in the second word.

- id: grammar
  title: Read comments and docs through for grammar
  why: A spell checker passes a missing word or a wrong ending, so a reviewer has to catch it.
  cues: ["edit:grammar"]
  check: {any: a grammar checker such as Harper or Vale}
  says:
    - ^ grammar
    - missing .. word|verb|article
    - word|verb|article .. missing
  worth: 0.3
  example: s/a error/an error/

- id: code-in-backticks
  title: Put code, commands and file names in backticks in docs
  why: Otherwise they read as ordinary words.
  says:
    - ADD|USE|in|with .. backticks
    - USE|ADD .. code formatting|font
  unless:
    - REMOVE|SURPLUS
  worth: 0.6
  example: Use backticks around the flag.

- id: sentence-case
  title: Write headings and labels in sentence case
  why: Mixed capitalisation looks careless.
  says:
    - sentence case
  unless:
    - title case .. instead|not|rather
  check: {any: a Vale rule}
  worth: 0.7
  example: We use sentence case for headings.

- id: doubled-word
  title: Check comments and docs for words typed twice
  why: A spell checker passes them, so a reviewer has to point them out.
  says:
    - doubled|duplicate|duplicated|repeated word
  cues: ["edit:doubled-word"]
  check: {go: the dupword linter, any: Vale's Repetition rule}
  worth: 0.5
  example: Repeated word.

- id: names-in-comments
  title: Refer to code in comments and docs by the exact names that it has now
  why: A name that was mistyped, copied or since changed sends the reader looking for something that is not there.
  says:
    - DOC .. not match .. name
    - DOC ... refer|mention|reference .. old|removed|renamed|nonexistent
  cues: ["edit:name-in-prose"]
  worth: 0.45
  example: The comment doesn't match the parameter name.

- id: full-stops
  title: End sentences in comments and docs with a full stop, and fragments without
  why: Uneven punctuation costs a round of review.
  says:
    - ADD|REMOVE|SURPLUS .. full stop
    - ADD A? trailing|final? period|dot $
    - period|dot .. at the? end
    - end with a period|dot
  surplus:
    - trailing|final? period|dot
  cues: ["edit:full-stop"]
  check: {go: the godot linter, python: Ruff's D400}
  worth: 0.4
  example: Missing full stop.

- id: close-brackets
  title: Close every bracket and quotation mark that a comment or document opens
  why: An open one leaves the reader unsure where the aside ends.
  says:
    - unbalanced|unmatched|unclosed paren|parenthesis|parentheses|bracket|brace|quote|backtick
    - ADD A? close|closing|opening paren|parenthesis|bracket|brace|quote|backtick
  cues: ["edit:bracket"]
  worth: 0.4
  example: Missing closing parenthesis.

- id: proper-names
  title: Write the names of products and standards with their official capitals
  why: A name in several forms looks careless and defeats searches.
  says:
    - ^ could|can|please? you|we? capitalize|capitalise
    - SHOULD be capitalized|capitalised
  unless:
    - error|constant|sentence|first
  cues: ["edit:capitals"]
  check: {any: a Vale vocabulary}
  worth: 0.45
  example: The product's name should be capitalized.

- id: comment-the-unobvious
  title: Say in a comment why anything surprising is there
  why: What a reviewer had to ask, every later reader has to work out.
  says:
    - ADD|leave A? short|brief? comment .. explaining? why
    - explain|document .. why .. in a comment
    - explain in a comment
  worth: 0.35
  broad: true
  example: Please add a comment explaining why.

- id: translate-locales
  title: Translate new entries in every locale file instead of copying the English
  why: A copied entry looks translated to every check and shows in English.
  says:
    - remain|still|left .. in english
    - still .. english text|phrase|string
    - untranslated
  check: {any: a CI step that fails when a locale's entry equals the English one}
  worth: 0.9
  example: This entry is still in English.
