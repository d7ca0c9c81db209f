/** The stable `code` of an error line. Codes are only ever added. */
export type ErrorCode =
  | "usage"
  | "not-found"
  | "unreadable"
  | "empty-input"
  | "input-too-large"
  | "invalid-json"
  | "invalid-yaml"
  | "invalid-input"
  | "wrong-document"
  | "markers-broken"
  | "would-overwrite"
  | "write-failed"
  | "lock-timeout"
  | "corrupt-store"
  | "newer-format"
  | "git-failed"
  | "unknown-revision"
  | "no-baseline"
  | "parser-missing"
  | "internal";

/** A failure that the caller can mend. Any other thrown value is a bug in driftkit. */
export class DriftkitError extends Error {
  override readonly name = "DriftkitError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

export function usageError(message: string, hint = "Run it with --help."): DriftkitError {
  return new DriftkitError("usage", message, hint);
}

/** What `work` gives, or why it failed. A bug is still thrown, and with `code` so is a failure of any other code. */
export function attempt<T>(work: () => T, code?: ErrorCode): { value?: T; reason?: string } {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof DriftkitError && error.code === (code ?? error.code)) return { reason: error.message };
    throw error;
  }
}

/** The `errno` name of a failed system call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function isAbsence(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(systemCode(error) ?? "");
}

/** The cause alone, without Node's `EACCES: ` prefix and `, open '…'` suffix. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z0-9]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

export function cannotRead(path: string, error: unknown): DriftkitError {
  if (error instanceof DriftkitError) return error;
  return isAbsence(error)
    ? new DriftkitError("not-found", `${path}: ${causeOf(error)}`, "Check the path.")
    : new DriftkitError("unreadable", `${path}: ${causeOf(error)}`, "Give a file that you may read.");
}
