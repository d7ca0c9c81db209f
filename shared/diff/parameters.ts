import type { ApiParameter } from "../api/types.js";
import { splitKey } from "../structure/syntax/phrases.js";
import { type Comparer, compareSlot, difference, type Flow, type Result } from "./difference.js";
import { identityOf } from "./type-identity.js";

/** The keys of a destructuring pattern, each with its default. */
function keysOf(pattern: string): Map<string, string> {
  const written = splitKey(pattern.slice(1, -1), ",").filter(Boolean);
  return new Map(
    written.map((item) => [/^\.\.\.|^[^ ]+/.exec(item)?.[0] ?? item, item.replace(/^\S+(?: : \w+| \w+$)?/, "")]),
  );
}

/** The keys of a destructured parameter are options that callers pass by name. Where it has a type, that says which. */
function compareDestructured(before: ApiParameter, after: ApiParameter): Result[] {
  const [old, now] = [keysOf(before.name), keysOf(after.name)];
  const fact = before.type && after.type && "has-type";
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((key) => {
    if (!now.has(key)) return difference("parameter-removed", key, "destructured", fact);
    if (!old.has(key)) return difference("parameter-added", key, "destructured", fact);
    return old.get(key) === now.get(key) ? [] : difference("parameter-default-changed", key, "destructured", fact);
  });
}

function takesPosition({ kind }: ApiParameter): boolean {
  return kind === "positional" || kind === "positional-only";
}

function isRest({ kind }: ApiParameter): boolean {
  return kind === "rest" || kind === "keyword-rest";
}

/** Pairs by name, then what is left by position: that is a rename. */
function pairUp(before: readonly ApiParameter[], after: readonly ApiParameter[]): Map<ApiParameter, ApiParameter> {
  const pairs = new Map<ApiParameter, ApiParameter>();
  const free = new Set(after);
  const claim = (old: ApiParameter, partner: ApiParameter | undefined): void => {
    if (partner && !pairs.has(old) && free.delete(partner)) pairs.set(old, partner);
  };
  for (const old of before)
    claim(old, old.name === "" ? undefined : after.find((each) => each.name === old.name && free.has(each)));
  for (const [index, old] of before.entries()) {
    const partner = isRest(old) ? after.find(({ kind }) => kind === old.kind) : after[index];
    // Position means nothing for a keyword, so only the same type and default make that a rename.
    const isAlike = old.kind !== "keyword" || (labelOf(old) === labelOf(partner) && old.default === partner?.default);
    if (partner?.kind === old.kind && isAlike) claim(old, partner);
  }
  return pairs;
}

function labelOf(parameter: ApiParameter | undefined): string | undefined {
  return parameter?.type && identityOf(parameter.type, 3);
}

function comparePair(comparer: Comparer, old: ApiParameter, now: ApiParameter, flow: Flow): Result[] {
  const results: Result[] = [];
  const subject = now.name;
  const isByName = old.kind === "keyword" || (comparer.rules.hasNamedArguments && old.kind === "positional");
  if (old.name.startsWith("{") && now.name.startsWith("{")) results.push(...compareDestructured(old, now));
  else if (old.name !== now.name) results.push(difference("parameter-renamed", old.name, isByName && "by-name"));
  results.push(...compareSlot(comparer, [old.type, now.type], { kind: "parameter-type-changed", subject, flow }));
  if (old.default !== now.default || (old.optional !== now.optional && old.kind === now.kind))
    results.push(
      difference(
        "parameter-default-changed",
        subject,
        old.optional && !now.optional && "required",
        !old.optional && now.optional && "omissible",
      ),
    );
  if (old.kind !== now.kind)
    results.push(difference("modifier-changed", subject, "parameter-kind", `from:${old.kind}`, `to:${now.kind}`));
  else if (old.modifiers !== now.modifiers) results.push(difference("modifier-changed", subject, "parameter-mark"));
  return results;
}

/** `flow` is that of the arguments: `in` for the library's function, `out` for a callback. */
export function compareParameters(
  comparer: Comparer,
  before: readonly ApiParameter[],
  after: readonly ApiParameter[],
  flow: Flow,
): Result[] {
  const pairs = pairUp(before, after);
  const kept = new Set(pairs.values());
  const rests = (list: readonly ApiParameter[], role: string) =>
    list.filter(isRest).map(({ kind }) => `${role}:${kind}`);
  const results = before.flatMap((old): Result[] => {
    const now = pairs.get(old);
    if (now) return comparePair(comparer, old, now, flow);
    return [difference("parameter-removed", old.name, `parameter:${old.kind}`, ...rests(after, "takes"))];
  });
  const lastPositional = after.findLastIndex((each) => kept.has(each) && (takesPosition(each) || each.kind === "rest"));
  for (const [index, now] of after.entries()) {
    const facts = [!now.optional && "required", index < lastPositional && "shifts", `parameter:${now.kind}`] as const;
    if (!kept.has(now)) results.push(difference("parameter-added", now.name, ...facts, ...rests(before, "took")));
  }
  const oldOrder = before.flatMap((old) => pairs.get(old) ?? []);
  const displaced = after.filter((each) => kept.has(each)).filter((now, index) => oldOrder[index] !== now);
  if (displaced[0])
    results.push(difference("parameter-reordered", displaced[0].name, displaced.some(takesPosition) && "shifts"));
  return results.map((each) =>
    flow === "out" && "detail" in each && each.detail.path.length === 1
      ? { ...each, facts: [...each.facts, "callback"] }
      : each,
  );
}
