import { type Document, isScalar, LineCounter, parseAllDocuments, visit } from "yaml";
import { causeOf, DriftkitError } from "../core/errors.js";
import type { Input } from "./input.js";

function broken(name: string, cause: string): DriftkitError {
  return new DriftkitError("invalid-yaml", `${name}: ${cause}`, "Mend the YAML at that place.");
}

function hasContent({ contents }: Document.Parsed): boolean {
  return contents !== null && !(isScalar(contents) && contents.value === null);
}

/** Turns a Markdown fence around the whole text into two comments, which keeps every offset. */
function withoutFence(text: string): string {
  const [first, last] = [text.length - text.trimStart().length, text.trimEnd().lastIndexOf("\n") + 1];
  const isWrapped =
    /^(?:```|~~~)/.test(text.slice(first)) && last > first && /^(?:`{3,}|~{3,})\s*$/.test(text.slice(last));
  return isWrapped ? `${text.slice(0, first)}#${text.slice(first + 1, last)}#${text.slice(last + 1)}` : text;
}

/** Where a key is given a second time. The parser's own check takes quadratic time in the size of a mapping. */
function repeatedKeyIn(document: Document.Parsed): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(key.value)) offset ??= key.range?.[0] ?? 0;
        seen.add(key.value);
      }
    },
  });
  return offset;
}

/** The one document of a YAML text, or undefined for none. A closing `---` opens an empty second one, which is ignored. */
export function parseYamlDocument({ name, content }: Pick<Input, "name" | "content">): Document.Parsed | undefined {
  // A lone CR is a line end to YAML but not to this parser. The swap keeps every offset.
  const text = withoutFence(content.replace(/\r(?!\n)/g, "\n"));
  const lineCounter = new LineCounter();
  const documents = [...parseAllDocuments(text, { merge: true, logLevel: "silent", uniqueKeys: false, lineCounter })];
  const [error] = documents.flatMap((document) => document.errors);
  if (error)
    throw broken(
      name,
      (error.message.split("\n")[0] ?? "")
        .replace(/:$/, "")
        .replace("Maximum call stack size exceeded", "nested too deeply"),
    );
  const [first, second] = documents.filter(hasContent);
  if (second) throw broken(name, "holds more than one YAML document");
  const repeated = first && repeatedKeyIn(first);
  if (repeated === undefined) return first;
  const { line, col } = lineCounter.linePos(repeated);
  throw broken(name, `Map keys must be unique at line ${line}, column ${col}`);
}

export function parseYaml(input: Pick<Input, "name" | "content">): unknown {
  const document = parseYamlDocument(input);
  try {
    return document?.toJS();
  } catch (error) {
    throw broken(input.name, causeOf(error));
  }
}

export function parseYamlOrUndefined(content: string): unknown {
  try {
    return parseYaml({ name: "", content });
  } catch {
    return undefined;
  }
}
