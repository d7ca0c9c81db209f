import { lineNumber } from "../../files/fields.js";
import type { Project } from "../../structure/project.js";
import { type Located, Locator } from "../../structure/surface/locate.js";
import type { OldSymbol } from "../changes/baseline.js";
import { hasMoved } from "../changes/rows.js";
import type { Fate } from "../changes/symbols.js";
import type { MapEntry } from "../map.js";
import type { Choice } from "./choice.js";
import { entryFields } from "./entries.js";
import type { RecordedSymbol } from "./format.js";
import { recordNow, recordOf } from "./snapshot.js";

/** What accepting does to one entry. */
export interface Settlement {
  /** The fields to set. Undefined where the entry goes. */
  fields: Record<string, unknown> | undefined;
  /** Undefined where its old side is not known, so that it keeps falling to a weaker baseline. */
  record: RecordedSymbol | undefined;
  /** Whether the next detect-changes must still report it. */
  isPending: boolean;
  /** Whether the caller's choice covered it. */
  isTaken: boolean;
  old: OldSymbol | undefined;
  now: Located | undefined;
}

function knownOld(fate: Fate): OldSymbol | undefined {
  const old = fate.kind === "unverifiable" ? fate.symbol : fate.old;
  return old?.likeness ? old : undefined;
}

/** The same line in the entry's own spelling: `"L22"` stays a string with an `L`. */
export function respelt(written: MapEntry["source_line"], line: number): number | string {
  const old = lineNumber(written);
  return typeof written === "string" && old !== null
    ? written.replace(/\d+/g, (digits) => String(Math.max(line, Number(digits) + line - old)))
    : line;
}

/** An entry that reaches its symbol through a re-export keeps citing that file, as long as it still leads there. */
async function citation(
  entry: MapEntry,
  name: string,
  now: Located,
  old: OldSymbol | undefined,
  project: Project,
): Promise<Record<string, unknown>> {
  const cited = project.tree.find(entry.source_file ?? "");
  const isIndirect = cited !== undefined && cited !== now.file && cited !== old?.file;
  if (isIndirect && (await new Locator(project).find(cited, name))?.file === now.file) return {};
  const isRight = cited === now.file && now.declarations.some(({ line }) => line === lineNumber(entry.source_line));
  return isRight
    ? {}
    : {
        ...(cited !== now.file && { source_file: now.file }),
        source_line: respelt(entry.source_line, now.declarations[0].line),
      };
}

async function taken(entry: MapEntry, fate: Fate, now: Located, project: Project): Promise<Record<string, unknown>> {
  const name = (fate.kind === "found" && fate.newName) || entry.export_name;
  const {
    source_file: _file,
    source_line: _line,
    export_type,
    declared_as,
    ...described
  } = entryFields(project, name, now);
  const isAsBefore = (fate.kind === "found" && fate.changes.length === 0) || now.declarations[0].kind === "reexport";
  const keepsType =
    entry.export_type && !(fate.kind === "found" && fate.changes.some(({ kind }) => kind === "kind-changed"));
  // For a type, a model's `params` lists its fields, and the source has nothing better to put there.
  const params = described.params.length > 0 || export_type === "function" ? described.params : (entry.params ?? []);
  const fields = isAsBefore ? {} : { ...(!keepsType && { export_type }), ...described, params };
  const alias = declared_as === (entry.declared_as ?? undefined) ? {} : { declared_as };
  return { export_name: name, ...alias, ...fields, ...(await citation(entry, name, now, knownOld(fate), project)) };
}

function isUneventful(fate: Fate): boolean {
  return fate.kind === "found" && fate.changes.length === 0 && fate.newName === undefined;
}

export async function settleEntry(entry: MapEntry, fate: Fate, choice: Choice, project: Project): Promise<Settlement> {
  const old = knownOld(fate);
  const now = "now" in fate ? fate.now : undefined;
  const isTaken = choice.takesFate(fate);
  const settled = { isPending: false, isTaken, old, now };
  if (isTaken && now)
    return { ...settled, fields: await taken(entry, fate, now, project), record: await recordNow(project, now) };
  if (isTaken && fate.kind !== "unverifiable") return { ...settled, fields: undefined, record: undefined };
  // An entry that names no declaration, such as a module, is noted as such. One that a syntax error hides stays pending.
  if (fate.kind === "unverifiable" && !old && (isTaken || fate.isSettled))
    return { ...settled, fields: {}, record: { unverifiable: fate.reason } };
  const isMended = choice.mendsLines && now !== undefined && !(fate.kind === "found" && fate.newName);
  const fields = isMended ? await citation(entry, entry.export_name, now, old, project) : {};
  if (now && fate.kind === "found" && isUneventful(fate) && (isMended || !hasMoved(fate))) {
    return { ...settled, isTaken: isMended && hasMoved(fate), fields, record: await recordNow(project, now) };
  }
  const place = isMended && { file: now.file, line: now.declarations[0].line };
  return {
    ...settled,
    isPending: true,
    isTaken: false,
    fields,
    record: old && (await recordOf({ ...old, ...place })),
    old: old && { ...old, ...place },
  };
}
