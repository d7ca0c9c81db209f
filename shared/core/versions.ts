import { compare as comparePep440, valid as validPep440 } from "@renovatebot/pep440";
import coerce from "semver/functions/coerce.js";
import compareSemver from "semver/functions/compare.js";
import validSemver from "semver/functions/valid.js";

/** Above 0 where `a` is the later version, by SemVer or by Python's rules. 0 where either holds no number. */
export function compareVersions(a: string, b: string): number {
  if (validSemver(a) && validSemver(b)) return compareSemver(a, b);
  // Python's rules also know versions of two or four numbers, but they would count a `+build`.
  const [first = "", second = ""] = [a, b].map((version) => version.split("+")[0]);
  if (validPep440(first) && validPep440(second)) return comparePep440(first, second);
  const [near, other] = [a, b].map((version) => coerce(version, { includePrerelease: true, loose: true }));
  return near && other ? compareSemver(near, other) : 0;
}
