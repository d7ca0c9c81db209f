import { DriftkitError } from "../../core/errors.js";
import { Folder } from "../../files/folder.js";
import { kindOf } from "../../files/input.js";
import { type ProvenanceMap, pinOf } from "../../provenance/map.js";
import { storedRecord } from "../../provenance/record/format.js";
import { type ResolveSourceResult, resolveSource } from "../resolve-source.js";
import { Halt } from "./halt.js";

const PHASE = "init:resolve-source-path";

export interface SourceOptions {
  source?: string | undefined;
  ref?: string | undefined;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? pinOf(value) : undefined;
}

/** A `source_root` such as `src/` is a place in the repository, and a folder of that name here may be any other. */
function holdsSource(folder: string, { entries }: ProvenanceMap): boolean {
  if (kindOf(folder) !== "folder") return false;
  const [root, files] = [new Folder(folder), entries.flatMap(({ source_file }) => source_file ?? [])];
  return files.length === 0 || files.some((file) => root.locate(file) !== undefined);
}

function recordedSource(map: ProvenanceMap | undefined, metadata: Record<string, unknown>): string {
  const root = textOf(map?.source_root);
  if (map && root !== undefined && holdsSource(root, map)) return root;
  const source = textOf(map?.raw.source_repo) ?? textOf(metadata.source_repo);
  if (source !== undefined) return source;
  throw new Halt("blocked", PHASE, "The skill records no source that can be found from here. Give --source.", root);
}

/** A repair reads a remote source at the commit that was tested, and an update at the skill's ref. */
export function openSource(
  options: SourceOptions,
  map: ProvenanceMap | undefined,
  metadata: Record<string, unknown>,
  isRepair: boolean,
): ResolveSourceResult {
  const source = options.source ?? recordedSource(map, metadata);
  const pin = textOf(map?.source_commit);
  const isLocal = kindOf(source) === "folder";
  const usual = isLocal && options.source !== undefined ? undefined : textOf(metadata.source_ref);
  const ref = options.ref ?? (isRepair && !isLocal ? pin : undefined) ?? usual;
  const commit = isLocal || (map && storedRecord(map)) ? undefined : pin;
  try {
    return resolveSource({ source, ref, commit });
  } catch (error) {
    throw error instanceof DriftkitError ? new Halt("blocked", PHASE, `${error.message}. ${error.hint}`) : error;
  }
}
