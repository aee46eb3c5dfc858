- id: c-const
  title: Declare const whatever is not modified
  why: Without const, neither the reader nor the compiler can tell what the code leaves alone.
  in: [c, ts]
  says:
    - not|be CODE? const $
    - mark .. const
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
  on: '#\s*define \w+\(|\\$'
  about: parentheses parens parenthesize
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
  on: '\.unwrap\(\)'
  about: unwrap panic expect error propagate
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

- id: c-initialize
  title: Initialise every variable on every path that reads it
  why: Reading memory that was never written is undefined behaviour.
  in: [c]
  says:
    - ^ uninitialized|uninitialised
    - IS|left|remain|read|use|with|from .. uninitialized|uninitialised
    - used|read without|before initialization|initialisation
  check: {c: MemorySanitizer or Valgrind in the tests}
  worth: 0.9
  example: This may be uninitialized.

- id: c-const-reference
  title: Pass and bind objects by const reference instead of copying them
  why: A copy of a string or a container allocates.
  in: [c]
  says:
    - const ref|reference
    - pass|take|passed .. by ref|reference
    - AVOID|SURPLUS A? copy
  cues: ["edit:reference"]
  check: {c: clang-tidy's performance-unnecessary-value-param}
  worth: 0.9
  example: Pass this by reference.

- id: c-named-casts
  title: Use static_cast and its kin instead of C-style casts in C++
  why: A C-style cast silently does whichever conversion compiles.
  in: [c]
  says:
    - c style cast
  cues: ["use:static_cast"]
  check: {c: the compiler's -Wold-style-cast}
  worth: 0.8
  example: Avoid C-style casts.

- id: c-explicit
  title: Mark constructors that take one argument explicit
  why: Otherwise the compiler converts to the type unasked.
  in: [c]
  says:
    - constructor|ctor .. be|marked explicit
  cues: ["use:explicit"]
  check: {c: clang-tidy's google-explicit-constructor}
  worth: 0.8
  example: This constructor should be explicit.

- id: c-override
  title: Mark every overriding method override
  why: Without it, a changed signature silently stops overriding.
  in: [c]
  cues: ["use:override"]
  check: {c: the compiler's -Wsuggest-override}
  worth: 0.8
  example: Missing `override`.

- id: c-brace-initialization
  title: Initialise with braces in C++
  why: Braces refuse a conversion that loses data.
  in: [c]
  says:
    - brace|braced|list|uniform initialization|initialisation|init
  cues: ["edit:brace-initialization"]
  worth: 0.7
  example: Prefer brace initialization.

- id: c-pre-increment
  title: Write ++i instead of i++ where the value is not used
  why: The postfix form copies an iterator for nothing.
  in: [c]
  says:
    - pre|prefix increment
  cues: ["edit:pre-increment"]
  check: {c: Cppcheck's postfixOperator}
  worth: 0.6
  example: Prefer pre-increment.

- id: c-pointer-star
  title: Put the * or & of a declaration on the side that the code around it does
  why: Mixed placement costs a round of review that a formatter would save.
  in: [c]
  says:
    - pointer|asterisk|star alignment|placement
  cues: ["edit:pointer-star"]
  on: '\w[*&] \w'
  about: placement asterisk star
  check: {c: clang-format's PointerAlignment}
  worth: 0.6
  example: The pointer alignment is off.
