import type { Located } from "../../api/model.js";
import type { TreeApi } from "../../api/tree-api.js";
import { sortedSet } from "../../core/collections.js";
import type { Change } from "../../diff/change.js";
import { type Hearsay, type SymbolDiff, unverifiable } from "../../diff/model.js";
import { lineNumber } from "../../files/fields.js";
import { normalizePath } from "../../files/paths.js";
import { doubtAbout, type Shape } from "../../structure/model.js";
import { whyHidden } from "../../trees/hidden.js";
import { isDeclarationEntry, type MapEntry } from "../map.js";
import type { Comparison } from "./comparison.js";
import type { DetectionScope } from "./scope.js";

/** With no old source, the map's own words are all there is to compare with. They prove only that something is gone. */

function writtenParameters({ params }: Pick<MapEntry, "params">): string[] {
  const all = typeof params === "string" ? params.replace(/[([{<][^)\]}>]*[)\]}>]/g, "").split(",") : (params ?? []);
  return all.map((each) =>
    typeof each === "object" && each !== null && "name" in each ? String(each.name) : String(each),
  );
}

/** The plain names among an entry's `params`. A pattern, `...` or `etc.` names nothing. */
export function parameterNames(entry: Pick<MapEntry, "params">): string[] {
  const heads = writtenParameters(entry).map((written) => written.split(/[:=(]/)[0]?.trim() ?? "");
  return heads.flatMap((head) => /^(?:[\w$<>[\]*& ]*[\s*&]|\.\.\.)?([A-Za-z_$][\w$]*)\??$/.exec(head)?.[1] ?? []);
}

/** `params` may list a function's parameters, a constructor's, the keys of an options object, or a type's fields. */
function lostParameters(entry: MapEntry, { declarations }: Located): Change[] {
  const [{ kind, modifiers, parameters }] = declarations;
  const isOpen =
    parameters?.some(({ name }) => name.startsWith("{") && name.includes("...")) ??
    modifiers.some((each) => /^(?:extends|\(|:|<)/.test(each));
  if (isOpen || !["function", "class", "interface"].includes(kind)) return [];
  const textOf = (shape: Shape): string => [shape.signature, ...shape.members.map(textOf)].join(" ");
  const own = declarations.flatMap(
    (each) =>
      each.parameters?.map(
        ({ name, type }) => `${name} ${name.startsWith("{") || type?.key.startsWith("{") ? type?.key : ""}`,
      ) ?? textOf(each),
  );
  const present = new Set(own.join(" ").match(/[\w$]+/g));
  const isTypeAfterName = (name: string): boolean =>
    declarations.some(({ signature }) => new RegExp(`\\w ${name.replaceAll("$", "\\$")}[,)]`).test(signature));
  const lost = parameterNames(entry).filter((name) => !present.has(name) && !isTypeAfterName(name));
  const gone = kind === "interface" ? "member-removed" : "parameter-removed";
  return lost.map((subject) => ({ kind: gone, subject, detail: { kind: gone, path: [subject] }, isBreaking: true }));
}

function hearsayOf(entry: MapEntry, file: string): Hearsay {
  const signature = `${entry.export_name}(${writtenParameters(entry).join(", ")})`;
  const shape: Shape = {
    name: entry.export_name,
    kind: "function",
    visibility: "public",
    signature,
    modifiers: [],
    members: [],
  };
  return { name: entry.export_name, entry, file, line: lineNumber(entry.source_line), shapes: [shape] };
}

function diffOf(entry: MapEntry, api: TreeApi): SymbolDiff {
  const { project, locator } = api;
  if (!entry.source_file)
    return unverifiable({ name: entry.export_name, entry, file: null }, "the entry cites no file");
  const file = project.tree.find(entry.source_file);
  const old = hearsayOf(entry, file ?? normalizePath(entry.source_file));
  const now = file === undefined ? undefined : locator.findEntry(file, entry);
  const doubt = file === undefined ? whyHidden(project.tree, old.file) : doubtAbout(project.structureOf(file));
  if (now && !now.declarations.some(({ damage }) => damage)) {
    const changes = lostParameters(entry, now);
    return changes.length > 0
      ? { kind: "found", old, now, shapes: now.declarations, changes, importPaths: [], lostPaths: [] }
      : { ...unverifiable(old, "the map alone cannot show it unchanged"), now };
  }
  if (doubt) return unverifiable(old, doubt);
  if (old.line === null || !isDeclarationEntry(entry))
    return unverifiable(old, "not found, and the entry cites no declaration's line");
  const resolver = file === undefined ? undefined : api.code.resolverFor(file);
  const [opening] = resolver?.openings(resolver.modules.moduleOf(old.file)) ?? [];
  return opening ? unverifiable(old, `it may come from ${opening.outside}`) : { kind: "removed", old, lostPaths: [] };
}

export async function compareWithMap(
  api: TreeApi,
  scope: DetectionScope,
  entries: readonly MapEntry[],
): Promise<Comparison> {
  const { tree } = scope.project;
  await api.project.load(scope.citedIn(tree, entries));
  const diffs = entries.map((entry) => diffOf(entry, api));
  const deleted = diffs.flatMap((diff) =>
    diff.kind === "removed" && tree.find(diff.old.file) === undefined ? diff.old.file : [],
  );
  const modified = scope.citedIn(tree, entries).filter((path) => !scope.isTrackedDoc(path));
  return {
    files: { modified, added: [], deleted: sortedSet(deleted), renamed_files: [] },
    symbols: diffs,
    newExports: [],
    warnings: [],
  };
}
