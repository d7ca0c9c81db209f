import { isStandardOwner } from "../../../conventions/standard-names.js";
import { LONGEST_TITLE } from "../../../documents/bounds.js";
import { type CodeSpan, type Document, positionIn, type TextBlock } from "../../../documents/model.js";
import { isCalledFile } from "../../../documents/span-sides.js";
import { countParts, type Rooted } from "./model.js";
import { isTopic, nounOf } from "./nouns.js";
import { type Mention, mentionsIn, peersOf } from "./uses.js";

const LEADING = /^(?:(?:export|pub|async|await|new|def|fn|func|function|class|interface|type|const|with) +)*[@&.]?/;
/** A dotted name, and then the end, a bracket, or what gives it a type or a value. */
const STARTS_WITH_NAME =
  /^[A-Za-z_$][\w$]*(?:(?:\??\.|::|->|#)[A-Za-z_$][\w$]*)*(?:$|!?[([]|<[A-Z]|\??:(?: |$)| ?=| ?\{| \|)/;
const OBJECT_TYPE = /^\{ *\w+[?:,]/;
const HYPHENATED = /^[a-z][a-z\d]*(?:-[a-z][a-z\d]*)+$/;
const FILE_OR_HOST =
  /^[\w.]*\.(?:[cm]?[jt]sx?|py[ic]?|go|rs|rb|java|kt|[ch]|[ch]pp|cs|php|swift|sh|cmd|bat|ps1|mdx?|rst|txt|json[cl5]?|ya?ml|toml|ini|cfg|conf|lock|log|env|xml|html|css|vue|csv|db|sql|png|svg|pdf|zip|gz|exe|com|org|net|io|dev|ai)$/;
const STRING = /"[^"]*"|'[^']*'/g;
const FROM_PACKAGE =
  /^\s+(?:\w+\s+)?(?:from|of|in|provided by)\s+(?:the\s+)?\[?`([@\w./-]+)`(?:\]\([^)]*\))?\s+(?:package|library|crate)\b/;
const POSSESSOR = /([\w@/.-]+)[`*_\]]*(?:\([^()\s]*\))?['’]s?(?: own)? [*_[]*$/;
const SOURCE = /^[*_]*(?:\]\([^)]*\))?(?: function| method| helper)? from [[`*_]*([\w@/-]+)/;
const PLAIN_HEADING = /^[\w$]+(?:\.[\w$]+)*(?:\(.*\)|\\?<.*>)?$/;

/** After its first dotted name, a span's other words are mostly stand-ins for the reader's values. */
function mayBeProjectName({ text, use, qualifier }: Mention, isSignature: boolean): boolean {
  return (
    countParts(text) > 1 && (isSignature || use !== "plain" || qualifier !== undefined || /^[A-Z]\w*[a-z]/.test(text))
  );
}

function mentionsInSpan(text: string): (Mention & { isMain: boolean })[] {
  const bare = text.replace(STRING, (string) => " ".repeat(string.length));
  const leading = LEADING.exec(bare)?.[0] ?? "";
  const rest = bare.slice(leading.length);
  if (!(STARTS_WITH_NAME.test(rest) || OBJECT_TYPE.test(rest)) || FILE_OR_HOST.test(bare)) return [];
  if (leading === "." && !rest.includes("(") && countParts(rest) < 2) return [];
  const headEnd = leading.length + (/^(?:[\w$]|\??\.|::|->|#)*/.exec(rest)?.[0].length ?? 0);
  const isSignature = /\b(?:def|fn|func|function) /.test(leading);
  return mentionsIn(bare)
    .map((mention) => ({ ...mention, isMain: mention.offset + mention.text.length === headEnd }))
    .filter((each) => each.offset >= leading.length && !isStandardOwner(each.root))
    .filter(
      (each) =>
        each.isMain || (each.offset < headEnd ? countParts(each.text) > 1 : mayBeProjectName(each, isSignature)),
    );
}

function possessorOf({ text }: TextBlock, { start, end }: CodeSpan): string | undefined {
  const [before, after] = [text.slice(Math.max(0, start - 100), start), text.slice(end, end + 200)];
  return (/['’]/.test(before) ? POSSESSOR.exec(before)?.[1] : undefined) ?? SOURCE.exec(after)?.[1];
}

function namesInSpan(block: TextBlock, span: CodeSpan): Rooted[] {
  if (isCalledFile(block, span)) return [];
  const base = { form: "name", kind: "name", origin: "prose", line: span.line } as const;
  const url = /^https?:/.test(span.link ?? "") ? span.link : undefined;
  if (HYPHENATED.test(span.text)) {
    const noun = nounOf(block, span);
    return noun === "option"
      ? [{ ...base, text: span.text, root: span.text, column: span.column, use: "key", noun, url }]
      : [];
  }
  return mentionsInSpan(span.text).map(({ text, offset, use, qualifier, root, isMain }) => ({
    ...base,
    text,
    root,
    column: span.column + offset,
    use,
    qualifier,
    noun: isMain ? nounOf(block, span) : undefined,
    isTopic: isTopic(block, span) || undefined,
    module: FROM_PACKAGE.exec(block.text.slice(span.end, span.end + 200))?.[1],
    possessor: possessorOf(block, span),
    url,
  }));
}

/** A heading that is nothing but a name, and one that no word of prose looks like. */
function namesInHeading(block: TextBlock): Rooted[] {
  if (block.role !== "heading" || block.spans.length > 0 || block.text.length > LONGEST_TITLE) return [];
  const written = block.text.replace(/^#+ +| +(?:#+|\{#.*\}|<[A-Z].*)$/g, "");
  if (!PLAIN_HEADING.test(written) || !/[.(_]|^[a-z]+[A-Z]|^(?:[A-Z][a-z\d]+){3}/.test(written)) return [];
  const start = block.text.indexOf(written);
  const span = { text: written, start, end: start + written.length, ...positionIn(block, start) };
  return namesInSpan(block, span);
}

/** The names in a document's code spans and headings. */
export function namesInProse({ blocks }: Document): Rooted[] {
  const names = blocks.flatMap((block) => [
    ...namesInHeading(block),
    ...block.spans.flatMap((span) => namesInSpan(block, span)),
  ]);
  return names.map((name, index) => ({ ...name, peers: peersOf(names, index) }));
}
