import * as z from "zod/mini";
import { today } from "../core/clock.js";
import { usageError } from "../core/errors.js";
import { strings } from "../files/fields.js";
import { requireWritable } from "../files/input.js";
import { withLock } from "../files/lock.js";
import { leavesRoot, pathKey } from "../files/paths.js";
import { validate } from "../files/validate.js";
import { rewrite, writeFiles } from "../files/write.js";
import { parseYaml } from "../files/yaml.js";
import { appendYamlItem } from "../files/yaml-edit.js";
import { type Brief, readBrief } from "../provenance/brief.js";
import { lastDecisions } from "./decisions.js";

export const AMEND_ACTIONS = ["promoted", "skipped", "excluded"] as const;
const LISTS = { promoted: "include", skipped: undefined, excluded: "exclude" } as const;

const amendment = z.looseObject({ path: z.string(), action: z.string() });
const amended = z.object({ scope: z.object({ amendments: z.array(z.unknown()) }) });

export const amendResult = z.object({ written: z.boolean(), amendment, warnings: strings });
export type AmendResult = z.infer<typeof amendResult>;

export interface AmendOptions {
  brief: string;
  action: (typeof AMEND_ACTIONS)[number];
  path: string;
  reason: string;
  category?: string | undefined;
  heuristic?: string | undefined;
  evidence?: string | undefined;
}

function requireDecision({ action, path, reason }: AmendOptions): void {
  validate(z.enum(AMEND_ACTIONS), action, "--action", "usage");
  if (path.trim() === "") throw usageError("--path is empty", "Give the path or glob that was decided on.");
  if (reason.trim() === "") throw usageError("--reason is empty", "Say why the decision was made.");
  if (leavesRoot(pathKey(path))) {
    throw usageError(`--path "${path}" leads outside the source root`, "Give it relative to that root.");
  }
}

function lists(globs: string[], path: string): boolean {
  return globs.some((glob) => pathKey(glob) === pathKey(path));
}

function warningsFor(brief: Brief, { action, path }: AmendOptions): string[] {
  return action === "promoted" && lists(brief.exclude, path) ? [`scope.exclude still lists ${path}`] : [];
}

/** The result for a decision that the brief holds already. */
function repeated(brief: Brief, options: AmendOptions): AmendResult | undefined {
  const last = lastDecisions(brief.amendments)(options.path);
  if (last?.action !== options.action) return undefined;
  const { name } = brief.input;
  const standing = validate(amended, parseYaml(brief.input), name).scope.amendments[last.index];
  return { written: false, amendment: validate(amendment, standing, name), warnings: warningsFor(brief, options) };
}

function append(brief: Brief, options: AmendOptions): AmendResult {
  const { action, path, reason, category, heuristic, evidence } = options;
  const details = Object.entries({ category, reason, heuristic, evidence }).filter(([, text]) => text);
  const record = { path, action, ...Object.fromEntries(details), date: today(), workflow: "skf-update-skill" };
  const { input } = brief;
  const list = LISTS[action];
  const listed = list && !lists(brief[list], path) ? appendYamlItem(input, ["scope", list], path) : input.content;
  const content = appendYamlItem({ ...input, content: listed }, ["scope", "amendments"], record);
  writeFiles([rewrite(options.brief, input, content)]);
  return { written: true, amendment: record, warnings: warningsFor(brief, options) };
}

/** Records a decision on a path in a brief, and changes the scope to match. */
export function amendBrief(options: AmendOptions): AmendResult {
  requireDecision(options);
  const file = requireWritable(options.brief);
  // Reading first keeps the lock from making folders for a mistyped path.
  return (
    repeated(readBrief(file), options) ??
    withLock(file, () => {
      const brief = readBrief(file);
      return repeated(brief, options) ?? append(brief, options);
    })
  );
}
