import * as z from "zod/mini";
import { sortBy, sortedSet } from "../../core/collections.js";
import { usageError } from "../../core/errors.js";
import { fixedPath } from "../../files/confine.js";
import { strings } from "../../files/fields.js";
import { Folder } from "../../files/folder.js";
import { requireFolder } from "../../files/input.js";
import { STORE_FOLDER, Store } from "../../files/store.js";
import type { ItemClass } from "./locations.js";
import { type EnvironmentOptions, gap, itemClass, type Part } from "./model.js";
import { redactProse, redactText } from "./secrets.js";
import { survey } from "./survey.js";

export const REQUIREMENTS_STORE = `${STORE_FOLDER}/requirements.json`;

const CREDENTIAL = /^env:[A-Za-z_]\w*$/;

const need = z.object({ class: itemClass, name: z.string(), purpose: z.string(), source: z.string() });
export const requirement = z.extend(need, { credentials: z.array(z.string().check(z.regex(CREDENTIAL))) });
export type Requirement = z.output<typeof requirement>;

export const requirementsResult = z.object({
  missing: z.array(need),
  missing_credentials: strings,
  /** Those of `missing` that may be met in a place that was not read. */
  unchecked: z.array(need),
  not_read: z.array(gap),
  ok: z.boolean(),
  warnings: z.optional(strings),
});
export type RequirementsResult = z.output<typeof requirementsResult>;

export interface RequireOptions {
  root?: string | undefined;
  class: ItemClass;
  name: string;
  purpose: string;
  source: string;
  credential?: string[] | undefined;
}

function requirementsStore(root: string) {
  return new Store(fixedPath(root, REQUIREMENTS_STORE), {
    version: 1,
    schema: z.object({ requirements: z.array(requirement) }),
  });
}

/** Declares a need, in place of any earlier one of the same class and name. */
export function addRequirement({ root = ".", credential = [], ...given }: RequireOptions): Requirement {
  requireFolder(root);
  // The value is not echoed: it may be the secret itself.
  if (!credential.every((each) => CREDENTIAL.test(each) && redactProse(each) === each))
    throw usageError("--credential must have the form env:NAME", "Name the variable, never its value.");
  if ([given.name, given.purpose, given.source].some((text) => text.trim() === ""))
    throw usageError("the name, --purpose or --source is empty", "Give all three.");
  const added = {
    class: given.class,
    name: redactProse(given.name.normalize("NFC")),
    purpose: redactText(given.purpose),
    source: redactText(given.source),
    credentials: sortedSet(credential),
  };
  const nameOf = (each: Requirement): string => `${each.class}\0${each.name}`;
  requirementsStore(root).update((old) => {
    const others = old?.requirements.filter((each) => nameOf(each) !== nameOf(added)) ?? [];
    return { requirements: sortBy([...others, added], nameOf) };
  });
  return added;
}

function isMet({ class: kind, name }: Requirement, parts: Part[]): boolean {
  const named = parts.filter(
    (part) => part.class === kind && (part.name === name || (kind === "plugins" && part.name.startsWith(`${name}@`))),
  );
  // A plugin that is switched off stays in the cache.
  const switches = named.filter((part) => kind === "plugins" && part.path.endsWith(".json"));
  return (switches.length > 0 ? switches : named).some((part) => kind === "settings" || !part.disabled);
}

/** Lists the declared requirements that this machine lacks. */
export function checkRequirements({ root = ".", allowOutside = false }: EnvironmentOptions = {}): RequirementsResult {
  const project = new Folder(root);
  const needs = requirementsStore(root).read()?.requirements ?? [];
  const versions = needs.some((each) => each.class === "harness_version");
  const { parts, gaps } = needs.length > 0 ? survey(project, allowOutside, { versions }) : { parts: [], gaps: [] };
  const missing = needs.filter((each) => !isMet(each, parts)).map(({ credentials: _, ...rest }) => rest);
  const variables = sortedSet(needs.flatMap(({ credentials }) => credentials.map((each) => each.slice("env:".length))));
  const unset = variables.filter((name) => !process.env[name]);
  return {
    missing,
    missing_credentials: unset,
    unchecked: gaps.some(({ failed }) => !failed) ? missing : [],
    not_read: gaps,
    ok: missing.length === 0 && unset.length === 0,
    ...(needs.length === 0 && { warnings: ["no requirement is declared"] }),
  };
}
