- id: c-const
  title: Declare const whatever is not modified
  why: Without const, neither the reader nor the compiler can tell what the code leaves alone.
  in: [c, ts]
  says:
    - be|make|mark|declare|ADD|USE .. const $
    - be|make|mark|declare|ADD|USE .. const here|too|pointer|reference|instead|qualifier|as|for|to|and|since
    - constify
    - const correctness
    - ^ const $
  unless:
    - REMOVE|SURPLUS .. const
    - as const
  cues: ["use:const"]
  check: {c: clang-tidy's readability-non-const-parameter and misc-const-correctness, ts: the lint rule prefer-const}
  worth: 0.9
  example: This pointer can be const.

- id: c-static
  title: Declare static whatever one file alone uses
  why: Other names leak into the linker's namespace.
  in: [c]
  says:
    - be|make|mark|declare|missing it|this? static $
  cues: ["use:static"]
  check: {c: the compiler's -Wmissing-prototypes}
  worth: 0.9
  example: This should be static.

- id: c-size-type
  title: Use size_t for sizes, counts and indexes
  why: Narrower or signed types overflow and compare wrongly.
  in: [c]
  cues: ["use:size_t"]
  check: {c: the compiler's -Wconversion and -Wsign-compare}
  worth: 0.9
  example: Should be `size_t`.

- id: c-macro-parentheses
  title: Put parentheses around a macro's arguments and body
  why: Otherwise the caller's operators bind into the expansion.
  in: [c]
  says:
    - parentheses|parens|parenthesize ... macro
    - macro ... parentheses|parens
  check: {c: clang-tidy's bugprone-macro-parentheses}
  worth: 0.9
  example: The macro argument needs parentheses.

- id: c-include-what-you-use
  title: Include the headers that a file uses
  why: A file that leans on another's includes breaks when those change.
  in: [c]
  says:
    - "# include"
    - missing|add A? include $
    - missing|add A? include|header for
    - ^ include CODE for
  check: {c: include-what-you-use}
  unless:
    - REMOVE|SURPLUS|unused|move|order|sort|why|instead|better
    - not needed|necessary|used
  worth: 0.8
  example: Missing include.

- id: rust-no-unwrap
  title: Return errors instead of calling unwrap
  why: An unwrap turns a recoverable failure into a panic.
  in: [rust]
  says:
    - AVOID|not|no .. unwrap
    - unwrap ... panic
    - instead|rather of|than .. unwrap
  cues: ["avoid:*.unwrap"]
  check: {rust: Clippy's unwrap_used}
  worth: 1
  example: This unwrap can panic.

- id: rust-no-clone
  title: Borrow instead of cloning
  why: A needless clone allocates and copies.
  in: [rust]
  says:
    - AVOID|SURPLUS .. clone
    - clone .. SURPLUS
  cues: ["avoid:*.clone"]
  check: {rust: Clippy's redundant_clone}
  worth: 0.9
  example: Unnecessary clone.

- id: shell-quote
  title: Quote variables in shell scripts
  why: An unquoted value is split at spaces and expanded as a glob.
  in: [shell, config]
  says:
    - quote .. variable|expansion
    - unquoted .. variable|expansion
    - variable .. be quoted
  check: {any: ShellCheck's SC2086}
  worth: 0.9
  example: Quote the variable.
