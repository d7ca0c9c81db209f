import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, isSeq } from "yaml";
import * as z from "zod/mini";
import { DriftkitError } from "../core/errors.js";
import { optionalList, optionalString } from "../files/fields.js";
import { validate } from "../files/validate.js";
import { parseYamlDocument } from "../files/yaml.js";
import { type FrontMatter, parseFrontMatter } from "../markdown/front-matter.js";

const measure = z.nullish(z.union([z.number(), z.string()]));

export const planFields = z.looseObject({
  fingerprint: optionalString,
  title: optionalString,
  area: optionalString,
  systems: optionalList(z.string()),
  paths: optionalList(z.string()),
  verdict: optionalString,
  confidence: measure,
  score: measure,
  windowCommits: measure,
  lookbackFixes: measure,
  runId: optionalString,
  trigger: z.nullish(z.enum(["nightly", "bug"])),
  source: optionalString,
  jira: optionalString,
  summary: optionalString,
});
export type PlanFields = z.output<typeof planFields>;

function documentOf({ input, end }: FrontMatter) {
  return parseYamlDocument({ name: input.name, content: input.content.slice(0, end) });
}

/** YAML takes an unquoted `runId: 007` for the number 7. A field that holds text keeps what was written. */
function asWritten(node: unknown, value: unknown): unknown {
  if (isSeq(node) && Array.isArray(value)) return node.items.map((item, index) => asWritten(item, value[index]));
  return isScalar(node) && (typeof value === "number" || typeof value === "boolean") ? node.source : value;
}

/** A null list is an empty one. */
export function withLists(fields: PlanFields): PlanFields {
  return { ...fields, ...(fields.systems === null && { systems: [] }), ...(fields.paths === null && { paths: [] }) };
}

/** The fields, not yet checked: a write may be what mends a wrong one. */
export function writtenFields(matter: FrontMatter): Record<string, unknown> {
  const document = documentOf(matter);
  const fields = { ...matter.fields };
  for (const [key, schema] of Object.entries(planFields.shape)) {
    if (schema.safeParse(fields[key]).success) continue;
    const value = asWritten(document?.get(key, true), fields[key]);
    fields[key] = typeof value === "string" && (key === "systems" || key === "paths") ? [value] : value;
  }
  return fields;
}

export function fieldsOf(matter: FrontMatter): PlanFields {
  return withLists(validate(planFields, writtenFields(matter), matter.input.name));
}

/** The document less the lines of one field. */
export function withoutField(matter: FrontMatter, key: string): FrontMatter {
  const { input } = matter;
  const map = documentOf(matter)?.contents;
  const pair = isMap(map) && !map.flow && map.items.find((each) => isScalar(each.key) && each.key.value === key);
  if (pair) {
    const last = (isSeq(pair.value) && !pair.value.flow ? pair.value.items.at(-1) : pair.value) ?? pair.key;
    const head = input.content.slice(0, pair.key.range[0]).replace(/ +$/, "");
    const tail = input.content.slice(last.range[1] - 1).replace(/^[^\r\n]*(?:\r\n?|\n)/, "");
    const result = parseFrontMatter({ ...input, content: head + tail });
    const { [key]: _removed, ...rest } = matter.fields;
    if (isDeepStrictEqual(result.fields, rest)) return result;
  }
  const hint = "Nothing was written. Give the field a value, or remove it by hand.";
  throw new DriftkitError("would-overwrite", `${input.name}: ${key} cannot be removed by itself`, hint);
}
