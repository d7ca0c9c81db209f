import { uniqueBy } from "../core/collections.js";
import { pathKey } from "../files/paths.js";
import { isInside, mergeSpans, type Span } from "../files/text.js";
import { linesOf, type Outline, outlineOf } from "../markdown/outline.js";

interface ScopeCandidate {
  path: string;
  evidence: string;
}

export interface OutOfScope {
  candidates: ScopeCandidate[];
  /** Bullets and rows in which no path was found. */
  unparsed: string[];
}

const SECTION = /^[*_`]*out[-‐‑–]of[-‐‑–]scope/i;
const BULLET = /^(\s*)(?:[-*+]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?(.*)$/;
const CODE_PATH = /^[*_]{0,2}\[?(`+)(?!`)(.+?)\1(?:\]\([^)]*\))?[*_]{0,2}(.*)$/;
const BARE_PATH = /^(\S+?)(\s*—.*|\s+[-–]+\s.*|\s*:(?:\s.*)?|)$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const RULE = /^\s*(?:[-*_]\s*){3,}$/;

/** The lines under the wanted headings, subsections included. Headings, fenced code and comments are blank. */
function sectionLines(text: string): string[] {
  const outline = outlineOf(text);
  const comments = commentsOf(text, outline);
  const sections: Span[] = [];
  let open: { level: number; span: Span } | undefined;
  for (const { level, text: title, start } of outline.headings) {
    if (isInside(comments, start)) continue;
    if (open && level <= open.level) {
      open.span.end = start;
      open = undefined;
    }
    if (open || !SECTION.test(title)) continue;
    open = { level, span: { start, end: text.length } };
    sections.push(open.span);
  }
  const hidden = mergeSpans([...outline.fences, ...outline.headings, ...comments]);
  return linesOf(text)
    .filter(({ start }) => isInside(sections, start))
    .map((line) => (isInside(hidden, line.start) ? "" : line.text));
}

function commentsOf(text: string, { fences }: Outline): Span[] {
  const comments: Span[] = [];
  for (const { index: start } of text.matchAll(/^[ \t]*<!--/gm)) {
    if (isInside(fences, start) || isInside(comments, start)) continue;
    const end = text.indexOf("-->", start);
    if (end === -1) break;
    comments.push({ start, end });
  }
  return comments;
}

const looksLikePath = (word: string): boolean => /\/|\.[\w*]/.test(word) && !/^[*_(]*n\/a\W*$/i.test(word);

/** The path that a bullet or cell begins with, and what follows it. */
function leadingPath(text: string): ScopeCandidate | undefined {
  const [, , coded, afterCode = ""] = CODE_PATH.exec(text) ?? [];
  const [, word = "", afterWord = ""] = BARE_PATH.exec(text) ?? [];
  const bare = word.replace(/^\*\*([^/*].*[^/*])\*\*$/, "$1");
  const path = coded?.trim() ?? (looksLikePath(bare) ? bare : "");
  const evidence = (coded ? afterCode : afterWord).replace(/^\s*(?:[—–:]|-+)/, "").trim();
  return path === "" ? undefined : { path, evidence };
}

export function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll("\\|", "|").trim());
}

function fromRow(row: string, header: string[]): ScopeCandidate | undefined {
  const cells = cellsOf(row);
  const named = header.findIndex((title) => /\b(?:path|glob)s?\b|^\W*file\W*$/i.test(title));
  const column = named === -1 ? Math.max(0, cells.findIndex(leadingPath)) : named;
  const cell = cells[column] ?? "";
  // Under a heading that says "Path", a name needs no slash or dot to be one.
  const isName = named !== -1 && /[\p{L}\p{N}]/u.test(cell) && !/^[*_(]*(?:none|n\/a)\b/i.test(cell);
  const path = leadingPath(cell)?.path ?? (isName ? cell : undefined);
  const evidence = cells[header.findIndex((title) => /evidence/i.test(title))] ?? cells[column + 1] ?? "";
  return path === undefined ? undefined : { path, evidence };
}

/** The paths that a drift report lists as out of scope, each once, in the report's order. */
export function readOutOfScope(text: string): OutOfScope {
  const candidates: ScopeCandidate[] = [];
  const unparsed: string[] = [];
  const lines = sectionLines(text);
  let header: string[] = [];
  let item: { candidate: ScopeCandidate; indent: number } | undefined;
  const take = (line: string, candidate: ScopeCandidate | undefined): void => {
    if (candidate) candidates.push(candidate);
    else unparsed.push(line.trim());
  };
  for (const [index, line] of lines.entries()) {
    const [, { length: indent } = "", bullet] = BULLET.exec(line) ?? [];
    if (line.trim() === "" || RULE.test(line)) {
      header = [];
      item = undefined;
    } else if (bullet !== undefined) {
      const candidate = leadingPath(bullet.trim());
      // A bullet under a candidate is a detail of it, such as an export's name, unless it names a path of its own.
      if (item && indent > item.indent + 1 && !looksLikePath(candidate?.path ?? "")) continue;
      take(line, candidate);
      item = candidate && { candidate, indent };
    } else if (line.includes("|") && TABLE_RULE.test(lines[index + 1] ?? "")) {
      header = cellsOf(line);
    } else if (line.trimStart().startsWith("|") || (header.length > 0 && line.includes("|"))) {
      if (!TABLE_RULE.test(line)) take(line, fromRow(line, header));
    } else if (item && /^\s/.test(line)) {
      item.candidate.evidence += (item.candidate.evidence === "" ? "" : " ") + line.trim();
    }
  }
  return { candidates: uniqueBy(candidates, ({ path }) => pathKey(path)), unparsed };
}
