const VERSION = /^v?(\d+(?:\.\d+)*)(.*)$/s;
/** `-rc.1` and Python's `a1` or `.dev0` come before their release; `+build` and `.post1` do not. */
const PRERELEASE = /^(?!\+|[.-]?post)./;

function compareNumerically(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

/** False where either is no version that starts with a number. */
export function isHigher(version: string, other: string): boolean {
  const [a, b] = [VERSION.exec(version), VERSION.exec(other)];
  if (!a || !b) return false;
  const numbers = ([, digits = ""]: RegExpExecArray): string => digits.replace(/(?:\.0)+$/, "");
  const suffix = ([, , rest = ""]: RegExpExecArray): string => rest.replace(/\+.*/s, "");
  const isRelease = (match: RegExpExecArray): number => Number(!PRERELEASE.test(suffix(match)));
  const order =
    compareNumerically(numbers(a), numbers(b)) ||
    isRelease(a) - isRelease(b) ||
    compareNumerically(suffix(a), suffix(b));
  return order > 0;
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
