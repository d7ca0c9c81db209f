import * as z from "zod/mini";
import { NO_CACHE } from "../cache/cache.js";
import { isRecord, once } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { optionalList, optionalString, someText, writtenLine } from "../files/fields.js";
import { sha256 } from "../files/hash.js";
import { type Input, readInput } from "../files/input.js";
import { formatJson, parseJson } from "../files/json.js";
import { validate } from "../files/validate.js";
import type { Inventory } from "../trees/inventory.js";
import { isOwnRecordHead, readOwnRecord, type StoredOwnRecord, wholeRecord } from "./record/own-format.js";

const mapEntry = z.object({
  export_name: someText,
  export_type: optionalString,
  params: z.nullish(z.union([z.array(z.unknown()), z.string()])),
  source_file: optionalString,
  source_line: writtenLine,
  signature_source: optionalString,
  reexported_as: optionalString,
  /** The name in `source_file`, where `export_name` is a public alias of it. */
  declared_as: optionalString,
});
export type MapEntry = z.infer<typeof mapEntry>;

const fileEntry = z.object({
  source_file: someText,
  file_name: optionalString,
  file_type: optionalString,
  content_hash: optionalString,
});
export type FileEntry = z.infer<typeof fileEntry>;

const mapDocument = z.object({
  source_root: optionalString,
  source_commit: optionalString,
  reexport_map: z.nullish(z.record(z.string(), z.string())),
  entries: optionalList(mapEntry),
  file_entries: optionalList(fileEntry),
});

/** The keys that the helpers read. `raw` and `input` have the rest, for rewriting. */
export interface ProvenanceMap extends z.infer<typeof mapDocument> {
  entries: MapEntry[];
  file_entries: FileEntry[];
  raw: Record<string, unknown>;
  /** The document as it was parsed, which for a bare array is not `raw`. */
  value: unknown;
  input: Input;
  /** For a project's own record: its files. The other keys, `input` too, are then those of one whole map. */
  own?: StoredOwnRecord;
}

/** A map as a helper sees it that looks up no export by its name. */
export const mapOfFiles = z.object({
  entries: optionalList(z.object({ export_name: optionalString, source_file: optionalString })),
  file_entries: optionalList(fileEntry),
});

function requireMap(value: unknown, input: Input): Record<string, unknown> {
  const raw = Array.isArray(value) ? { file_entries: value } : value;
  if (!isRecord(raw) || !("entries" in raw || "file_entries" in raw)) {
    const message = `${input.name}: not a provenance map: it has neither "entries" nor "file_entries"`;
    throw new DriftkitError("wrong-document", message, "Give the skill's provenance-map.json.");
  }
  return raw;
}

export function parseMapValue(value: unknown, input: Input): ProvenanceMap {
  const raw = requireMap(value, input);
  const map = validate(mapDocument, raw, input.name);
  const internalNames = new Map(Object.entries(map.reexport_map ?? {}).map(([internal, alias]) => [alias, internal]));
  for (const entry of internalNames.size > 0 ? (map.entries ?? []) : [])
    entry.declared_as ??= internalNames.get(entry.export_name);
  return { ...map, entries: map.entries ?? [], file_entries: map.file_entries ?? [], raw, value, input };
}

function joinedWith(value: unknown, own: StoredOwnRecord): Record<string, unknown> {
  return { ...(isRecord(value) && value), ...wholeRecord(own.parse()) };
}

/** An own record that the cache of `disk` has seen to be valid is parsed only when more than its entries is asked for. */
export function readProvenanceMap(path: string, disk?: Inventory): ProvenanceMap {
  const input = readInput(path);
  const value = once(() => parseJson(input));
  const cache = disk?.cache ?? NO_CACHE;
  const isOwn = (): boolean => isOwnRecordHead(value());
  if (!(cache.isKept ? cache.table("is own map").remember(sha256(input.content), isOwn) : isOwn()))
    return parseMapValue(value(), input);
  const own = readOwnRecord(input, value, disk);
  const whole = once(() => joinedWith(value(), own));
  const text = once(() => formatJson(whole()));
  const wholeInput = {
    ...input,
    stored: input,
    get content(): string {
      return text();
    },
  };
  const keys = cache.table("own maps").remember(own.digest, () => {
    const { raw: _raw, value: _value, input: _input, ...rest } = parseMapValue(whole(), wholeInput);
    return rest;
  });
  return {
    ...{ ...keys, own, input: wholeInput },
    get raw() {
      return whole();
    },
    get value() {
      return whole();
    },
  };
}

/** Reads only what `schema` names, so that a map is not refused for lacking what the caller has no use for. */
export function readMapPart<S extends z.ZodMiniType>(path: string, schema: S): z.infer<S> {
  const input = readInput(path);
  const value = parseJson(input);
  const own = isOwnRecordHead(value) && readOwnRecord(input, () => value);
  const whole = own ? joinedWith(value, own) : value;
  return validate(schema, requireMap(whole, input), input.name);
}

export type FileKind = "script" | "asset" | "doc";

/** A file entry of no known type is an asset. */
export function fileKindOf(fileType: string | null | undefined): FileKind {
  const type = fileType?.trim().toLowerCase();
  return type === "script" || type === "doc" ? type : "asset";
}

/** The commit that a written pin names, or undefined for the ways in which maps and prompts say "none". */
export function pinOf(written: string | null | undefined): string | undefined {
  const pin = written?.trim() ?? "";
  return ["", "local", "null", "none"].includes(pin.toLowerCase()) ? undefined : pin;
}

/** The lists of category D: what can happen to a tracked file. */
export const CATEGORY_D_KEYS = [
  "scripts_modified",
  "scripts_added",
  "scripts_deleted",
  "assets_modified",
  "assets_added",
  "assets_deleted",
  "docs_modified",
  "docs_deleted",
] as const;
export type CategoryDKey = (typeof CATEGORY_D_KEYS)[number];

const DECLARATION_TYPE =
  /func|method|class|interface|type|enum|const|var|struct|trait|component|hook|property|decorator|^def$|^fn$/i;

/** Entries may also be modules, namespaces, SQL tables or routes. */
export function isDeclarationEntry({ export_type }: MapEntry): boolean {
  return !export_type || DECLARATION_TYPE.test(export_type);
}
