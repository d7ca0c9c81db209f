import type { Lineage } from "../api/inheritance.js";
import { idOf, nameAt, type Place } from "../api/model.js";
import { type ApiShape, TRAITS, type TypeExpression, typeLabel } from "../api/types.js";
import { groupBy } from "../core/collections.js";
import { type Comparer, difference, type Flow, factsOf, inside, type Result, withRole } from "./difference.js";
import { identityOf } from "./type-identity.js";
import { compareArguments, pairTypes } from "./types.js";

const CONSTRUCTOR = /^(?:__init__|constructor|initialize)$/;

function outline({ members, closed }: Lineage, comparer?: Comparer): string {
  return [...members.map(({ name }) => name), ...new Set(closed.map((base) => identityOf(base, 0, comparer)))]
    .sort()
    .join();
}

/** A base that is compared itself is left shut, unless members or bases have come or gone. That keeps a long chain linear. */
function lineages(comparer: Comparer, before: ApiShape, after: ApiShape): [Lineage, Lineage] {
  const old = comparer.before.lineageOf(before, (base) => comparer.compared.isCompared(base));
  const now = comparer.after.lineageOf(after, (base) => comparer.compared.isSuccessor(base));
  if (old.closed.length + now.closed.length === 0 || outline(old, comparer) === outline(now)) return [old, now];
  return [comparer.before.lineageOf(before), comparer.after.lineageOf(after)];
}

/** The bases that callers can tell apart from their members: those of other packages, and classes that they can name. */
function nominalBases(types: Comparer["before"], { ancestors, closed }: Lineage): TypeExpression[] {
  const isNominal = (base: TypeExpression): boolean =>
    types.unalias(base) === undefined &&
    !types
      .symbolOf(base)
      ?.shapes.every(({ traits }) => traits.includes(TRAITS.structural) || traits.includes(TRAITS.embedded));
  return [...closed, ...ancestors.filter((base) => !base.place?.isPrivate && isNominal(base))];
}

function compareBases(comparer: Comparer, old: Lineage, now: Lineage, flow: Flow): Result[] {
  const { pairs, gone, come } = pairTypes(
    comparer,
    nominalBases(comparer.before, old),
    nominalBases(comparer.after, now),
  );
  const isShut = new Set(old.closed);
  const changed = pairs.flatMap(([before, after]) => {
    if (!isShut.has(before)) return [];
    const isNamed = before.kind === "named" && after.kind === "named";
    const { drift, results } = isNamed
      ? compareArguments(comparer, before, after, flow)
      : comparer.types(before, after, flow);
    const own = drift ? [difference("modifier-changed", typeLabel(after), "base", "type", drift, `flow:${flow}`)] : [];
    // A function type has no name to report, and its parameters are the callable's own.
    if (after.kind === "function") return [...own, ...results];
    return [...own, ...inside(results, "modifier-changed", typeLabel(after))];
  });
  const listed = (types: TypeExpression[], how: string): Result[] =>
    types.map((base) =>
      difference("modifier-changed", typeLabel(base), "base", how, `base:${typeLabel(base)}`, `flow:${flow}`),
    );
  return [...changed, ...listed(gone, "removed"), ...listed(come, "added")];
}

/** The first member that no longer stands at its position, where that is not just because one before it went. */
function firstDisplaced(before: ApiShape, after: ApiShape): string | undefined {
  const common = (own: string[] = [], other: string[] = []): string[] => {
    const shared = new Set(other);
    return own.filter((name) => shared.has(name));
  };
  const now = common(after.order, before.order);
  return common(before.order, after.order).find((name, index) => now[index] !== name);
}

/** Whether a member comes from a base that has its own row and is a base on both sides. */
function inheritedFromCompared(comparer: Comparer, old: Lineage, now: Lineage) {
  const present = new Set(now.ancestors.flatMap(({ place }) => (place ? idOf(place) : [])));
  const kept = old.ancestors.flatMap(({ place }) => {
    const successor = place && comparer.compared.successorOf(place);
    return place && successor && present.has(idOf(successor)) ? [{ before: idOf(place), after: idOf(successor) }] : [];
  });
  const ids = { before: new Set(kept.map(({ before }) => before)), after: new Set(kept.map(({ after }) => after)) };
  return (side: "before" | "after", origin: Place | undefined): boolean =>
    origin !== undefined && ids[side].has(idOf(origin));
}

function addition(member: ApiShape, isShifting: boolean, flow: Flow) {
  const needsArguments =
    CONSTRUCTOR.test(member.name) && member.parameters?.some(({ optional, name }) => !optional && name !== "self");
  const facts = [
    member.required && "required",
    isShifting && "shifts",
    needsArguments === true && "needs-arguments",
  ] as const;
  return difference("member-added", member.name, ...facts, `flow:${flow}`, ...factsOf("is", member));
}

/** Compares what two versions of a type hold, with what they inherit. */
export function compareMembers(comparer: Comparer, before: ApiShape, after: ApiShape, flow: Flow): Result[] {
  if (before.members.length + before.bases.length + after.members.length + after.bases.length === 0) return [];
  const [oldLineage, newLineage] = lineages(comparer, before, after);
  const byName = ({ members }: Lineage) => groupBy(members, ({ name }) => name);
  const [old, now] = [byName(oldLineage), byName(newLineage)];
  const hasOwnRow = inheritedFromCompared(comparer, oldLineage, newLineage);
  const via = ({ origin }: ApiShape): string | undefined => origin && nameAt(origin);
  const displaced = firstDisplaced(before, after);
  const lastOld = after.order?.findLastIndex((name) => old.has(name)) ?? -1;
  const shifting = new Set(after.order?.slice(0, Math.max(0, lastOld)));
  const hadPosition = new Set(before.order);
  const isMoved = (name: string): boolean =>
    name === displaced || (hadPosition.size > 0 && shifting.has(name) && !hadPosition.has(name));
  const results: Result[] = [];
  for (const [name, shapes] of old) {
    const partner = now.get(name);
    if (hasOwnRow("before", shapes[0].origin) && (partner === undefined || hasOwnRow("after", partner[0].origin)))
      continue;
    if (partner === undefined) {
      const facts = [
        `flow:${flow}`,
        `name:${name}`,
        newLineage.closed.length > 0 && "open-bases",
        ...factsOf("was", shapes[0]),
      ] as const;
      results.push({ ...difference("member-removed", name, ...facts), via: via(shapes[0]) });
      continue;
    }
    const moved = isMoved(name) ? [difference("member-changed", name, "shifts", ...factsOf("was", shapes[0]))] : [];
    results.push(...moved, ...inside(comparer.shapes(shapes, partner, flow), "member-changed", name, via(partner[0])));
  }
  for (const [name, [member]] of now) {
    if (!old.has(name) && !hasOwnRow("after", member.origin))
      results.push({ ...addition(member, shifting.has(name), flow), via: via(member) });
  }
  const all = [...results, ...compareBases(comparer, oldLineage, newLineage, flow)];
  return withRole(all, /^owner:/, () => [...factsOf("owner", before), ...factsOf("owner-now", after)]);
}
