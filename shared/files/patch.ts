import { structuredPatch } from "diff";

/** The search for a shortest diff is quadratic in its length, so a longer one is shown as a whole replacement. */
const MAX_EDITS = 2000;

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

/** The hunks of a unified diff. */
export function hunks(before: string, after: string): string[] {
  const patch = structuredPatch("", "", before, after, undefined, undefined, { context: 3, maxEditLength: MAX_EDITS });
  if (patch === undefined) return replacement(before, after);
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

/** A file's name as the header of a patch has it. */
export function quoted(name: string): string {
  return /["\\\n\r\t]/.test(name) ? JSON.stringify(name) : name;
}
