import { compareVersions } from "../../core/versions.js";
import type { Repository } from "../../git/repository.js";
import { pinOf } from "../map.js";
import { sourceVersion, versionInTag } from "../source-version.js";
import type { Checkout, Row } from "./accept-plan.js";

/** The fields of a map or of metadata that say which release of the source it describes. */

const VERSION_KEYS = ["version", "source_version", "skill_version"];

/** A branch is followed on purpose, so it gives way only to a tag. A tag that is left behind gives way to the commit. */
function refNow(written: unknown, tag: string | null, repository: Repository | undefined): unknown {
  const ref = typeof written === "string" ? pinOf(written) : undefined;
  const head = repository?.commitOf("HEAD");
  if (ref === undefined || repository === undefined || head === undefined) return written;
  if ([ref, `refs/remotes/origin/${ref}`].some((each) => repository.commitOf(each) === head)) return written;
  const isFixed = versionInTag(ref) || /^[0-9a-f]{7,}$/.test(ref) || repository.commitOf(`refs/tags/${ref}`);
  return tag ?? (isFixed ? head : written);
}

/** By their numbers alone: a source at `2.0.0-rc.1` is not behind a skill at `2.0.0`. */
function isOlder(version: string, other: string): boolean {
  const numbers = (text: string): string => /\d+(?:\.\d+)*/.exec(text)?.[0] ?? "0";
  return compareVersions(numbers(version), numbers(other)) < 0;
}

/**
 * New values for the fields that `document` has. A skill may have counted on from its source's version, and the
 * root of a repository of packages has a version of no meaning, so only a tag takes a version back.
 */
export function releaseFields(
  document: Row,
  { root, repository }: Checkout,
  warnings: string[],
  isRepair = false,
): Row {
  const keys = (isRepair ? ["source_version"] : VERSION_KEYS).filter(
    (key) => typeof document[key] === "string" && /\d\.\d/.test(document[key]),
  );
  const { source_ref } = document;
  if (keys.length === 0 && typeof source_ref !== "string") return {};
  const { version, tag, warnings: doubts } = sourceVersion(root, typeof source_ref === "string" ? source_ref : "");
  warnings.push(...doubts);
  const fields: Row = source_ref === undefined ? {} : { source_ref: refNow(source_ref, tag, repository) };
  if (version === null) return fields;
  for (const key of keys) {
    const written = String(document[key]);
    if (versionInTag(tag ?? "") === version || !isOlder(version, written)) fields[key] = version;
    else warnings.push(`the ${key} ${written} was kept: the source says ${version}, which is lower`);
  }
  return fields;
}
