import picomatch from "picomatch";
import { escapeRegExp } from "../core/quoting.js";
import { foldersAbove } from "./paths.js";

export type PathTest = (path: string) => boolean;

/** Splits a list of globs at its commas, except those inside `{}`. */
export function splitGlobs(list: string): string[] {
  const globs = [""];
  let depth = 0;
  for (const character of list) {
    if (character === "{") depth++;
    else if (character === "}") depth = Math.max(0, depth - 1);
    if (character === "," && depth === 0) globs.push("");
    else globs[globs.length - 1] += character;
  }
  return globs.map((glob) => glob.trim()).filter((glob) => glob !== "");
}

/** Backslashes are folder separators, unless the glob already has `/`: then they escape. */
function normalizeGlob(glob: string): string {
  const slashed = glob.includes("/") ? glob : glob.replaceAll("\\", "/");
  return slashed.normalize("NFC").replace(/^(?:\.?\/)+|\/+$/g, "");
}

function compile(glob: string, starCrossesFolders: boolean): RegExp {
  if (glob === "" || glob === ".") return /^/;
  const options = { dot: true, nonegate: true, noextglob: true, fastpaths: false };
  // Parentheses are ordinary in folder names, as in app/(shop)/page.tsx.
  const { source } = picomatch.makeRe(glob.replace(/(?<!\\)[()]/g, "\\$&"), options);
  const pattern = starCrossesFolders ? source.replaceAll("[^/]*?", ".*?") : source;
  return new RegExp(`${pattern}|^${escapeRegExp(glob)}$`, "s");
}

/** A test for paths that match any of the globs. A glob that matches a folder takes everything in it. */
export function globMatcher(globs: readonly string[], { starCrossesFolders = false } = {}): PathTest {
  const patterns = globs.map((glob) => compile(normalizeGlob(glob), starCrossesFolders));
  if (patterns.length === 0) return () => false;
  const matches = (path: string): boolean => path !== "" && patterns.some((pattern) => pattern.test(path));
  return (written) => {
    const path = written.normalize("NFC");
    return matches(path) || foldersAbove(path).some(matches);
  };
}

export interface GlobScope {
  include?: readonly string[] | undefined;
  exclude?: readonly string[] | undefined;
}

/** With no `include`, everything is included. */
export function scopeMatcher({ include = [], exclude = [] }: GlobScope): PathTest {
  const [included, excluded] = [globMatcher(include), globMatcher(exclude)];
  return (path) => (include.length === 0 || included(path)) && !excluded(path);
}
