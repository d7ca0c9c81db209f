import { hunks, quoted } from "../../files/patch.js";
import { changedPaths, type FileState, type Mode, pathIn, type Snapshot } from "./snapshot.js";

const GIT_MODES: Record<Mode, string> = { file: "100644", executable: "100755", symlink: "120000" };

function modeLines(before: FileState | undefined, after: FileState | undefined): string[] {
  if (!before) return after ? [`new file mode ${GIT_MODES[after.mode]}`] : [];
  if (!after) return [`deleted file mode ${GIT_MODES[before.mode]}`];
  return before.mode === after.mode ? [] : [`old mode ${GIT_MODES[before.mode]}`, `new mode ${GIT_MODES[after.mode]}`];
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
