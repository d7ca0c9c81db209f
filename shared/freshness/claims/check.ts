import * as z from "zod/mini";
import { today } from "../../core/clock.js";
import { once, sortedSet } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import type { Progress } from "../../core/progress.js";
import { strings } from "../../files/fields.js";
import { own } from "../../files/store.js";
import { type ClaimableContents, claimableContents, digestOfAll, scopeOf } from "./contents.js";
import { type Binding, type Claim, LISTED_DIGITS, ledgerOf, withoutSecrets } from "./ledger.js";
import { changedBySieve } from "./sieve.js";

export const claimState = z.object({
  id: z.string(),
  status: z.enum(["fresh", "stale", "expired", "failed"]),
  changed_files: strings,
  /** Present where the list may hold unchanged files, or lack deleted ones. */
  changed_files_approximate: z.optional(z.literal(true)),
  text: z.string(),
});
export type ClaimState = z.infer<typeof claimState>;

export const claimsResult = z.object({ claims: z.array(claimState), ok: z.boolean() });
export type ClaimsResult = z.infer<typeof claimsResult>;

export interface CheckClaimsOptions {
  root?: string;
  /** Default: all. */
  id?: readonly string[];
  progress?: Progress;
}

/** Undefined where the content is what was recorded. */
export function changesSince(
  project: ClaimableContents,
  { paths, digest, files, sieve = "", commit }: Binding,
): { files: string[]; isExact: boolean } | undefined {
  const contents = project.within(paths);
  if (digestOfAll(contents) === digest) return undefined;
  if (files) {
    const all = sortedSet([...Object.keys(files), ...contents.keys()]);
    return {
      files: all.filter((path) => own(files, path) !== contents.get(path)?.slice(0, LISTED_DIGITS)),
      isExact: true,
    };
  }
  const { repository } = project;
  const commits = [commit, "HEAD"].flatMap((each) => (each && repository?.commitOf(each)) || []);
  const former = commits.flatMap((each) => repository?.listCommit(each).map(({ path }) => path.normalize("NFC")) ?? []);
  const changed = changedBySieve(sieve, contents, former.filter(scopeOf(paths)));
  return { ...changed, files: sortedSet(changed.files) };
}

export function stateOf(id: string, claim: Claim, project: () => ClaimableContents): ClaimState {
  const { text } = withoutSecrets(claim);
  if ("expires" in claim) return { id, status: today() > claim.expires ? "expired" : "fresh", changed_files: [], text };
  const changes = changesSince(project(), claim.content);
  const meanwhile = claim.run?.changed_meanwhile ?? [];
  const status = claim.run?.exit_status ? "failed" : changes || meanwhile.length > 0 ? "stale" : "fresh";
  return {
    id,
    status,
    changed_files: changes?.files ?? meanwhile,
    ...(changes?.isExact === false && { changed_files_approximate: true }),
    text,
  };
}

/** Says of each claim whether it still holds. */
export function checkClaims({ root = ".", id: given = [], progress }: CheckClaimsOptions): ClaimsResult {
  const ledger = ledgerOf(root);
  const claims = ledger.read()?.claims;
  const contents = once(() => claimableContents(root, progress));
  const missing = (message: string) =>
    new DriftkitError("not-found", `${ledger.path}: ${message}`, "claim-ledger record and run make claims.");
  if (claims === undefined && given.length === 0) throw missing("no such ledger");
  const states = sortedSet(given.length > 0 ? given : Object.keys(claims ?? {})).map((id) => {
    const claim = own(claims ?? {}, id);
    if (claim === undefined) throw missing(`no claim "${id}"`);
    return stateOf(id, claim, contents);
  });
  return { claims: states, ok: states.every(({ status }) => status === "fresh") };
}
