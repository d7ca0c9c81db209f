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
