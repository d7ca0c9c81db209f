/**
 * How each language marks a declaration as deprecated. Each pattern reads what stands between the declaration before
 * and this one's name, and its group is the advice.
 */
export const DEPRECATION_MARKS: Record<string, RegExp> = {
  // jsdoc.app/tags-deprecated. The comment must be the last thing before the declaration.
  javascript: /(?:\/\*\*|^[ \t]*\*|\/\*\*.*?)[ \t]*@deprecated\b((?:(?!\*\/)[\s\S])*)\*\/(?![\s\S]*(?:;|\/\*\*))/m,
  // go.dev/wiki/Deprecated: a paragraph of the doc comment that starts with this word.
  go: /^[ \t]*\/\/ Deprecated: (.*(?:\n[ \t]*\/\/ .+)*)/m,
  // The Rust Reference, "Diagnostic attributes". Under `cfg_attr` it has a condition.
  rust: /^[ \t]*#\[deprecated\b((?:"(?:\\[\s\S]|[^"\\])*"|[^\]"])*)\]/m,
  // PEP 702, and the packages Deprecated and deprecation, whose decorators have the same name.
  python: /^[ \t]*@(?:\w+\.)*deprecated(?![\w.])((?:\((?:"[^"]*"|'[^']*'|[^"')])*\))?)/m,
};

/** Sphinx's directive, with its version, and then its indented text. */
export const DEPRECATED_DIRECTIVE = /^([ \t]*)\.\. deprecated::[ \t]*\S*(.*(?:\n+\1[ \t]+.+)*)/m;
