import { expect, test } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { sandbox } from "./sandbox.js";

/** A repository with one commit for each set of files. In a later set, null deletes a file. */
export function historyOf(...commits: Record<string, unknown>[]) {
  const box = sandbox();
  for (const files of commits) {
    const entries = Object.entries(files);
    for (const [path] of entries.filter(([, content]) => content === null)) box.git("rm", "-rq", "--", path);
    box.commit(Object.fromEntries(entries.filter(([, content]) => content !== null)));
  }
  return box;
}

/** The broken references after the last commit, each as `file:line kind text`. */
export async function brokenAfter(...commits: Record<string, unknown>[]): Promise<string[]> {
  const { references } = await verifyReferences({ root: historyOf(...commits).root });
  return references.map(({ file, line, kind, text }) => `${file}:${line} ${kind} ${text}`);
}

type Files = Record<string, unknown>;

/** The verdicts on one line: `holds`, `broken`, or the rule that leaves it unknown. */
function verdictsAt({ references }, place: string): string[] {
  const onLine = references.filter(({ file, line }) => `${file}:${line}` === place);
  return onLine.map(({ verdict, rule }) => rule ?? verdict);
}

/**
 * Tests a rule both ways, in one repository with a commit for each set of files. The rule silences a reference at
 * `quiet`, where nothing is broken, and a much like one at `broken` is reported. A place is `file:line`.
 */
export function bothWays(id: string, { quiet, broken }: { quiet: string; broken: string }, ...commits: Files[]): void {
  test(`the rule ${id}`, async () => {
    const result = await verifyReferences({ root: historyOf(...commits).root, all: true });
    const silenced = verdictsAt(result, quiet);
    expect(silenced).toContain(id);
    expect(silenced).not.toContain("broken");
    expect(verdictsAt(result, broken)).toContain("broken");
  });
}
