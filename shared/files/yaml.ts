import { type Document, isScalar, parseAllDocuments } from "yaml";
import { causeOf, DriftkitError } from "../core/errors.js";
import type { Input } from "./input.js";

function broken(name: string, cause: string): DriftkitError {
  return new DriftkitError("invalid-yaml", `${name}: ${cause}`, "Mend the YAML at that place.");
}

function hasContent({ contents }: Document.Parsed): boolean {
  return contents !== null && !(isScalar(contents) && contents.value === null);
}

/** The one document of a YAML text, or undefined for none. A closing `---` opens an empty second one, which is ignored. */
export function parseYamlDocument({ name, content }: Pick<Input, "name" | "content">): Document.Parsed | undefined {
  // A lone CR is a line end to YAML but not to this parser. The swap keeps every offset.
  const documents = [...parseAllDocuments(content.replace(/\r(?!\n)/g, "\n"), { merge: true, logLevel: "silent" })];
  const [error] = documents.flatMap((document) => document.errors);
  if (error) throw broken(name, (error.message.split("\n")[0] ?? "").replace(/:$/, ""));
  const [first, second] = documents.filter(hasContent);
  if (second) throw broken(name, "holds more than one YAML document");
  return first;
}

export function parseYaml(input: Pick<Input, "name" | "content">): unknown {
  const document = parseYamlDocument(input);
  try {
    return document?.toJS();
  } catch (error) {
    throw broken(input.name, causeOf(error));
  }
}
