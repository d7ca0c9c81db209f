import { posix } from "node:path";
import { fateOf } from "../../evidence/fates.js";
import { holds, type Trace } from "../../evidence/model.js";
import { globMatcher } from "../../files/globs.js";
import { extensionOf, folderOf, isWithin, nameOf } from "../../files/paths.js";
import { hasPath } from "../../project/folders.js";
import type { Setting } from "../../project/setting.js";
import type { Breakage, Kind } from "../kind.js";
import { findPaths, type PathReference } from "./find.js";
import { describeInvention, expectedPlace, INVENTION_EXCEPTIONS, type Invention } from "./invented.js";
import { endingOf, isGlob, locate, namesakeOf, type Reading, readingsOf } from "./locate.js";
import { EXCEPTIONS } from "./rules.js";
import { type Case, isGeneric, stanceOf } from "./stance.js";

function traceOf(reference: PathReference, setting: Setting): Trace {
  if (reference.isEnding) return { ending: endingOf(reference) };
  const paths = readingsOf(reference, setting).map(({ path }) => path);
  // A document that was moved saw its paths from another folder.
  if (!paths.some(isGlob))
    return { paths, ending: endingOf(reference).includes("/") ? endingOf(reference) : undefined };
  const folders = paths.map((glob) => glob.slice(0, glob.indexOf("*")));
  const matches = globMatcher(paths);
  return { paths: (path) => folders.some((folder) => path.startsWith(folder)) && matches(path) };
}

/** A new path, written as the old one was: from the same folder, with the same marks at its ends. */
function rewritten({ text, source }: PathReference, old: Reading, path: string): string | undefined {
  if (source === "layout" && folderOf(path) !== folderOf(old.path)) return undefined;
  const [start] = /^\.?\//.exec(text) ?? [""];
  const end = text.endsWith("/") ? "/" : "";
  const relative = posix.relative(`/${old.base}`, `/${path}`);
  // A shell looks for a bare name among its programs, and a program takes one with a dash for an option.
  const needsFolder =
    source === "command" && /^(?:-|[^/]*$)/.test(relative) && (text.includes("/") || relative.startsWith("-"));
  if (isWithin(path, old.base)) return `${start || (needsFolder ? "./" : "")}${relative}${end}`;
  return /^\.\.?\//.test(text) ? `${relative}${end}` : undefined;
}

/** The only other file of its name, unless that is another folder's own, which stood beside it. */
function likelyNamesake({ old: { base, path }, evidence, present }: Case): string | undefined {
  const only = extensionOf(path) === "" || isGeneric(nameOf(path)) ? undefined : namesakeOf(present.facts, path);
  return only !== undefined && (isWithin(only, base) || !hasPath(evidence.facts, only)) ? only : undefined;
}

function describe(each: Case): Breakage {
  const { reference, old, isAmbiguous, evidence, present } = each;
  const { text, line, column, isEnding } = reference;
  if (isGlob(text)) return { message: `\`${text}\` matches no file (the last was moved or removed ${evidence.when})` };
  if (isAmbiguous) return { message: `\`${text}\` does not exist (moved or removed ${evidence.when})` };
  const { note, successor } = fateOf(old.path, evidence, present, likelyNamesake(each));
  const missing = `\`${text}\` does not exist${note}`;
  if (successor === undefined) return { message: missing };
  const isSeenFrom = ({ base }: Reading): boolean => base === old.base;
  const by =
    isEnding || readingsOf(reference, present).some(isSeenFrom) ? rewritten(reference, old, successor.path) : undefined;
  const suggestion = by ?? successor.path;
  // A name with a space or a quote would change the command or the span around it.
  const edit = by && /^[\p{L}\d_.@/+-]+$/u.test(by) ? { line, column, text, by } : undefined;
  return successor.isCertain
    ? { message: `${missing}; it is now \`${successor.path}\``, suggestion, replacement: edit }
    : { message: `${missing}; did you mean \`${suggestion}\`?`, suggestion, guess: edit };
}

export const PATH_MISSING = {
  code: "path-missing",
  kind: "path",
  severity: "error",
  means:
    "The document names a file or folder that the project no longer has, or a page about this repository names one that it never had.",
  clear: "Write where it is now, or remove the text.",
  example: {
    given: "The file `lib/warp.txt` was deleted, and `lib/weft.txt` remains.",
    wrong: { text: "See `lib/warp.txt`." },
    mended: { text: "See `lib/weft.txt`." },
  },
} as const;

export const pathKind = {
  form: "path",
  reports: PATH_MISSING,
  find: findPaths,
  test(reference, setting) {
    const [found] = locate(reference, setting);
    if (found) return holds(isGlob(found.path) ? `a file matches ${found.path}` : `the project has ${found.path}`);
    const isClosed = expectedPlace(reference, setting) !== undefined;
    return { state: "absent", isClosed, trace: traceOf(reference, setting), detail: undefined };
  },
  cases({ reference, evidence, present }): (Case | Invention)[] {
    const expected = evidence ? undefined : expectedPlace(reference, present);
    if (expected) return [{ reference, old: expected, present }];
    const [old, rival] = evidence ? locate(reference, evidence) : [];
    if (evidence === undefined || old === undefined) return [];
    const isAmbiguous = reference.isEnding && rival !== undefined;
    return [{ reference, old, isAmbiguous, stance: stanceOf(reference, old, present), evidence, present }];
  },
  exceptions: [
    ...EXCEPTIONS.map((rule) => ({
      ...rule,
      applies: (each: Case | Invention) => each.evidence !== undefined && rule.applies(each),
    })),
    ...INVENTION_EXCEPTIONS.map((rule) => ({
      ...rule,
      applies: (each: Case | Invention) => each.evidence === undefined && rule.applies(each),
    })),
  ],
  describe: (each) => (each.evidence ? describe(each) : describeInvention(each)),
} satisfies Kind<PathReference, undefined, Case | Invention>;
