import { sortedSet } from "../../core/collections.js";
import { lineNumber } from "../../files/fields.js";
import { normalizePath } from "../../files/paths.js";
import type { Change } from "../../structure/compare.js";
import { doubtAbout, type Shape, STAR } from "../../structure/model.js";
import { type Located, Locator } from "../../structure/surface/locate.js";
import { isDeclarationEntry, type MapEntry } from "../map.js";
import type { Comparison } from "./comparison.js";
import type { Survey } from "./survey.js";
import { type Fate, type Past, unverifiable } from "./symbols.js";

/** With no old source, the map's own words are all there is to compare with. They prove only that something is gone. */

function writtenParameters({ params }: MapEntry): string[] {
  const all = typeof params === "string" ? params.replace(/[([{<][^)\]}>]*[)\]}>]/g, "").split(",") : (params ?? []);
  return all.map((each) =>
    typeof each === "object" && each !== null && "name" in each ? String(each.name) : String(each),
  );
}

/** The plain names among an entry's `params`. A pattern, `...` or `etc.` names nothing. */
function parameterNames(entry: MapEntry): string[] {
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
  return lost.map((subject) => ({
    kind: kind === "interface" ? "member-removed" : "parameter-removed",
    subject,
    breaking: true,
  }));
}

function pastOf(entry: MapEntry, file: string): Past {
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

async function fateOf(entry: MapEntry, { project }: Survey, locator: Locator): Promise<Fate> {
  if (!entry.source_file)
    return unverifiable({ name: entry.export_name, entry, file: null }, "the entry cites no file");
  const file = project.tree.find(entry.source_file);
  const old = pastOf(entry, file ?? normalizePath(entry.source_file));
  const now = file === undefined ? undefined : await locator.findEntry(file, entry);
  const doubt = file && doubtAbout(await project.structureOf(file));
  if (now && !now.declarations.some(({ damage }) => damage)) {
    const changes = lostParameters(entry, now);
    return changes.length > 0
      ? { kind: "found", old, now, changes }
      : { ...unverifiable(old, "the map alone cannot show it unchanged"), now };
  }
  if (doubt) return unverifiable(old, doubt);
  if (old.line === null || !isDeclarationEntry(entry))
    return unverifiable(old, "not found, and the entry cites no declaration's line");
  const stars =
    file === undefined ? [] : ((await project.parsed(file))?.exports ?? []).filter(({ name }) => name === STAR);
  const outside = stars.find(({ from = "" }) => project.modulesOf(old.file)?.resolve(old.file, from) === undefined);
  return outside ? unverifiable(old, `it may come from ${outside.from}`) : { kind: "removed", old };
}

export async function compareWithMap(survey: Survey, entries: readonly MapEntry[]): Promise<Comparison> {
  const { tree } = survey.project;
  const locator = new Locator(survey.project);
  const fates = await Promise.all(entries.map((entry) => fateOf(entry, survey, locator)));
  const deleted = fates.flatMap((fate) =>
    fate.kind === "removed" && tree.find(fate.old.file) === undefined ? fate.old.file : [],
  );
  const modified = survey.citedIn(tree, entries).filter((path) => !survey.isTrackedDoc(path));
  return {
    files: { modified, added: [], deleted: sortedSet(deleted), renamed_files: [] },
    fates,
    newExports: [],
    warnings: [],
  };
}
