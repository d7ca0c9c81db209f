import { lstatSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import * as z from "zod/mini";
import { once, remember, sortedSet, valueAt } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { strings } from "../../files/fields.js";
import { sha256 } from "../../files/hash.js";
import { type Input, readInput } from "../../files/input.js";
import { parseStoreJson, parseVersioned } from "../../files/store.js";
import { decode } from "../../files/text.js";
import { matchesKey } from "../../trees/derived.js";
import type { Inventory } from "../../trees/inventory.js";
import { contentKey } from "../../trees/tree.js";

/**
 * A project's own record. Git merges two insertions into one file only by luck, so each name and each type has a
 * file of its own, in a folder beside the map. The map is written once. docs/check.md describes both.
 */

export const OWN_VERSION = 3;
const PART_FILE = /^[\w-]*\.[0-9a-f]{8}\.json$/;

const row = z.record(z.string(), z.unknown());
const table = z.optional(z.record(z.string(), strings));
const exportRows = z.object({ public: table, modules: table });
export type ExportRows = z.infer<typeof exportRows>;

const head = z.object({
  include: strings,
  exclude: strings,
  entry_points: strings,
  watched: z.object({ folders: strings, entry_points: strings }),
  /** By name, as they were at the start. A name's part takes the place of its row. */
  exports: z.record(z.string(), exportRows),
});
export type Head = z.infer<typeof head>;

const namePart = z.object({
  name: z.string(),
  exports: exportRows,
  entries: z.array(row),
  symbols: z.record(z.string(), row),
});
export type NamePart = z.infer<typeof namePart>;

const part = z.union([namePart, z.object({ type: z.string(), definition: z.unknown() })]);
export type Part = z.infer<typeof part>;

export interface OwnRecord {
  head: Head;
  parts: Part[];
}

export interface StoredOwnRecord {
  /** Of all its files. */
  digest: string;
  /** Its parts as they were read. */
  inputs(): Input[];
  parse(): OwnRecord;
}

export function partsFolder(map: string): string {
  return map.endsWith(".json") ? map.slice(0, -".json".length) : `${map}.parts`;
}

function refuseLink(path: string): never {
  const message = `${path} is a link, which could lead outside the project`;
  throw new DriftkitError("invalid-input", message, "Replace it with what it leads to.");
}

export function partFiles(map: string): string[] {
  const folder = partsFolder(map);
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) refuseLink(folder);
  if (!stats?.isDirectory()) return [];
  const found = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => PART_FILE.test(name));
  for (const each of found) if (each.isSymbolicLink()) refuseLink(join(folder, each.name));
  return sortedSet(found.filter((each) => each.isFile()).map(({ name }) => name));
}

function readPart(input: Input): Part {
  return parseVersioned(parseStoreJson(input), input.name, { version: OWN_VERSION, schema: part });
}

/** False for a map that holds its whole record, or none. */
export function isOwnRecordHead(value: unknown): boolean {
  const version = valueAt(value, ["driftkit", "version"]);
  return typeof version === "number" && version >= OWN_VERSION;
}

/** A part, with a key that names its content. `disk` has the key of a file that git has seen, without reading it. */
function openPart(name: string, disk: Inventory | undefined): { key: string; read: () => Input } {
  const path = disk?.folder.contains(name) ? disk.folder.relative(name) : "";
  const key = disk?.has(path) && !disk.isUnsaved(path) ? contentKey(disk, path) : undefined;
  if (disk === undefined || key === undefined) {
    const input = readInput(name);
    return { key: input.content, read: () => input };
  }
  const read = (): Input => {
    const content = disk.read(path);
    if (Buffer.isBuffer(content) && matchesKey(disk, path)) return { name, ...decode(content) };
    throw new DriftkitError("invalid-input", `${name} was changed while it was being read`, "Run the command again.");
  };
  return { key, read };
}

export function readOwnRecord({ name, content }: Input, parsedMap: () => unknown, disk?: Inventory): StoredOwnRecord {
  const folder = partsFolder(name);
  const parts = partFiles(name).map((file) => openPart(folder + sep + file, disk));
  const inputs = once(() => parts.map(({ read }) => read()));
  const parse = once(() => ({
    head: parseVersioned(valueAt(parsedMap(), ["driftkit"]), `${name}: driftkit`, {
      version: OWN_VERSION,
      schema: head,
    }),
    parts: inputs().map(readPart),
  }));
  return { digest: sha256([content, ...parts.map(({ key }) => key)].join("\0")), inputs, parse };
}

function joined(tables: ExportRows["public"][]): Record<string, string[]> {
  const rows = new Map<string, string[]>();
  for (const [key, texts] of tables.flatMap((each) => Object.entries(each ?? {})))
    remember(rows, key, () => []).push(...texts);
  return Object.fromEntries(rows);
}

/** The same record as a map holds it whole. It knows no file's content, so every file counts as changed. */
export function wholeRecord({ head: { exports, ...settings }, parts }: OwnRecord) {
  const named = parts.filter((each) => "name" in each);
  const rows = [
    ...new Map([...Object.entries(exports), ...named.map((each) => [each.name, each.exports] as const)]).values(),
  ];
  const entries = named.flatMap((each) => each.entries);
  const symbols = named.flatMap((each) => Object.entries(each.symbols));
  const files = [...entries.map((entry) => entry.source_file), ...symbols.map(([, symbol]) => symbol.file)];
  const driftkit = {
    ...{ version: 2, source_commit: null, partial: false, ...settings },
    files: Object.fromEntries(files.filter((file) => typeof file === "string").map((file) => [file, "-"])),
    public: joined(rows.map((each) => each.public)),
    modules: joined(rows.map((each) => each.modules)),
    symbols: Object.fromEntries(symbols.map(([key, symbol]) => [key, { line: 0, ...symbol }])),
    types: Object.fromEntries(parts.flatMap((each) => ("type" in each ? [[each.type, each.definition]] : []))),
  };
  return { entries, driftkit };
}
