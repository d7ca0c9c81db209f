import { isRecord } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { type Input, requireContent } from "../files/input.js";
import { parseYaml } from "../files/yaml.js";
import { setYamlValue } from "../files/yaml-edit.js";
import { findFrontMatter } from "./outline.js";

export interface FrontMatter {
  input: Input;
  /** The text between the two delimiter lines. */
  yaml: string;
  /** Where that text ends in the document. */
  end: number;
  fields: Record<string, unknown>;
  body: string;
}

/** The opening `---` is YAML too. Parsing from there makes an error's line the line of the file. */
function headOf(input: Input, end: number): Input {
  return { ...input, content: input.content.slice(0, end) };
}

export function parseFrontMatter(input: Input): FrontMatter {
  const { name, content } = requireContent(input);
  const span = findFrontMatter(content);
  const hint = "Start the file with a --- line, key: value lines, and another --- line.";
  if (!span) {
    const cause = /^---\s/.test(content)
      ? "the front matter that line 1 opens is never closed"
      : "no front matter at line 1";
    throw new DriftkitError("wrong-document", `${name}: ${cause}`, hint);
  }
  const fields = parseYaml(headOf(input, span.end)) ?? {};
  if (!isRecord(fields)) throw new DriftkitError("wrong-document", `${name}: the front matter is not a mapping`, hint);
  return {
    input,
    yaml: content.slice(span.start, span.end),
    end: span.end,
    fields,
    body: content.slice(span.bodyStart),
  };
}

/** The whole document with one top-level field set or added, and no other byte changed. */
export function withField({ input, end }: FrontMatter, key: string, value: unknown): string {
  return setYamlValue(headOf(input, end), [key], value) + input.content.slice(end);
}

/**
 * `description: Use when: the user asks` is no YAML, yet agents load it, taking the rest of the line as text. To read it
 * so, the two characters that would end such a value are swapped for Unicode noncharacters, which keeps every offset.
 */
const [COLON, HASH] = ["\uFDD0", "\uFDD1"];
/** A top-level key, and a value without quotes or brackets, with the indented lines that continue it. */
const PLAIN_FIELD = /^([\w-]+:[ \t]+)([^\s"'[{|>&*!#].*)((?:[\r\n]+[ \t]+[^\s#].*)*)/gm;

const hide = (text: string): string => text.replaceAll(":", COLON).replaceAll("#", HASH);
const reveal = (text: string): string => text.replaceAll(COLON, ":").replaceAll(HASH, "#");

export interface LooseFrontMatter extends Pick<FrontMatter, "yaml" | "fields"> {
  /** The whole document with one top-level field set or added, and no other byte changed. */
  withText(key: string, text: string): string;
}

function withColonsHidden({ content }: Input): string {
  const end = findFrontMatter(content)?.end ?? 0;
  const head = content.slice(0, end).replace(PLAIN_FIELD, (field, key: string, line: string, more: string) => {
    const [beforeComment = ""] = line.split(/\s#/, 1);
    return /:(?:\s|$)/.test(beforeComment) ? key + hide(line + more) : field;
  });
  return head + content.slice(end);
}

function parseWithColons(input: Input): LooseFrontMatter {
  const matter = parseFrontMatter({ ...input, content: withColonsHidden(input) });
  const fields = Object.entries(matter.fields).map(([key, value]) => [
    key,
    typeof value === "string" ? reveal(value) : value,
  ]);
  return {
    yaml: reveal(matter.yaml),
    fields: Object.fromEntries(fields),
    withText: (key, text) => reveal(withField(matter, key, text)),
  };
}

/** Front matter as agents read a skill's: YAML, in which a top-level value may also hold a colon without quotes. */
export function parseLooseFrontMatter(input: Input): LooseFrontMatter {
  try {
    const matter = parseFrontMatter(input);
    return { yaml: matter.yaml, fields: matter.fields, withText: (key, text) => withField(matter, key, text) };
  } catch (error) {
    const isBrokenYaml = error instanceof DriftkitError && error.code === "invalid-yaml";
    if (!isBrokenYaml || reveal(input.content) !== input.content) throw error;
    return parseWithColons(input);
  }
}
