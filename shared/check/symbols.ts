import { groupBy, uniqueBy } from "../core/collections.js";
import { plural, shellWord } from "../core/quoting.js";
import { lineFinder } from "../files/text.js";
import type { Mention } from "../markdown/mentions.js";
import type { Findings } from "../provenance/changes/detect.js";
import { differenceOf } from "../provenance/changes/rows.js";
import type { Fate } from "../provenance/changes/symbols.js";
import type { DocumentIndex, Nameable } from "../provenance/documented.js";
import { decodeOffer, storedRecord } from "../provenance/record/format.js";
import type { Change } from "../structure/compare.js";
import type { Shape } from "../structure/model.js";
import type { Tally } from "./findings.js";
import { type OpenSource, pathInProject } from "./workspace.js";

/** Ties each changed symbol to the lines of prose that it makes wrong. */

export interface Place {
  file: string;
  line: number | null;
}

const SUBJECTS_NAMED = 3;

export function acceptCommand(name: string): string {
  return `driftkit accept ${name.startsWith("-") ? "-- " : ""}${shellWord(name)}`;
}

/** Where only members changed, code that merely uses the type is still right, unless it uses one of those members. */
function linesIn(document: DocumentIndex, symbol: Nameable, changes: readonly Change[]): number[] {
  const own = document.mentionsOf(symbol);
  if (changes.length === 0 || !changes.every(({ kind }) => kind.startsWith("member-")))
    return own.map(({ line }) => line);
  const touched = changes
    .filter(({ kind, breaking }) => kind !== "member-added" || breaking)
    .map(({ subject }) => subject);
  const affectsCreation = touched.some((name) => /^(?:constructor|__init__|init|initialize|new)$|[ (]/.test(name));
  const members = own.length === 0 ? [] : touched.flatMap((name) => document.mentionsOfMember(symbol.name, name));
  const isAboutWhole = ({ place, isCalled, member }: Mention): boolean =>
    member === undefined && (place !== "block" || (affectsCreation && isCalled));
  const kept = [...own.filter(isAboutWhole), ...members];
  return (kept.length > 0 ? kept : own.slice(0, 1)).map(({ line }) => line);
}

/** A skill's map may list what its documents never name. The entry is then the place to look. */
function entryPlace({ map, config }: OpenSource, name: string): Place {
  const { content } = map.input;
  const offset = content.indexOf(JSON.stringify(name), content.indexOf('"entries"'));
  return { file: config.map, line: offset === -1 ? null : lineFinder(content)(offset) };
}

export function placesOf(
  source: OpenSource,
  symbol: Nameable & { line?: number | null },
  changes: readonly Change[] = [],
): Place[] {
  const places = source.documents.flatMap((document) => {
    const cited = symbol.line ? document.citationsOf(symbol.file, { firstLine: symbol.line, line: symbol.line }) : [];
    const lines = [...linesIn(document, symbol, changes), ...cited.map(({ documentLine }) => documentLine)];
    return [...new Set(lines)].map((line) => ({ file: document.input.name, line }));
  });
  return places.length > 0 || source.isOwn ? places : [entryPlace(source, symbol.name)];
}

function label(name: string, [shape]: readonly Shape[]): string {
  return shape?.kind === "function" && !name.endsWith(")") ? `${name}()` : name;
}

function whatChanged(changes: readonly Change[], [shape]: readonly Shape[]): string {
  if (shape?.kind === "function") return "has a new signature";
  if (changes.every(({ kind }) => kind === "value-changed"))
    return shape?.kind === "type" ? "stands for another type" : "has a new value or type";
  const members = groupBy(
    changes.filter(({ kind }) => kind.startsWith("member-")),
    ({ kind }) => kind.slice("member-".length),
  );
  const parts = [...members].map(([verb, group]) =>
    group.length > SUBJECTS_NAMED
      ? `${plural(group.length, "member")} ${verb}`
      : `${group.map(({ subject }) => subject).join(", ")} ${verb}`,
  );
  return parts.length > 0 ? `has changed: ${parts.join("; ")}` : "has a new declaration";
}

function reportFate(source: OpenSource, fate: Fate, tally: Tally): void {
  if (fate.kind === "unverifiable") {
    const { name, file, reason } = fate;
    const [place = { file: source.config.map, line: null }] =
      name === "*"
        ? [{ file: pathInProject(source.config, file ?? ""), line: null }]
        : placesOf(source, { name, file: file ?? "" });
    tally.report("unverifiable", {
      ...place,
      subject: name,
      message: `${name === "*" ? "this file" : name} could not be checked: ${reason}`,
    });
    return;
  }
  const { name, shapes } = fate.old;
  const shown = label(name, shapes);
  const fix = `Update the text, then run: ${acceptCommand(name)}`;
  if (fate.kind !== "found") {
    const message = `${shown} ${fate.kind === "removed" ? "was removed" : "is no longer exported"}`;
    for (const place of placesOf(source, fate.old))
      tally.report("export-removed", { ...place, subject: name, message, before: shapes[0]?.signature ?? null, fix });
  } else if (fate.newName !== undefined || fate.changes.length > 0) {
    const { before, after } = differenceOf(fate);
    const message = `${shown} ${fate.newName === undefined ? whatChanged(fate.changes, shapes) : `was renamed to ${label(fate.newName, shapes)}`}`;
    const details = {
      subject: name,
      message,
      before,
      after,
      fix,
      source: `${pathInProject(source.config, fate.now.file)}:${fate.now.declarations[0].line}`,
    };
    const places = placesOf(source, fate.old, fate.newName === undefined ? fate.changes : []);
    for (const place of places)
      tally.report(fate.newName === undefined ? "export-changed" : "export-renamed", { ...place, ...details });
  }
}

/** A public symbol that a document has begun to name since the last accept. Nothing watches it yet. */
function reportUnrecorded(source: OpenSource, tally: Tally): void {
  const recorded = new Set(source.map.entries.map(({ export_name }) => export_name));
  const offers = Object.entries(storedRecord(source.map)?.public ?? {}).flatMap(([file, names]) =>
    names.map((name) => decodeOffer(file, name)),
  );
  for (const [name, [offer, twin]] of groupBy(offers, (each) => each.name)) {
    if (recorded.has(name) || twin !== undefined || offer.isPassedOn) continue;
    const [place] = placesOf(source, offer);
    const fix = `Check the text, then run: ${acceptCommand(name)}`;
    if (place)
      tally.report("provenance-incomplete", {
        ...place,
        subject: name,
        message: `${name} is named here, but not recorded yet`,
        fix,
      });
  }
}

export function reportSymbols(source: OpenSource, { fates, newExports, report }: Findings, tally: Tally): void {
  const { config, map, documents } = source;
  for (const fate of fates) reportFate(source, fate, tally);
  const unverifiable = fates.filter((fate) => fate.kind === "unverifiable" && fate.entry !== undefined).length;
  tally.count("symbol", map.entries.length - unverifiable);
  tally.unchecked += unverifiable;
  const front = { file: documents[0]?.input.name ?? config.map, line: null };
  for (const { name, definition } of uniqueBy(newExports, (each) => each.name)) {
    const [declaration] = definition.declarations;
    const [place = front] = placesOf({ ...source, isOwn: true }, { name, file: definition.file });
    tally.report("export-new", {
      ...place,
      subject: name,
      message: `${label(name, definition.declarations)} is new`,
      after: declaration.signature,
      fix: `Describe it if it belongs here, then run: ${acceptCommand(name)}`,
      source: `${pathInProject(config, definition.file)}:${declaration.line}`,
    });
  }
  if (source.isOwn) reportUnrecorded(source, tally);
  tally.count("tracked file", map.file_entries.length);
  for (const [list, paths] of Object.entries(report.category_d).filter(([key]) => !key.endsWith("_added"))) {
    for (const path of paths) {
      const fix = `Check what relies on it, then run: ${acceptCommand(path)}`;
      tally.report("file-changed", {
        ...entryPlace(source, path),
        subject: path,
        message: `${path} was ${list.split("_")[1]}`,
        fix,
      });
    }
  }
  tally.notes.push(...report.warnings.map((warning) => `${config.map}: ${warning}`));
}
