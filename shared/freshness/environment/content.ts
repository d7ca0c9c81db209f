import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { parseDocument } from "yaml";
import { isRecord } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import { contentHash, sha256 } from "../../files/hash.js";
import { hashedText } from "../../files/hashed-text.js";
import { extensionOf, nameOf } from "../../files/paths.js";
import { isBinary, lineFinder } from "../../files/text.js";
import { CLUES } from "./clues.js";
import { PLAIN_CLUES } from "./plain-values.js";
import { type Clues, NO_CLUES, redact, redactProse, redactText } from "./secrets.js";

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
  const value = parseData(hashedText(bytes), path);
  if (isRecord(value)) return value;
  throw new Unparsed("its top level is not an object");
}

function canonicalYaml(text: string, clues: Clues): string {
  const document = parseDocument(text, { logLevel: "silent" });
  return document.errors.length > 0 ? redactText(text) : JSON.stringify(redact(document.toJS(), "", "", clues));
}

/** Front matter may declare servers and hooks, with their secrets. */
function canonicalMarkdown(text: string, clues: Clues): string {
  const [whole, front] = /^---\n(.*?)\n---(?:\n|$)/s.exec(text) ?? [];
  if (whole === undefined || front === undefined) return redactProse(text) + clues.ofProse(text);
  const body = text.slice(whole.length);
  return `${canonicalYaml(front, clues)}\n${redactProse(body)}${clues.ofProse(body)}`;
}

/** What counts of a file: not its encoding, its line ends, the layout of its data, or its secrets. */
export function canonicalFile(bytes: Buffer, path: string, clues: Clues): string {
  if (isBinary(bytes)) return sha256(bytes);
  const text = hashedText(bytes).replace(/\n$/, "");
  const extension = extensionOf(path);
  if (extension === "md" || extension === "mdc") return canonicalMarkdown(text, clues);
  if (extension === "yaml" || extension === "yml") return canonicalYaml(text, clues);
  if (extension !== "json" && extension !== "toml") return redactProse(text) + clues.ofProse(text);
  try {
    return JSON.stringify(redact(parseData(text, path), "", "", clues));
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

export const HASH_NAMES = ["hash", "literal", "fine", "fine_literal", "full", "full_literal"] as const;
export type Hashes = Record<(typeof HASH_NAMES)[number], string> & { exposed: boolean };

/** A shared file may name one person's home folder, so each text is also hashed as it is written. `scripts` is the text of what the item runs. */
export function hashesOf(masked: (clues: Clues) => string, hideHome: (text: string) => string, scripts = ""): Hashes {
  const both = (text: string): [string, string] => {
    const portable = hideHome(text);
    const hash = contentHash(portable);
    return [hash, portable === text ? hash : contentHash(text)];
  };
  const coarse = masked(NO_CLUES);
  const exposed = coarse.includes("\\n") && coarse !== masked({ ...NO_CLUES, unfold: CLUES.unfold });
  const [hash, literal] = both(coarse);
  const [fine, fine_literal] = both(masked(CLUES));
  const [full, full_literal] = both(masked(PLAIN_CLUES) + scripts);
  return { hash, literal, fine, fine_literal, full, full_literal, exposed };
}
