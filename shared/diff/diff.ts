import { Types } from "../api/inheritance.js";
import { importPathsOf } from "../api/languages/index.js";
import { type Definition, type Export, idOf, isPublic, type Located, type Place } from "../api/model.js";
import type { Symbols } from "../api/symbols.js";
import { remember } from "../core/collections.js";
import { countedMembers, type Shape } from "../structure/model.js";
import type { Change } from "./change.js";
import { TypeComparison } from "./comparison.js";
import type { Compared } from "./difference.js";
import { ExportPairs } from "./export-pairs.js";
import { isMatch, Matcher } from "./matching.js";
import { type Match, type OldSymbol, type Sides, type SymbolDiff, unverifiable } from "./model.js";
import { rulesOf } from "./rules/index.js";

export interface ApiDiff {
  symbols: SymbolDiff[];
  /** What is exported now and was not, or is public now and was merely importable. */
  added: Export[];
  /** The old exports for which callers get nothing now, whether or not they were compared. */
  lost: Export[];
  /** Whether there were too many candidates to look for near matches. */
  isSearchSkipped: boolean;
}

function damageOf(shapes: readonly Shape[]): string {
  return shapes.map(({ damage = "" }) => damage).join("");
}

/** A declaration as a version 1 record would hold it. */
function textOf(shape: Shape): Shape {
  return { ...shape, facts: undefined, members: countedMembers(shape).map(textOf) };
}

function formChange(form: string): Change {
  const [kind, subject] = ["modifier-changed", `${form} export`] as const;
  return { kind, subject, detail: { kind, path: [subject] }, isBreaking: true };
}

/** Compares each pair of symbols, with the types behind them. */
class SymbolComparer {
  private readonly comparisons = new Map<Symbols, Map<string, TypeComparison>>();
  private readonly compared: Compared;

  constructor(
    private readonly sides: Sides,
    private readonly symbols: readonly OldSymbol[],
    matches: readonly Match[],
  ) {
    const olds = new Set(symbols.map(idOf));
    const successors = new Map<string, Place>(matches.map(({ old, now }) => [idOf(old), now]));
    const nows = new Set(matches.map(({ now }) => idOf(now)));
    this.compared = {
      isCompared: (old) => olds.has(idOf(old)),
      isSuccessor: (now) => nows.has(idOf(now)),
      successorOf: (old) => successors.get(idOf(old)),
    };
  }

  compare({ old, now, successor, lostPaths = [], lostForm, newName }: Match): SymbolDiff {
    const { after } = this.sides;
    if (damageOf(old.shapes) !== damageOf(now.declarations)) {
      const reason = damageOf(now.declarations) ? after.doubtAbout(now.file) : undefined;
      return { ...unverifiable(old, reason ?? "in the baseline: syntax error"), now: reason ? undefined : now };
    }
    const written = { ...now, family: after.code.familyOf(now.file), shapes: now.declarations };
    const definition = after.definitionAt(now) ?? written;
    const { changes, doubts } = this.changesIn(
      old,
      old.isTextOnly ? { ...written, isTextOnly: true } : definition,
      now,
    );
    if (lostForm) changes.push(formChange(lostForm));
    const [doubt] = [...doubts, ...outsideDoubts(old, definition)];
    if (changes.length + lostPaths.length === 0 && doubt !== undefined) return { ...unverifiable(old, doubt), now };
    const { family } = old;
    const isWhole = successor?.path.length === now.path.length;
    return {
      kind: "found",
      ...{ old, now, changes, shapes: old.isTextOnly ? now.declarations : definition.shapes },
      importPaths: isWhole ? importPathsOf([successor]) : [],
      lostPaths: importPathsOf([{ family, importPaths: [...lostPaths] }]),
      ...(newName !== undefined && { newName }),
    };
  }

  private changesIn(old: OldSymbol, definition: Definition, now: Located): { changes: Change[]; doubts: string[] } {
    const { after } = this.sides;
    const isPassedOn = [old.shapes, definition.shapes].map(([first]) => first?.kind === "reexport");
    // Of a name that comes from outside, all that is known is that it is still there.
    if (isPassedOn[0] !== isPassedOn[1] && !old.entry)
      return { changes: [], doubts: [`it ${isPassedOn[1] ? "is now" : "was"} defined outside the source`] };
    const comparison = this.comparisonFor(old, now.file);
    const sameVersion = (shape: Shape): Shape => (shape.kind === "reexport" ? { ...shape, value: undefined } : shape);
    const read = (symbols: Symbols, each: Definition) =>
      symbols.read({ ...each, shapes: each.shapes.map(each.isTextOnly ? textOf : (shape) => shape).map(sameVersion) });
    const result = comparison.compare(read(old.symbols, old), read(after.symbols, definition));
    if (!old.isTextOnly) return result;
    const types = new Types(after.symbols, old.family);
    const held = new Set(
      after.symbols.at(now)?.shapes.flatMap((shape) => types.lineageOf(shape).members.map(({ name }) => name)),
    );
    return {
      ...result,
      changes: result.changes.filter(({ kind, subject }) => kind !== "member-removed" || !held.has(subject)),
    };
  }

  private comparisonFor({ symbols: before, family }: OldSymbol, file: string): TypeComparison {
    const { project, symbols: after } = this.sides.after;
    const byFamily = remember(this.comparisons, before, () => new Map<string, TypeComparison>());
    return remember(byFamily, family, () => {
      const rules = rulesOf(family, project.registry.forPath(file)?.header.namedArguments ?? false);
      const places = this.symbols.filter((each) => each.family === family);
      return new TypeComparison({ before, after, family }, rules, { ...this.compared, places });
    });
  }
}

/** A name from another package or a submodule may have changed where that has, and a map asks for more than its origin. */
function outsideDoubts(old: OldSymbol, { shapes: [now] }: Definition): string[] {
  // The `value` of a re-export, and of an alias of another package's type, is that package's version.
  if (now?.kind !== "reexport" && !(now?.kind === "type" && now.value !== undefined)) return [];
  const before = old.shapes[0]?.value;
  if (!old.isTextOnly && before !== now.value)
    return [`its source changed from ${before ?? "none"} to ${now.value ?? "none"}: ${now.signature}`];
  return old.entry && now.kind === "reexport" ? [`it is defined outside the source: ${now.signature}`] : [];
}

/** Says what became of each of the old side's `symbols`. It reads the two APIs, and nothing else. */
export function diffApis(sides: Sides, symbols: readonly OldSymbol[]): ApiDiff {
  const pairs = new ExportPairs(sides);
  const matcher = new Matcher(sides, pairs);
  const results = matcher.match(symbols);
  const matches = results.filter(isMatch);
  const comparer = new SymbolComparer(sides, symbols, matches);
  const matched = new Map(matches.map(({ old, successor }) => [successor, pairs.exportsBefore(old)]));
  const found = new Set([...matched].flatMap(([successor, olds]) => (successor ? olds : [])));
  const isAdded = (now: Export): boolean => {
    const olds = [...pairs.predecessorsOf(now), ...(matched.get(now) ?? [])];
    return olds.length === 0 || (isPublic(now) && !olds.some(isPublic));
  };
  return {
    symbols: results.map((each) => (isMatch(each) ? comparer.compare(each) : each)),
    added: pairs.differing.after.filter(isAdded),
    lost: pairs.differing.before.filter((old) => pairs.successorOf(old) === undefined && !found.has(old)),
    isSearchSkipped: matcher.isSearchSkipped,
  };
}
