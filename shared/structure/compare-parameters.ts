import type { Change, CompareRules } from "./compare.js";
import type { Parameter } from "./model.js";

/** The top-level alternatives of a type's key. `List` and `list` accept the same values. */
function alternatives(key: string): string[] {
  return splitKey(
    key.replace(/\b(?:(?:typing|t) \. )?(List|Dict|Set|FrozenSet|Tuple|Type)\b/g, (_, name) => name.toLowerCase()),
    "|",
  );
}

function splitKey(key: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of key) {
    depth += Number("([{".includes(character)) - Number(")]}".includes(character));
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

/** The keys of a destructured parameter are options that callers pass by name. */
function compareDestructured(before: string, after: string): Change[] {
  const optionsOf = (pattern: string) =>
    new Map(
      splitKey(pattern.slice(1, -1), ",")
        .filter(Boolean)
        .map((item) => [/^\.\.\.|^[^ ]+/.exec(item)?.[0] ?? item, item.replace(/^\S+(?: : \w+| \w+$)?/, "")]),
    );
  const [old, now] = [optionsOf(before), optionsOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((subject): Change[] => {
    if (!now.has(subject)) return [{ kind: "parameter-removed", subject, breaking: true }];
    if (!old.has(subject)) return [{ kind: "parameter-added", subject, breaking: false }];
    return old.get(subject) === now.get(subject)
      ? []
      : [{ kind: "parameter-default-changed", subject, breaking: false }];
  });
}

/** Whether every value of the first type is plainly one of the second. No type at all takes anything. */
export function isWidening(from: string, to: string | undefined): boolean {
  if (to === undefined || /^(?:any|unknown|Any|object)$/.test(to)) return true;
  const wider = alternatives(to);
  return to === `${from} ?` || alternatives(from).every((each) => wider.includes(each));
}

function takesPosition({ kind }: Parameter): boolean {
  return kind === "positional" || kind === "positional-only";
}

function isRest({ kind }: Parameter): boolean {
  return kind === "rest" || kind === "keyword-rest";
}

/** Pairs by name, then what is left by position: that is a rename. */
function pairUp(before: readonly Parameter[], after: readonly Parameter[]): Map<Parameter, Parameter> {
  const pairs = new Map<Parameter, Parameter>();
  const free = new Set(after);
  const claim = (old: Parameter, partner: Parameter | undefined): void => {
    if (partner && !pairs.has(old) && free.delete(partner)) pairs.set(old, partner);
  };
  for (const old of before)
    claim(old, old.name === "" ? undefined : after.find((each) => each.name === old.name && free.has(each)));
  for (const [index, old] of before.entries()) {
    const partner = isRest(old) ? after.find(({ kind }) => kind === old.kind) : after[index];
    // Position means nothing for a keyword, so only the same type and default make that a rename.
    const isAlike =
      old.kind !== "keyword" || (old.type?.key === partner?.type?.key && old.default?.key === partner?.default?.key);
    if (partner?.kind === old.kind && isAlike) claim(old, partner);
  }
  return pairs;
}

function comparePair(old: Parameter, now: Parameter, { namedArguments }: CompareRules): Change[] {
  const subject = now.name;
  const changes: Change[] = [];
  const note = (kind: Change["kind"], breaking: boolean, about = subject): void =>
    void changes.push({ kind, subject: about, breaking });
  if (old.name.startsWith("{") && now.name.startsWith("{")) changes.push(...compareDestructured(old.name, now.name));
  else if (old.name !== now.name)
    note("parameter-renamed", old.kind === "keyword" || (namedArguments && old.kind === "positional"), old.name);
  if (old.type?.key !== now.type?.key)
    note("parameter-type-changed", old.type !== undefined && !isWidening(old.type.key, now.type?.key));
  if (old.default?.key !== now.default?.key || (old.optional !== now.optional && old.kind === now.kind)) {
    note("parameter-default-changed", old.optional && !now.optional);
  }
  if (old.kind !== now.kind) note("modifier-changed", now.kind !== "positional" || isRest(old));
  else if (old.modifiers !== now.modifiers) note("modifier-changed", true);
  return changes;
}

export function compareParameters(
  before: readonly Parameter[],
  after: readonly Parameter[],
  rules: CompareRules,
): Change[] {
  const pairs = pairUp(before, after);
  const kept = new Set(pairs.values());
  const changes = before.flatMap((old): Change[] => {
    const now = pairs.get(old);
    return now ? comparePair(old, now, rules) : [{ kind: "parameter-removed", subject: old.name, breaking: true }];
  });
  const lastPositional = after.findLastIndex((each) => kept.has(each) && (takesPosition(each) || each.kind === "rest"));
  for (const [index, now] of after.entries()) {
    if (!kept.has(now))
      changes.push({ kind: "parameter-added", subject: now.name, breaking: !now.optional || index < lastPositional });
  }
  const oldOrder = before.flatMap((old) => pairs.get(old) ?? []);
  const displaced = after.filter((each) => kept.has(each)).filter((now, index) => oldOrder[index] !== now);
  if (displaced[0])
    changes.push({ kind: "parameter-reordered", subject: displaced[0].name, breaking: displaced.some(takesPosition) });
  return changes;
}
