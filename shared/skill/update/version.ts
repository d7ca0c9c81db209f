import { compareVersions } from "../../core/versions.js";

export function isHigher(version: string, other: string): boolean {
  return compareVersions(version, other) > 0;
}

function nextPatch(version: string): string {
  const [, prefix, major, minor = "0", patch = "0"] = /^(v?)(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(version) ?? [];
  return major === undefined ? `${version}.1` : `${prefix}${major}.${minor}.${BigInt(patch) + 1n}`;
}

/** The source's version if that is higher, and otherwise the next patch. One that `isTaken` is passed over. */
export function nextVersion(skill: string, source: string | null, isTaken: (version: string) => boolean): string {
  let version = source !== null && isHigher(source, skill) ? source : nextPatch(skill);
  while (isTaken(version)) version = nextPatch(version);
  return version;
}
