import * as z from "zod/mini";
import { isRecord } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { optionalList, optionalString } from "../files/fields.js";
import { splitGlobs } from "../files/globs.js";
import { type Input, readInput, requireContent } from "../files/input.js";
import { pathKey } from "../files/paths.js";
import { validate } from "../files/validate.js";
import { parseYaml } from "../files/yaml.js";

const globs = z.nullish(z.union([z.array(z.string()), z.string()]));
const amendment = z.object({ path: optionalString, action: optionalString, category: optionalString });

const briefDocument = z.object({
  scope: z.nullish(z.object({ include: globs, exclude: globs, amendments: optionalList(amendment) })),
  scripts_intent: optionalString,
  assets_intent: optionalString,
});

/** What the helpers read of a skill's brief. */
export interface Brief {
  input: Input;
  include: string[];
  exclude: string[];
  amendments: z.infer<typeof amendment>[];
  wants: { script: boolean; asset: boolean };
}

export function parseBrief(input: Input): Brief {
  const value = parseYaml(requireContent(input));
  if (!isRecord(value) || !("scope" in value || "name" in value)) {
    const message = `${input.name}: not a skill brief: it has neither "scope" nor "name"`;
    throw new DriftkitError("wrong-document", message, "Give the skill's skill-brief.yaml.");
  }
  const { scope, scripts_intent, assets_intent } = validate(briefDocument, value, input.name);
  // People put several globs on one line.
  const list = (written: z.infer<typeof globs>): string[] => [written ?? []].flat().flatMap(splitGlobs);
  return {
    input,
    include: list(scope?.include),
    exclude: list(scope?.exclude),
    amendments: scope?.amendments ?? [],
    wants: { script: scripts_intent !== "none", asset: assets_intent !== "none" },
  };
}

/** The paths whose last amendment promotes them as documents. A promotion that widens the scope is of code. */
export function promotedPaths({ amendments }: Brief): string[] {
  const last = new Map(amendments.flatMap((each) => (each.path && each.action ? [[pathKey(each.path), each]] : [])));
  return [...last].flatMap(([path, { action, category }]) =>
    action?.trim().toLowerCase() === "promoted" && category !== "scope-expansion" ? path : [],
  );
}

export function readBrief(path: string): Brief {
  return parseBrief(readInput(path));
}
