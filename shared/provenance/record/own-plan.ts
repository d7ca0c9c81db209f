import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { groupBy, isRecord, sortedSet } from "../../core/collections.js";
import { fixedPath } from "../../files/confine.js";
import { shortDigest } from "../../files/hash.js";
import { patchJson } from "../../files/json-patch.js";
import { joinPath } from "../../files/paths.js";
import { own, sortedRecord } from "../../files/store.js";
import type { Text } from "../../files/text.js";
import { type FileWrite, type SeenFile, seenAs } from "../../files/write.js";
import type { Row } from "./accept-plan.js";
import { decodeExports, encodeExports } from "./exports.js";
import { entryKey, RECORD_KEY, type RecordedBaseline } from "./format.js";
import {
  type ExportRows,
  type Head,
  type NamePart,
  OWN_VERSION,
  type OwnRecord,
  type Part,
  partFiles,
  partsFolder,
  type StoredOwnRecord,
} from "./own-format.js";

/** Works out the files of a project's own record, from the record as a map would hold it whole. */

const NAME_LENGTH = 60;
const STAMPS = ["source_commit", "generated_at", "last_update", "update_type", "files_changed", "exports_affected"];

export interface OwnContent {
  /** The map's other keys. */
  raw: Row;
  entries: readonly Row[];
  record: RecordedBaseline;
  /** A citation with no name beside it is known by its line alone, so a cited entry keeps that. */
  isCited: (entry: Row) => boolean;
}

export interface OwnPlan {
  writes: FileWrite[];
  /** To be deleted after the writes. */
  removals: SeenFile[];
}

function without(row: Row, ...keys: string[]): Row {
  return Object.fromEntries(Object.entries(row).filter(([key]) => !keys.includes(key)));
}

/** The digest keeps apart the names that a file system would not: by case, or by a character that it lacks. */
function fileOf(part: Part): string {
  const [shown, key] =
    "name" in part ? [part.name, part.name] : [`type-${part.type.split("#").at(-1)}`, `#${part.type}`];
  return `${shown.replace(/[^\w-]/g, "_").slice(0, NAME_LENGTH)}.${shortDigest(key).slice(0, 8)}.json`;
}

function exportsByName(record: RecordedBaseline): Map<string, ExportRows> {
  const groups = groupBy(
    decodeExports(record, () => ""),
    ({ name }) => name,
  );
  const filled = (rows: ExportRows): ExportRows =>
    Object.fromEntries(Object.entries(rows).filter(([, table]) => Object.keys(table ?? {}).length > 0));
  return new Map([...groups].map(([name, exports]) => [name, filled(encodeExports(exports))]));
}

/** An old state of a type that no other symbol contests is the shared one, so that holding a symbol back rewrites nothing. */
function sharedTypes({ types = {}, symbols }: RecordedBaseline): Map<string, unknown> {
  const held = Object.values(symbols).flatMap((each) =>
    isRecord(each) && isRecord(each.types) ? Object.entries(each.types) : [],
  );
  return new Map([...held, ...Object.entries(types)]);
}

/** A sketch only tells a rename, and is renewed with the declaration: an edit to a body rewrites nothing. */
function storedSymbol(symbol: Row, types: ReadonlyMap<string, unknown>, old: Row | undefined): Row {
  const held = Object.entries(isRecord(symbol.types) ? symbol.types : {}).filter(
    ([id, type]) => !isDeepStrictEqual(type, types.get(id)),
  );
  const next = { ...without(symbol, "line", "types"), ...(held.length > 0 && { types: sortedRecord(held) }) };
  return old && isDeepStrictEqual(without(old, "sketch"), without(next, "sketch")) ? old : next;
}

function nameParts(
  { entries, record, isCited }: OwnContent,
  types: ReadonlyMap<string, unknown>,
  stored: ReadonlyMap<string, NamePart>,
) {
  const exports = exportsByName(record);
  const byName = groupBy(entries, (entry) => String(entry.export_name));
  const partOf = (name: string): NamePart => {
    const rows = byName.get(name) ?? [];
    const symbols = rows.flatMap(({ source_file }): [string, Row][] => {
      const key = entryKey({ export_name: name, source_file: String(source_file ?? "") });
      const symbol = own(record.symbols, key);
      return isRecord(symbol) ? [[key, storedSymbol(symbol, types, stored.get(name)?.symbols[key])]] : [];
    });
    return {
      name,
      exports: exports.get(name) ?? {},
      entries: rows.map((entry) => without(entry, ...(isCited(entry) ? [] : ["source_line"]))),
      symbols: sortedRecord(symbols),
    };
  };
  return { partOf, exports, recorded: new Set(byName.keys()) };
}

function settle(content: OwnContent, before: OwnRecord | undefined, renewed: ReadonlySet<string>): OwnRecord {
  const { include, exclude, entry_points, watched } = content.record;
  const stored = new Map(before?.parts.flatMap((each) => ("name" in each ? [[each.name, each] as const] : [])));
  const types = sharedTypes(content.record);
  const { partOf, exports, recorded } = nameParts(content, types, stored);
  const head: Head = before?.head ?? {
    ...{ include, exclude, entry_points, watched },
    exports: sortedRecord([...exports].filter(([name]) => !recorded.has(name))),
  };
  const names = sortedSet([...recorded, ...stored.keys(), ...renewed])
    .map((name) => (renewed.has(name) ? undefined : stored.get(name)) ?? partOf(name))
    .filter((part) => part.entries.length > 0 || !isDeepStrictEqual(part.exports, own(head.exports, part.name) ?? {}));
  // A part that was left as it is may lead to a type under the place that this had then.
  const isBehind = names.some(({ name, symbols }) => !isDeepStrictEqual(symbols, partOf(name).symbols));
  const kept = before?.parts.filter((each) => isBehind && "type" in each && !types.has(each.type)) ?? [];
  return { head, parts: [...names, ...kept, ...[...types].map(([type, definition]) => ({ type, definition }))] };
}

function format(value: object, depth: number): string {
  return patchJson("{}\n", {}, value, { isFlat: (path) => path.length > depth });
}

/** `map` is a path in the project, and `text` what was read there. Of a record that is there, only the `renewed` names and the types are rewritten. */
export function planOwnRecord(
  { root, map, text }: { root: string; map: string; text?: Text },
  content: OwnContent,
  before?: StoredOwnRecord,
  renewed: ReadonlySet<string> = new Set(),
): OwnPlan {
  const { head, parts } = settle(content, before?.parse(), renewed);
  const pathOf = (file: string): string => fixedPath(root, joinPath(partsFolder(map), file));
  const inputs = new Map(before?.inputs().map((input) => [basename(input.name), input]));
  // Parts without a map are what a killed run left.
  const seen = (file: string): SeenFile =>
    before ? seenAs(pathOf(file), inputs.get(file)) : { path: pathOf(file), was: "anything" };
  const old = new Map(before?.parse().parts.map((part) => [fileOf(part), part]));
  const files = new Set(parts.map(fileOf));
  const writes = parts
    .filter((part) => !isDeepStrictEqual(part, old.get(fileOf(part))))
    .map((part) => ({ ...seen(fileOf(part)), data: format({ version: OWN_VERSION, ...part }, 2) }));
  const path = fixedPath(root, map);
  const whole = { ...without(content.raw, ...STAMPS), entries: [], [RECORD_KEY]: { version: OWN_VERSION, ...head } };
  return {
    writes: before ? writes : [...writes, { ...seenAs(path, text), data: format(whole, 2) }],
    removals: partFiles(path)
      .filter((file) => !files.has(file))
      .map(seen),
  };
}
