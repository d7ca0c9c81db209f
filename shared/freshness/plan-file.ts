import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { sortedSet } from "../core/collections.js";
import { DriftkitError, usageError } from "../core/errors.js";
import { nullableString } from "../files/fields.js";
import { type Input, readInput, readOptionalInput, requireWritable } from "../files/input.js";
import { withLock } from "../files/lock.js";
import { lineEndOf, plainText, toLf, withLineEnds } from "../files/text.js";
import { validate } from "../files/validate.js";
import { rewrite, writeFiles } from "../files/write.js";
import { type FrontMatter, parseFrontMatter, withField } from "../markdown/front-matter.js";
import { fieldsOf, type PlanFields, planFields, withLists, withoutField, writtenFields } from "./plan-fields.js";
import { underRoot } from "./under-root.js";

export const planFingerprintResult = z.object({ fingerprint: z.string() });
export const planDocument = z.object({ fields: planFields, body: z.string() });
export const planWriteResult = z.object({
  path: z.string(),
  status: z.enum(["created", "updated", "unchanged"]),
  fingerprint: nullableString,
});
export type PlanFingerprintResult = z.output<typeof planFingerprintResult>;
export type Plan = z.output<typeof planDocument>;
export type PlanWriteResult = z.output<typeof planWriteResult>;

export interface PlanFingerprintOptions {
  system?: readonly string[] | undefined;
  slug: string;
}

export interface PlanOptions {
  md: string;
  /** What a relative `md` starts from. */
  root?: string | undefined;
}

/** Tickets are keyed on this, so the rule must never change. */
export function planFingerprint({ system = [], slug }: PlanFingerprintOptions): PlanFingerprintResult {
  if (slug === "") throw usageError("--slug is empty", "Give a few words that name the plan.");
  const [first = "unscoped"] = sortedSet(system.filter((name) => name !== ""));
  return { fingerprint: `fsys:${first}:${slug}`.toLowerCase().replace(/[^a-z0-9:/._-]+/g, "-") };
}

/** A CRLF file reads as its LF form. In an LF file, a CR is part of the text. */
function bodyOf({ input, body }: FrontMatter): string {
  return lineEndOf(input.content) === "\n" ? body : toLf(body);
}

/** Reads a plan's front matter and body. */
export function readPlan({ md, root }: PlanOptions): Plan {
  const matter = parseFrontMatter(readInput(underRoot(root, md)));
  return { fields: fieldsOf(matter), body: bodyOf(matter) };
}

function withBody(matter: FrontMatter, body: string): string {
  const { content } = matter.input;
  if (body === bodyOf(matter)) return content;
  const lineEnd = lineEndOf(content);
  const head = content.slice(0, content.length - matter.body.length);
  return head + (/[\r\n]$/.test(head) ? "" : lineEnd) + (lineEnd === "\n" ? body : withLineEnds(body, lineEnd));
}

function withFields(original: FrontMatter, fields: PlanFields): FrontMatter {
  const current = writtenFields(original);
  if (current.fingerprint && fields.fingerprint !== undefined && fields.fingerprint !== current.fingerprint) {
    const change = `${JSON.stringify(current.fingerprint)} to ${JSON.stringify(fields.fingerprint)}`;
    const hint = "Tickets are keyed on it. Keep the fingerprint, or write another file.";
    throw new DriftkitError("would-overwrite", `${original.input.name}: the fingerprint would change, ${change}`, hint);
  }
  let matter = original;
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined || isDeepStrictEqual(value, current[key])) continue;
    matter = parseFrontMatter({ ...matter.input, content: withField(matter, key, value) });
  }
  const isDropped = (key: string): boolean => key !== "fingerprint" && key in current && fields[key] === undefined;
  return Object.keys(planFields.shape).filter(isDropped).reduce(withoutField, matter);
}

/** Gives the file these fields and this body. Its fingerprint, unknown keys, comments and line ends stay. */
export function writePlan({ md, root, plan }: PlanOptions & { plan: Plan }): PlanWriteResult {
  const path = underRoot(root, requireWritable(md));
  const { fields, body } = validate(planDocument, plan, "the plan");
  return withLock(path, () => {
    const existing = readOptionalInput(path);
    const input: Input = existing?.content.trim() ? existing : { name: path, ...plainText("---\n---\n") };
    const matter = withFields(parseFrontMatter(input), withLists(fields));
    const content = withBody(matter, body);
    const fingerprint = fieldsOf(matter).fingerprint ?? null;
    if (content === existing?.content) return { path: md, status: "unchanged", fingerprint };
    writeFiles([rewrite(path, existing, content)]);
    return { path: md, status: existing ? "updated" : "created", fingerprint };
  });
}
