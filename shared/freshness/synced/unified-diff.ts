import { structuredPatch } from "diff";
import { changedPaths, type FileState, type Mode, pathIn, type Snapshot } from "./snapshot.js";

/** The search for a shortest diff is quadratic in its length, so a longer one is shown as a whole replacement. */
const MAX_EDITS = 2000;
const GIT_MODES: Record<Mode, string> = { file: "100644", executable: "100755", symlink: "120000" };

function range(start: number, count: number): string {
  return `${count === 0 ? start - 1 : start},${count}`;
}

function replacement(before: string, after: string): string[] {
  const [removed = [], added = []] = [before, after].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const marked = (sign: string) => (line: string) =>
    sign + (line.endsWith("\n") ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`);
  const header = `@@ -${range(1, removed.length)} +${range(1, added.length)} @@`;
  return [header, ...removed.map(marked("-")), ...added.map(marked("+"))];
}

function hunks(before: string, after: string): string[] {
  const patch = structuredPatch("", "", before, after, undefined, undefined, { context: 3, maxEditLength: MAX_EDITS });
  if (patch === undefined) return replacement(before, after);
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

function modeLines(before: FileState | undefined, after: FileState | undefined): string[] {
  if (!before) return after ? [`new file mode ${GIT_MODES[after.mode]}`] : [];
  if (!after) return [`deleted file mode ${GIT_MODES[before.mode]}`];
  return before.mode === after.mode ? [] : [`old mode ${GIT_MODES[before.mode]}`, `new mode ${GIT_MODES[after.mode]}`];
}

function quoted(name: string): string {
  return /["\\\n\r\t]/.test(name) ? JSON.stringify(name) : name;
}

function fileDiff(path: string, before: FileState | undefined, after: FileState | undefined): string[] {
  const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  const header = [`diff --git ${a} ${b}`, ...modeLines(before, after)];
  if (before?.hash === after?.hash) return header;
  const [from, to] = [before ? a : "/dev/null", after ? b : "/dev/null"];
  const [oldText, newText] = [before ? before.text : "", after ? after.text : ""];
  if (before?.isWithheld || after?.isWithheld) return [...header, `Private files ${from} and ${to} differ`];
  if (oldText === undefined || newText === undefined) return [...header, `Binary files ${from} and ${to} differ`];
  if (oldText !== newText) return [...header, `--- ${from}`, `+++ ${to}`, ...hunks(oldText, newText)];
  return before && after ? [...header, `Files ${from} and ${to} differ in encoding`] : header;
}

/** Null where nothing changed. */
export function unifiedDiff(local: string, before: Snapshot, after: Snapshot): string | null {
  const lines = changedPaths(before, after).flatMap((path) =>
    fileDiff(pathIn(local, path), before.get(path), after.get(path)),
  );
  return lines.length === 0 ? null : `${lines.join("\n")}\n`;
}
