import { sortBy } from "../core/collections.js";
import { shortDigest } from "../files/hash.js";
import { lastBefore, lineFinder, mergeSpans, type Span } from "../files/text.js";
import type { Damage, Declaration } from "./model.js";
import type { Reader, Skipped } from "./reader.js";
import type { SyntaxNode } from "./syntax/node.js";
import type { Lexer } from "./syntax/tokens.js";

/** Tells the syntax errors that could hide a declaration from those that lie safely inside a body. */

/** A body with a line that is indented no deeper than its own header may have swallowed what follows it. */
function mayHaveSwallowed(source: string, { start, end, ownerStart }: Skipped): boolean {
  const lineStart = source.lastIndexOf("\n", ownerStart - 1) + 1;
  const indent = source.slice(lineStart, ownerStart + 1).search(/\S|$/);
  return new RegExp(`\\n[ \\t]{0,${indent}}[\\w@<=>]`).test(source.slice(start, end));
}

/** The last top-level node, where the parser made up its closing token. Such a node runs to the end of the file. */
function unclosedTail(root: SyntaxNode): Span[] {
  const tail = root.children.findLast(({ kind }) => !kind.endsWith("comment"));
  for (let node = tail; tail && node; node = node.lastChild) {
    if (node.start === node.end && /^(?:[)\]}]|end)$/.test(node.kind)) return [tail];
  }
  return [];
}

function mark(declarations: Declaration[], damage: Damage[]): void {
  for (const declaration of declarations) {
    const digests: string[] = [];
    let each = lastBefore(damage, declaration.end - 1);
    for (; each && each.end > declaration.start; each = lastBefore(damage, each.start - 1)) digests.push(each.digest);
    if (digests.length === 0) continue;
    declaration.damage = shortDigest(digests.join());
    mark(declaration.members, damage);
  }
}

/** Fills in the structure's `damage`, and that of each declaration that an error touches. Returns the number of errors. */
export function assessDamage(root: SyntaxNode, reader: Reader, lexer: Lexer, mayBeUnclosed: boolean): number {
  const { source, structure } = reader;
  const errors = root.errors();
  const bodies = errors.length > 0 ? sortBy(reader.skipped, ({ start }) => start) : [];
  const judged = new Set<Skipped>();
  const harmful = errors.flatMap((error): Span[] => {
    const body = lastBefore(bodies, error.start);
    if (body === undefined || error.end > body.end) return [error];
    const isFirst = !judged.has(body);
    judged.add(body);
    return isFirst && mayHaveSwallowed(source, body) ? [body] : [];
  });
  const spans = mergeSpans([...harmful, ...reader.unbalanced, ...(mayBeUnclosed ? unclosedTail(root) : [])]);
  if (spans.length === 0) return errors.length;
  const lineAt = lineFinder(source);
  structure.damage = spans.map((span) => {
    const texts: string[] = [];
    lexer.scan(source, span, ({ text }) => texts.push(text));
    return { ...span, line: lineAt(span.start), digest: shortDigest(texts.join(" ")) };
  });
  mark(structure.declarations, structure.damage);
  return errors.length;
}
