import { isUtf8 } from "node:buffer";
import { inert } from "../../core/quoting.js";
import { hunks, quoted } from "../../files/patch.js";

export interface Rewritten {
  /** From the top of the repository, as git wants it. */
  path: string;
  before: Buffer;
  after: Buffer;
}

/** What `git apply` takes. It passes over a line of text between two files, which is where a patch says what it lacks. */
export function patchOf(files: readonly Rewritten[]): string {
  const lines = files.flatMap(({ path, before, after }) => {
    if (!isUtf8(before))
      return `# ${inert(path)} is left out, since a patch cannot hold its encoding. Run driftkit fix on it.`;
    const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)];
    return [`diff --git ${a} ${b}`, `--- ${a}`, `+++ ${b}`, ...hunks(before.toString(), after.toString())];
  });
  return lines.map((line) => `${line}\n`).join("");
}
