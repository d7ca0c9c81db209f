import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { someText } from "../files/fields.js";
import { requireFolder } from "../files/input.js";

export const CONFIG_FILE = "driftkit.json";
export const CONFIG_VERSION = 2;

export function described<S extends z.ZodMiniType>(schema: S, description: string): S {
  z.globalRegistry.add(schema, { description });
  return schema;
}

export const sourceConfig = z.strictObject({
  root: described(z.nullable(someText), "The folder of the code; null where it is not at hand"),
  docs: described(z.array(someText), "The documents about it: paths or globs. A !glob leaves some out"),
  map: described(z.optional(someText), "Its provenance map. Without one, nothing is recorded"),
  metadata: described(z.optional(someText), "For a skill: its metadata.json"),
  brief: described(z.optional(someText), "For a skill: its brief"),
});
export type SourceConfig = z.infer<typeof sourceConfig>;

/** The nearest folder at or above this one that has a configuration, not looking past the top of a repository. */
export function projectRoot(start: string): string {
  requireFolder(start);
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE))) return folder === resolve(start) ? start : folder;
    if (existsSync(join(folder, ".git")) || dirname(folder) === folder) return start;
  }
}
