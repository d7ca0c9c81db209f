import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { parseDocument } from "yaml";
import { isRecord } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import { contentHash, sha256 } from "../../files/hash.js";
import { extensionOf, nameOf } from "../../files/paths.js";
import { cleanText, isBinary, lineFinder } from "../../files/text.js";
import { redact, redactProse, redactText } from "./secrets.js";

const CONFIGURATION = /^\.?(?:mcp|hooks|plugin|settings|gemini-extension)\.json$/;

/** Its message names a place and never quotes the file, as the parsers' own messages do. */
export class Unparsed extends Error {}

function parseData(text: string, path: string): unknown {
  if (extensionOf(path) === "toml") {
    try {
      return parseToml(text, { integersAsBigInt: "asNeeded" });
    } catch (error) {
      throw new Unparsed(`broken TOML${error instanceof TomlError ? ` at line ${error.line}` : ""}`);
    }
  }
  const errors: ParseError[] = [];
  const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
  if (errors[0]) throw new Unparsed(`broken JSON at line ${lineFinder(text)(errors[0].offset)}`);
  return value;
}

export function parseSettings(bytes: Buffer, path: string): Record<string, unknown> {
  const value = parseData(cleanText(bytes), path);
  if (isRecord(value)) return value;
  throw new Unparsed("its top level is not an object");
}

function canonicalYaml(text: string): string {
  const document = parseDocument(text, { logLevel: "silent" });
  return document.errors.length > 0 ? redactText(text) : JSON.stringify(redact(document.toJS()));
}

/** Front matter may declare servers and hooks, with their secrets. */
function canonicalMarkdown(text: string): string {
  const [whole, front] = /^---\n(.*?)\n---(?:\n|$)/s.exec(text) ?? [];
  if (whole === undefined || front === undefined) return redactProse(text);
  return `${canonicalYaml(front)}\n${redactProse(text.slice(whole.length))}`;
}

/** What counts of a file: not its encoding, its line ends, the layout of its data, or its secrets. */
export function canonicalFile(bytes: Buffer, path: string): string {
  if (isBinary(bytes)) return sha256(bytes);
  const text = cleanText(bytes).replace(/\n$/, "");
  const extension = extensionOf(path);
  if (extension === "md" || extension === "mdc") return canonicalMarkdown(text);
  if (extension === "yaml" || extension === "yml") return canonicalYaml(text);
  if (extension !== "json" && extension !== "toml") return redactProse(text);
  try {
    return JSON.stringify(redact(parseData(text, path)));
  } catch (error) {
    if (!(error instanceof Unparsed)) throw error;
    if (CONFIGURATION.test(nameOf(path))) throw new Unparsed(`${nameOf(path)}: ${error.message}`);
    return redactText(text);
  }
}

/** Returns a function that spells the home folder as `~`. */
export function homeHider(homes: readonly string[]): (text: string) => string {
  const spellings = homes
    .filter((home) => home.length > 1)
    .flatMap((home) => [home, JSON.stringify(home).slice(1, -1)]);
  if (spellings.length === 0) return (text) => text;
  const pattern = new RegExp(`(?:${spellings.map(escapeRegExp).join("|")})(?![\\w.-])`, "g");
  return (text) => text.replace(pattern, "~");
}

/** A shared file may name one person's home folder, so the text is also hashed as it is written. */
export function hashesOf(text: string, hideHome: (text: string) => string): { hash: string; literal: string } {
  const portable = hideHome(text);
  const hash = contentHash(portable);
  return { hash, literal: portable === text ? hash : contentHash(text) };
}
