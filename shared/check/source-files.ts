import { setImmediate as nextTurn } from "node:timers/promises";
import { type Rule, rule } from "../context/rule.js";
import type { Found } from "../documents/reference.js";
import { shortDigest } from "../files/hash.js";
import { joinPath } from "../files/paths.js";
import { commentFormatOf } from "../formats/comments/index.js";
import { isCopy, roleOf } from "../project/roles.js";
import type { JudgedDocument } from "../project/setting.js";
import { findIn } from "../references/find.js";
import type { Workspace } from "./workspace.js";

/** Which source files have their doc comments read. Most have nothing that needs a verdict, and are only counted. */

const NOT_OWN_SOURCE = rule({
  id: "not-own-source",
  principle: "ours",
  reason: "it is a test, a template, or generated or vendored code, and their doc comments are not read",
  example: "tests/helpers.py, or api.pb.go",
});

/** What a site serves as it is, from `public/`, was built or copied there. */
const GENERATED_PATH =
  /(?:^|\/)_*(?:generated|\.next|\.nuxt)_*\/|(?:\.gen|[._-](?:generated|pb|pb2|pb2_grpc|bundle))\.(?:d\.)?\w+$|_gen\.(?:go|rs)$|(?:^|\/)public\/.*\.(?:d\.ts|js)$/;
/** A template's comments describe what it will become. In Go, `tests/` may be a package, but its comments are a test's. */
const SAMPLE_PATH =
  /^(?:test|\w*tests|templates?)\/|(?:^|\/)(?:sample|test)[_-](?:files|data|inputs)\/|(?:^|\/)(?:test_(?:utils?|helpers?)|fixtures)(?:\/.*)?\.rs$/;
const GENERATED_HEADER =
  /^\W*(?:@generated\b|(?:this (?:file|code|module) (?:is|was|has been) |code |file )?(?:auto-?|automatically )?generated (?:by|from|file|code|with|using|automatically)\b|.{0,80}\bdo not (?:edit|modify)\b)/im;

export function isSourceFile(path: string): boolean {
  return commentFormatOf(path) !== undefined;
}

function isOwnByPath(path: string): boolean {
  return (
    ["code", "example"].includes(roleOf(path)) && !isCopy(path) && !GENERATED_PATH.test(path) && !SAMPLE_PATH.test(path)
  );
}

/** What is kept of a file. One that has no doc comments is `null`. */
type Kept = "generated" | "binary" | null | { holds: number; unknown: number; found?: Found & { digest: string } };

function read(path: string, text: string): Kept {
  const format = commentFormatOf(path);
  if (text.slice(0, 8000).includes("\0")) return "binary";
  if (GENERATED_HEADER.test(text.slice(0, 1000))) return "generated";
  if (!format?.hasComments(text) && !format?.isWorthParsing(text)) return null;
  if (!format.isWorthParsing(text)) return { holds: 0, unknown: 0 };
  const { settled = { holds: 0, unknown: 0 }, ...found } = findIn(text, path);
  const isJudged = found.references.length + found.ignored.length + found.overlong.length > 0;
  return isJudged ? { ...settled, found: { ...found, digest: shortDigest(JSON.stringify(found)) } } : settled;
}

export const DOC_COMMENTS = "doc comments";

function keptOf({ extractor, project }: Workspace, path: string, onRead?: () => void): Kept | undefined {
  return extractor.derive(project.disk, DOC_COMMENTS, path, (text) => {
    onRead?.();
    return read(path, text);
  });
}

export function whySourceIsSkipped(workspace: Workspace, path: string): Rule | undefined {
  return isOwnByPath(path) && keptOf(workspace, path) !== "generated" ? undefined : NOT_OWN_SOURCE;
}

export interface SourcePaths {
  paths: string[];
  /** What the user asked for by name. */
  named: string[];
}

export interface SourceFiles {
  /** How many have doc comments. */
  count: number;
  /** The references that their own text settles. */
  holds: number;
  unknown: number;
  /** Those that have others. */
  judged: JudgedDocument[];
  notes: string[];
}

/** `folder` is the project's folder in the tree that they are judged against. */
export async function readSourceFiles(
  workspace: Workspace,
  { paths, named }: SourcePaths,
  folder: string,
): Promise<SourceFiles> {
  const files: SourceFiles = { count: 0, holds: 0, unknown: 0, judged: [], notes: [] };
  for (const file of paths) {
    let isFresh = false;
    const onRead = (): void => {
      isFresh = true;
    };
    const kept = isOwnByPath(file) ? keptOf(workspace, file, onRead) : "generated";
    if (kept === "generated" && named.includes(file))
      files.notes.push(`${file} was not read: ${NOT_OWN_SOURCE.reason}`);
    if (kept === undefined || kept === "binary") {
      const input = workspace.read(file);
      if ("reason" in input) files.notes.push(`the doc comments of ${file} were not read: ${input.reason}`);
    } else if (kept !== null && kept !== "generated") {
      files.count += 1;
      files.holds += kept.holds;
      files.unknown += kept.unknown;
      if (kept.found) files.judged.push({ file, path: joinPath(folder, file), ...kept.found });
      // The syntax trees of examples are freed only between turns of the event loop.
      if (kept.found && isFresh) await nextTurn();
    }
  }
  return files;
}
