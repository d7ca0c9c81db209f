/** The codes that a wrong line had where its symbol was recorded. Ignore comments and settings may still hold them. */
export const FORMER_CODES = ["export-removed", "export-renamed", "export-changed"];

/** What such a line is reported as today. */
export const SYMBOL_CODES = ["name-missing", "import-broken", "argument-wrong"];

export function todaysCodes<T>(code: T): (T | string)[] {
  return typeof code === "string" && FORMER_CODES.includes(code) ? SYMBOL_CODES : [code];
}
