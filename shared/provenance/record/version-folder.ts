import { realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { STDIN } from "../../files/input.js";
import { readMetadata } from "../completeness.js";
import type { ProvenanceMap } from "../map.js";
import type { Checkout } from "./accept-plan.js";
import { releaseFields } from "./release.js";

/** A folder that is named after a version holds that version. A later one is refused there, so that the old one stays whole. */
export function requireOwnFolder(
  { provenanceMap, skillPackage }: { provenanceMap: string; skillPackage?: string | undefined },
  map: ProvenanceMap,
  source: Checkout,
): void {
  const paths = [skillPackage, provenanceMap].flatMap((path) => (path === undefined || path === STDIN ? [] : path));
  const metadata = skillPackage === undefined ? undefined : readMetadata(fixedPath(skillPackage, "metadata.json")).raw;
  for (const folder of paths.map((path) => dirname(realpathSync(path)))) {
    const version = basename(folder);
    const isOfVersion = metadata ? metadata.version === version : basename(dirname(folder)) === map.raw.skill_name;
    if (!isOfVersion) continue;
    const next = releaseFields({ version, source_ref: (metadata ?? map.raw).source_ref }, source, []).version;
    if (typeof next !== "string" || next === version) continue;
    throw new DriftkitError(
      "would-overwrite",
      `${folder} holds version ${version}, and the source is at ${next}`,
      `Copy the skill and its map to folders named ${next}, and accept there. Nothing was written.`,
    );
  }
}
