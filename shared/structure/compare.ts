import { groupBy, sortBy, uniqueBy } from "../core/collections.js";
import { compareParameters, isWidening } from "./compare-parameters.js";
import { countedMembers, isValue, type Shape } from "./model.js";

export const CHANGE_KINDS = [
  "parameter-added",
  "parameter-removed",
  "parameter-renamed",
  "parameter-reordered",
  "parameter-type-changed",
  "parameter-default-changed",
  "return-type-changed",
  "member-added",
  "member-removed",
  "member-changed",
  "value-changed",
  "kind-changed",
  "modifier-changed",
] as const;

export interface Change {
  kind: (typeof CHANGE_KINDS)[number];
  subject: string;
  /** Whether an existing call could fail. */
  breaking: boolean;
}

export interface CompareRules {
  /** Whether a call can name any parameter. */
  namedArguments: boolean;
}

const OVERLOADS_TRIED = 20;

/** Modifiers that no caller notices coming or going. */
const HARMLESS =
  /^(?:inline|override|synchronized|virtual|open|constexpr)$|^(?:@|# ?\[|\[).*(?:deprecat|inline|override|cache|suppress|must_use|doc|wraps|nodiscard)/i;

/** Equal for two declarations exactly when no caller can tell them apart. The declaration's own name is left aside. */
function interfaceKey(shape: Shape): string {
  const { kind, visibility, modifiers, parameters, type, initializer, value, order } = shape;
  return JSON.stringify([
    kind,
    visibility === "protected",
    modifiers,
    parameters?.map((each) => [each.name, each.kind, each.optional, each.type?.key, each.default?.key, each.modifiers]),
    type?.key,
    initializer ?? value,
    [...new Set(countedMembers(shape).map((member) => member.name + interfaceKey(member)))].sort(),
    order,
  ]);
}

function compareModifiers(before: Shape, after: Shape): Change[] {
  const only = (own: string[], other: string[]): string[] => own.filter((each) => !other.includes(each));
  const [gone, come] = [only(before.modifiers, after.modifiers), only(after.modifiers, before.modifiers)];
  const isReordered = gone.length + come.length === 0 && before.modifiers.join() !== after.modifiers.join();
  const differing = isReordered ? after.modifiers : [...gone, ...come];
  if ((before.visibility === "protected") !== (after.visibility === "protected") && differing.length === 0)
    differing.push("protected");
  if (differing.length === 0) return [];
  const isLoosened = (each: string): boolean =>
    each === "?"
      ? come.includes(each)
      : /^(?:protected|readonly|final|sealed|abstract)$/.test(each) && gone.includes(each);
  const subject = (come.length > 0 ? come : differing).map(readable).join(", ");
  return [
    {
      kind: "modifier-changed",
      subject,
      breaking: differing.some((each) => !HARMLESS.test(each) && !isLoosened(each)),
    },
  ];
}

/** A key with the spaces taken out that a person would not write. */
function readable(key: string): string {
  return key.replace(/ (?=[.,([<]|::)|(?<=[.@#]|::) /g, "");
}

function compareTypes(before: Shape, after: Shape): Change[] {
  const [old, now] = [before.type?.key, after.type?.key];
  if (old === now) return [];
  if (after.kind === "function") {
    const breaking = old !== undefined && now !== undefined && !/^(?:void|None)$/.test(old) && !isWidening(now, old);
    return [{ kind: "return-type-changed", subject: "return", breaking }];
  }
  return [{ kind: "value-changed", subject: after.name, breaking: old !== undefined && !isWidening(old, now) }];
}

/** The first member that no longer stands at its position, where that is not just because one before it went. */
function firstDisplaced(before: Shape, after: Shape): string | undefined {
  const common = (own: string[] = [], other: string[] = []): string[] => {
    const shared = new Set(other);
    return own.filter((name) => shared.has(name));
  };
  const now = common(after.order, before.order);
  return common(before.order, after.order).find((name, index) => now[index] !== name);
}

function compareMembers(before: Shape, after: Shape, rules: CompareRules): Change[] {
  const byName = (shape: Shape) => groupBy(countedMembers(shape), ({ name }) => name);
  const [old, now] = [byName(before), byName(after)];
  const displaced = firstDisplaced(before, after);
  const lastOld = after.order?.findLastIndex((name) => old.has(name)) ?? -1;
  const shifting = new Set(after.order?.slice(0, Math.max(0, lastOld)));
  const changes: Change[] = [];
  for (const [subject, shapes] of old) {
    const partner = now.get(subject);
    const inner = partner ? compareSymbols(shapes, partner, rules) : [];
    const breaking = subject === displaced || (shapes[0].kind !== "opaque" && inner.some((change) => change.breaking));
    if (partner === undefined) changes.push({ kind: "member-removed", subject, breaking: true });
    else if (inner.length > 0 || subject === displaced) changes.push({ kind: "member-changed", subject, breaking });
  }
  for (const [subject, shapes] of now) {
    const needsArguments =
      /^(?:__init__|constructor|initialize)$/.test(subject) &&
      shapes[0].parameters?.some(({ optional, name }) => !optional && name !== "self");
    if (!old.has(subject))
      changes.push({
        kind: "member-added",
        subject,
        breaking: Boolean(shapes[0].required || shifting.has(subject) || needsArguments),
      });
  }
  return changes;
}

function compareShapes(before: Shape, after: Shape, rules: CompareRules): Change[] {
  const isSameSort = before.kind === after.kind || (isValue(before) && isValue(after));
  const kind: Change[] =
    before.kind === after.kind
      ? []
      : [{ kind: "kind-changed", subject: after.name, breaking: !isSameSort || after.kind === "constant" }];
  if (!isSameSort) return kind;
  const members = compareMembers(before, after, rules);
  const [old, now] = [before.initializer ?? before.value, after.initializer ?? after.value];
  const types = compareTypes(before, after);
  const isValueChanged = old !== now && members.length + types.length === 0;
  return [
    ...kind,
    ...compareParameters(before.parameters ?? [], after.parameters ?? [], rules),
    ...types,
    ...members,
    ...(isValueChanged
      ? [{ kind: "value-changed", subject: after.name, breaking: Boolean(after.required && !before.required) } as const]
      : []),
    ...compareModifiers(before, after),
  ];
}

/** Overloads and merged declarations that are the same on both sides drop out; the rest are returned, in order. */
export function differingShapes<S extends Shape>(before: readonly S[], after: readonly S[]): [S[], S[]] {
  const keyed = (shapes: readonly S[]) => groupBy(shapes, interfaceKey);
  const [old, now] = [keyed(before), keyed(after)];
  const only = (own: typeof old, other: typeof old): S[] =>
    [...own].flatMap(([key, [shape]]) => (other.has(key) ? [] : shape));
  return [only(old, now), only(now, old)];
}

/** What changed between two versions of a symbol, each given as all its declarations. Private members do not count. */
export function compareSymbols(before: readonly Shape[], after: readonly Shape[], rules: CompareRules): Change[] {
  const [old, now] = differingShapes(before, after);
  const changes: Change[] = [];
  for (const shape of old) {
    // Of several overloads, the one that differs least is this one's successor.
    const candidates = now
      .slice(0, OVERLOADS_TRIED)
      .map((each, index) => ({ index, found: compareShapes(shape, each, rules) }));
    const [best] = sortBy(
      candidates,
      ({ index }) => Number(now[index]?.kind !== shape.kind),
      ({ found }) => found.length,
    );
    if (best) now.splice(best.index, 1);
    changes.push(...(best?.found ?? [{ kind: "member-removed", subject: shape.signature, breaking: true } as const]));
  }
  changes.push(...now.map((shape): Change => ({ kind: "member-added", subject: shape.signature, breaking: false })));
  return uniqueBy(changes, (change) => JSON.stringify(change));
}
