import type * as z from "zod/mini";
import { isRecord } from "../core/collections.js";
import { DriftkitError, type ErrorCode } from "../core/errors.js";

type Issue = z.core.$ZodIssue;

function keyPath(path: readonly PropertyKey[]): string {
  const text = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return text.replace(/^\./, "") || "the top level";
}

function describeValue(value: unknown): string {
  if (value === undefined) return "nothing";
  if (Array.isArray(value)) return "an array";
  return isRecord(value) ? "an object" : JSON.stringify(value).slice(0, 60);
}

function valueAt(value: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((inner, key) => (typeof inner === "object" && inner ? Reflect.get(inner, key) : undefined), value);
}

/** Within a union, the branch that got furthest is the one that the author meant. */
function deepest(issue: Issue): Issue {
  if (issue.code !== "invalid_union") return issue;
  const inner = issue.errors.flat().find(({ path, code }) => path.length > 0 || code === "unrecognized_keys");
  return inner ? deepest({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

function expectation(issue: Issue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.expected;
    case "invalid_value":
      return issue.values.map((value) => JSON.stringify(value)).join(" or ");
    case "invalid_union":
      return [...new Set(issue.errors.flat().map(expectation))].join(" or ");
    case "too_small":
      return issue.origin === "string" ? "some text" : `at least ${issue.minimum}`;
    case "too_big":
      return `at most ${issue.maximum}`;
    case "invalid_format":
      if (issue.format === "date") return "a date as YYYY-MM-DD";
      if (issue.message !== "Invalid input") return issue.message;
      return issue.format === "regex" ? `text that matches ${issue.pattern}` : `a valid ${issue.format}`;
    default:
      return issue.message;
  }
}

function explain(issue: Issue, value: unknown): string {
  if (issue.code === "unrecognized_keys") return `unknown key ${keyPath([...issue.path, issue.keys[0] ?? ""])}`;
  return `${keyPath(issue.path)}: expected ${expectation(issue)}, found ${describeValue(valueAt(value, issue.path))}`;
}

/** Returns the typed value, or throws an error that names the document and the key's path. */
export function validate<S extends z.ZodMiniType>(
  schema: S,
  value: unknown,
  name: string,
  code: ErrorCode = "invalid-input",
): z.output<S> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [cause = "invalid"] = result.error.issues.slice(0, 1).map((issue) => explain(deepest(issue), value));
  throw new DriftkitError(code, `${name}: ${cause}`, "Mend that value; docs/formats.md describes each input.");
}
