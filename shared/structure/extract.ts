import { remember } from "../core/collections.js";
import { hashedText } from "../files/hashed-text.js";
import { isBinary } from "../files/text.js";
import { pointedHash } from "../git/lfs.js";
import { type Content, LFS_POINTER, MAX_SOURCE_BYTES, TOO_LARGE } from "../trees/tree.js";
import { assessDamage } from "./damage.js";
import type { Language } from "./language.js";
import { gatherMembers, resolveAliases } from "./members.js";
import type { FileStructure, Unparsed } from "./model.js";
import { Reader } from "./reader.js";
import type { LanguageRegistry } from "./registry.js";
import { SyntaxNode } from "./syntax/node.js";
import { parse, parseSync } from "./syntax/parser.js";
import { Lexer } from "./syntax/tokens.js";

const MAX_NESTING = 500;
const TOO_DEEP = "nested too deeply";
/** Minified code has lines of thousands of characters. A long string, comment or list of data makes no file minified. */
const MINIFIED = { size: 10_000, averageLine: 2000, marks: 200, marksPerLine: 20 };
const STRING_OR_COMMENT = /(["'`])(?:(?!\1)[^\\\n]|\\.)*\1?|(?<!\S)(?:\/\/|# ).*/g;
const MANY_ERRORS = { count: 10, perLine: 0.25, share: 0.5 };

const lexers = new Map<Language, Lexer>();

export function lexerOf(language: Language): Lexer {
  return remember(lexers, language, () => new Lexer(language.lexicon));
}

/** What each byte does to the depth of brackets. A table spares the loop the branches that it would mispredict. */
const DEPTH_STEPS = Int8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return Number("([{".includes(character)) - Number(")]}".includes(character));
});

/** A rough count that takes no notice of strings or comments, made before the parser is trusted with the text. */
function survey(utf8: Buffer): { lines: number; deepest: number; isBalanced: boolean } {
  let lines = 1;
  let depth = 0;
  let deepest = 0;
  for (let index = 0; index < utf8.length; index++) {
    const byte = utf8[index] ?? 0;
    if (byte === 10) lines++;
    depth += DEPTH_STEPS[byte] ?? 0;
    if (depth > deepest) deepest = depth;
  }
  return { lines, deepest, isBalanced: depth === 0 };
}

function isMinified(source: string, lines: number): boolean {
  if (source.length <= MINIFIED.size || source.length / lines <= MINIFIED.averageLine) return false;
  const marks = source.replace(STRING_OR_COMMENT, "").replace(/[^(;=]+/g, "").length;
  return marks > MINIFIED.marks && marks / lines > MINIFIED.marksPerLine;
}

function isMostlyErrors({ source, damage }: FileStructure, errors: number, lines: number): boolean {
  const damaged = damage.reduce((sum, { start, end }) => sum + end - start, 0);
  return (
    damaged > source.length * MANY_ERRORS.share || (errors >= MANY_ERRORS.count && errors > lines * MANY_ERRORS.perLine)
  );
}

export interface ExtractOptions {
  registry: LanguageRegistry;
  /** Whether to fill in signatures, literal values and lines. */
  detailed: boolean;
}

/** A text that the parser can be trusted with. */
interface Parsable {
  source: string;
  language: Language;
  lines: number;
  isBalanced: boolean;
}

function parsable(path: string, content: Content, registry: LanguageRegistry): Parsable | Unparsed {
  if (!Buffer.isBuffer(content)) return content;
  const language = registry.forPath(path);
  if (language === undefined) return { reason: "no extractor for this language" };
  if (content.length > MAX_SOURCE_BYTES) return { reason: TOO_LARGE };
  if (pointedHash(content)) return { reason: LFS_POINTER };
  if (isBinary(content)) return { reason: "binary" };
  const source = hashedText(content);
  const { lines, deepest, isBalanced } = survey(Buffer.from(source));
  if (deepest > MAX_NESTING) return { reason: TOO_DEEP };
  if (isMinified(source, lines)) return { reason: "generated: its code is on one line" };
  return { source, language: language.dialect?.(source, path) ?? language, lines, isBalanced };
}

function read(
  root: SyntaxNode,
  { source, language, lines, isBalanced }: Parsable,
  isDetailed: boolean,
): FileStructure | Unparsed {
  const reader = new Reader(source, language, lexerOf(language), isDetailed);
  const { structure } = reader;
  reader.readFile(root);
  const errors = assessDamage(root, reader, lexerOf(language), !isBalanced || language.keywordBlocks === true);
  if (isMostlyErrors(structure, errors, lines)) {
    return {
      reason: `syntax errors through most of the file${structure.damage[0] ? `, from line ${structure.damage[0].line}` : ""}`,
    };
  }
  gatherMembers(structure);
  resolveAliases(structure);
  language.finish?.(structure);
  return structure;
}

function prepared({ source, language }: Parsable): string {
  return language.prepare?.(source) ?? source;
}

/** The stack runs out on nesting that has no brackets, such as thousands of `else if`. */
function asUnparsed(error: unknown): Unparsed {
  if (error instanceof RangeError) return { reason: TOO_DEEP };
  throw error;
}

/** The one extractor: a file's imports, exports and declarations, or the reason why they cannot be had. */
export async function extract(
  path: string,
  content: Content,
  { registry, detailed }: ExtractOptions,
): Promise<FileStructure | Unparsed> {
  try {
    const text = parsable(path, content, registry);
    if ("reason" in text) return text;
    const root = await parse(prepared(text), text.language.grammar, registry.grammars());
    return root instanceof SyntaxNode ? read(root, text, detailed) : root;
  } catch (error) {
    return asUnparsed(error);
  }
}

/** `extract`, on this thread. */
export function extractSync(
  path: string,
  content: Content,
  { registry, detailed }: ExtractOptions,
): FileStructure | Unparsed {
  try {
    const text = parsable(path, content, registry);
    if ("reason" in text) return text;
    const root = parseSync(prepared(text), text.language.grammar, registry.grammars());
    return root instanceof SyntaxNode ? read(root, text, detailed) : root;
  } catch (error) {
    return asUnparsed(error);
  }
}
