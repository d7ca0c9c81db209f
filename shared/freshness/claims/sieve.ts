import { hash } from "node:crypto";
import { groupBy } from "../../core/collections.js";
import type { Contents } from "./contents.js";

/**
 * Names the changed files of a tree of any size from a fixed 8 KiB. Each file's digest is XORed into one cell of each
 * of four rows, chosen by its path. A changed file leaves the same difference in all four of its cells, so it is found
 * where three agree, and is then taken out to uncover the others. Whether anything changed is never decided by this.
 */

const ROWS = 4;
const COLUMNS = 512;

function cellsOf(path: string): number[] {
  const bytes = hash("sha256", path, "buffer");
  return Array.from({ length: ROWS }, (_, row) => 4 * (row * COLUMNS + (bytes.readUInt16BE(row * 2) % COLUMNS)));
}

function toggle(table: Buffer, cells: number[], value: number): void {
  for (const cell of cells) table.writeInt32BE(table.readInt32BE(cell) ^ value, cell);
}

function addAll(table: Buffer, contents: Contents): Buffer {
  for (const [path, digest] of contents)
    toggle(table, cellsOf(path), hash("sha256", `${path}\0${digest}`, "buffer").readInt32BE());
  return table;
}

export function sieveOf(contents: Contents): string {
  return addAll(Buffer.alloc(ROWS * COLUMNS * 4), contents).toString("base64");
}

/** `formerPaths` are needed to name a deleted file. Where too much changed to tell, the list is of those that may have. */
export function changedBySieve(
  sieve: string,
  contents: Contents,
  formerPaths: readonly string[],
): { files: string[]; isExact: boolean } {
  const table = Buffer.alloc(ROWS * COLUMNS * 4);
  table.write(sieve, "base64");
  addAll(table, contents);
  const files = new Set<string>();
  let suspects = [...new Set([...contents.keys(), ...formerPaths])].map((path) => ({ path, cells: cellsOf(path) }));
  for (let known = -1; known < files.size; ) {
    known = files.size;
    for (const { path, cells } of suspects) {
      const values = cells.map((cell) => table.readInt32BE(cell));
      const agreed = values.includes(0)
        ? undefined
        : [...groupBy(values, (value) => value)].find(([, group]) => group.length >= ROWS - 1);
      if (agreed === undefined) continue;
      files.add(path);
      toggle(table, cells, agreed[0]);
    }
    suspects = suspects.filter(
      ({ path, cells }) => !files.has(path) && cells.every((cell) => table.readInt32BE(cell) !== 0),
    );
  }
  return { files: [...files, ...suspects.map(({ path }) => path)], isExact: table.every((byte) => byte === 0) };
}
