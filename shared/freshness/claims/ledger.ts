import * as z from "zod/mini";
import { DriftkitError, usageError } from "../../core/errors.js";
import { shellWord } from "../../core/quoting.js";
import { fixedPath } from "../../files/confine.js";
import { count, nullableString, strings } from "../../files/fields.js";
import { Store, sortedRecord } from "../../files/store.js";
import { redactArguments, redactProse } from "../environment/secrets.js";
import { CLAIMS_PATH, type ClaimableContents, digestOfAll, UNREADABLE } from "./contents.js";
import { sieveOf } from "./sieve.js";

/** Up to this many files are listed one by one. That takes about the room of a sieve, and also diffs well. */
const LISTED_FILES = 200;
export const LISTED_DIGITS = 12;

const binding = z.object({
  paths: strings,
  digest: z.string(),
  file_count: count,
  /** Only a hint, for naming files that were deleted since. */
  commit: nullableString,
  files: z.optional(z.record(z.string(), z.string())),
  sieve: z.optional(z.string()),
});
export type Binding = z.infer<typeof binding>;

const described = { text: z.string(), recorded_at: z.string() };
const claim = z.union([
  z.object({
    ...described,
    run: z.optional(z.object({ command: strings, exit_status: count, changed_meanwhile: strings })),
    content: binding,
  }),
  z.object({ ...described, expires: z.iso.date() }),
]);
export type Claim = z.infer<typeof claim>;

const schema = z.object({ claims: z.record(z.string(), claim) });

export function ledgerOf(root: string): Store<typeof schema> {
  return new Store(fixedPath(root, CLAIMS_PATH), { version: 1, schema });
}

export function requireClaimId(id: string): void {
  if (/^[^\p{Cc}]{1,200}$/u.test(id) && id !== "__proto__") return;
  throw usageError(`${JSON.stringify(id)} cannot be a claim's id`, "Use a short name, such as tests.");
}

/** Binds to the content that a scope has now. */
export function bind(project: ClaimableContents, paths: readonly string[]): Binding {
  const contents = project.within(paths);
  if (contents.size === 0) {
    const hint = "A claim about no file could never go stale. Check --path, or use --expires.";
    throw new DriftkitError("not-found", `no file is in the scope ${paths.join(", ") || "of the project"}`, hint);
  }
  const unreadable = [...contents].find(([, digest]) => digest === UNREADABLE);
  if (unreadable)
    throw new DriftkitError("unreadable", `${unreadable[0]} cannot be read`, "Give it read permission, or ignore it.");
  const isSmall = contents.size <= LISTED_FILES;
  return {
    paths: [...paths],
    digest: digestOfAll(contents),
    file_count: contents.size,
    commit: isSmall ? null : (project.repository?.commitOf("HEAD") ?? null),
    ...(isSmall
      ? { files: sortedRecord([...contents].map(([path, digest]) => [path, digest.slice(0, LISTED_DIGITS)])) }
      : { sieve: sieveOf(contents) }),
  };
}

export function defaultText(command: readonly string[]): string {
  return `${command.map(shellWord).join(" ")} succeeds`;
}

/** The ledger is committed, and a shell has put each variable's value into the command before we see it. */
export function withoutSecrets(claim: Claim): Claim {
  if (!("content" in claim) || claim.run === undefined) return { ...claim, text: redactProse(claim.text) };
  const command = redactArguments(claim.run.command);
  const text = claim.text === defaultText(claim.run.command) ? defaultText(command) : redactProse(claim.text);
  return { ...claim, text, run: { ...claim.run, command } };
}

export function saveClaim(root: string, id: string, saved: Claim): void {
  ledgerOf(root).update((ledger) => {
    const claims = new Map([...Object.entries(ledger?.claims ?? {}), [id, saved]]);
    return { claims: sortedRecord([...claims].map(([name, each]) => [name, withoutSecrets(each)])) };
  });
}
