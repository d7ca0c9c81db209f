/**
 * Words that documents set as code for many reasons: keywords, primitive types, and the usual names of options,
 * fields, commands and variables. A symbol with such a name counts as named only where it is called, qualified or imported.
 */
const COMMON_WORDS = new Set(
  `all and any args array async auth await base bigint body bool boolean build bytes cache call callback case catch class
  client close code config const content context count data date debug default delete dev dict done else empty end entry enum
  env error errors event export false field fields file files filter first float fn for format from function get has head header
  headers help host id if import in index info init input install int interface is item items json key keys kind label last length
  let level lint list log main map max message meta method min mode module name never new next no node none not null number object of
  off on once open optional options or output package param params patch path port post private props public put query range
  readonly record request required response result return root run schema self server set size source start state status stop str
  stream strict string success symbol target test text then this time timeout title true try tuple type types undefined union
  unknown update url user util utils value values var version void warn window yes`.split(/\s+/),
);

/** Each run of the characters that a name can have. */
export const WORDS = /[\p{L}\p{N}_$]+/gu;

/** Text with its white space evened out, so that indenting or wrapping it anew is no edit. */
export function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function isCommonWord(word: string): boolean {
  return COMMON_WORDS.has(word);
}

/** A name that no sentence would hold by chance: `camelCase`, `snake_case`, `CAPITALS_TOO` or one with a digit. */
export function isDistinctive(word: string): boolean {
  return /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z]|[a-z]\d|\$/.test(word);
}
