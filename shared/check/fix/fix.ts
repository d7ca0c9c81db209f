import * as z from "zod/mini";
import { groupBy, sortBy, uniqueBy } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { count, fieldsFor, strings } from "../../files/fields.js";
import { withLockAsync } from "../../files/lock.js";
import { rewrite, writeFiles } from "../../files/write.js";
import { NO_CONFIG, readConfig } from "../config.js";
import { readContext } from "../context/context.js";
import { CONFIG_FILE, projectRoot } from "../project.js";
import { distinctFindings, report } from "../report.js";
import { Workspace, type WorkspaceOptions } from "../workspace.js";
import { keyOf, type Mend, type Placed } from "./edits.js";
import { Planner } from "./plan.js";
import { tryOut } from "./trial.js";

export const fixDocsResult = z.object({
  edits: z.array(
    z.object({ file: z.string(), line: count, column: count, ...fieldsFor(["before", "after"], z.string()) }),
  ),
  files_written: count,
  /** The errors that need a person. */
  errors_left: count,
  /** The edits that were not made, and why. */
  notes: strings,
});
export type FixDocsResult = z.infer<typeof fixDocsResult>;

export interface FixDocsOptions extends WorkspaceOptions {
  root?: string;
  dryRun?: boolean;
}

function editsOf(mends: readonly Mend[]): Placed[] {
  const edits = mends.flatMap((mend) => (mend.obstacle === undefined ? mend.edits : []));
  return sortBy(
    uniqueBy(edits, keyOf),
    ({ file }) => file,
    ({ line }) => line,
    ({ column }) => column,
  );
}

function textsAfter(mends: readonly Mend[], planner: Planner): Map<string, string> {
  const byFile = groupBy(editsOf(mends), ({ file }) => file);
  return new Map([...byFile].map(([file, edits]) => [file, planner.page(file).with(edits)]));
}

async function fixIn(root: string, options: FixDocsOptions): Promise<FixDocsResult> {
  const workspace = new Workspace(root, options);
  const config = readConfig(root) ?? NO_CONFIG;
  const context = await readContext(workspace, config);
  const unread = context.unread.map(({ file, reason }) => `${file} cannot be read: ${reason}`);
  if (context.documents.length === 0) {
    const hint = "Run it at the project's root. A symlink is not read, since it could lead outside.";
    throw new DriftkitError("not-found", `nothing to fix: ${unread[0] ?? "no document was found"}`, hint);
  }
  const reported = report(context, config);
  const planner = new Planner(context);
  const mends = planner.plan(reported);
  await tryOut(mends, context.verdicts, async (tried) => {
    const edited = new Workspace(root, options);
    for (const [file, text] of textsAfter(tried, planner)) edited.project.disk.pretend(file, Buffer.from(text));
    return (await readContext(edited, config)).verdicts;
  });
  const [edits, texts] = [editsOf(mends), textsAfter(mends, planner)];
  const writes = context.documents.flatMap((input) => {
    const content = texts.get(input.name);
    return content === undefined ? [] : rewrite(workspace.locate(input.name), input, content);
  });
  if (!options.dryRun) writeFiles(writes);
  const made = new Set(edits.map(keyOf));
  const left = reported.filter(({ finding: { severity, file, line, column }, draft: { replacement } }) => {
    const { line: at, column: from } = replacement ?? { line, column };
    return severity === "error" && !made.has(`${file}:${at}:${from}`);
  });
  const refused = mends.flatMap(({ edits: [{ file, line }], obstacle }) =>
    obstacle === undefined ? [] : `${file}:${line} was not fixed: ${obstacle}`,
  );
  return {
    edits: edits.map(({ file, line, column, text, by }) => ({ file, line, column, before: text, after: by })),
    files_written: options.dryRun ? 0 : writes.length,
    errors_left: distinctFindings(left).length,
    notes: [...unread, ...refused],
  };
}

/** Makes the edits to documents that are certain, and changes no other byte. */
export async function fixDocs(options: FixDocsOptions = {}): Promise<FixDocsResult> {
  const root = projectRoot(options.root ?? ".");
  const fix = () => fixIn(root, options);
  return options.dryRun ? fix() : withLockAsync(fixedPath(root, CONFIG_FILE), fix);
}
