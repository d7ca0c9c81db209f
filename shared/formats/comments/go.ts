import { upperFirst } from "../../core/spelling.js";
import type { OutsideName } from "../../documents/listings.js";
import { go as language } from "../../structure/languages/go.js";
import { parameterList } from "./bullets.js";
import { type Dialect, isCompound, linksIn } from "./dialect.js";
import { type BlockReader, endOfRun, examplesIn, isBlank } from "./examples.js";
import { type DocComment, type SourceFile, wordAt } from "./source.js";

/** Go's doc comments, as go.dev/doc/comment describes them. */

const DECLARATION = /\n(?:func (?:\([^()\n]*\) ?)?|type |var |const |package )(\w*)/y;
const LINK = /((?<![\w\])`"])\[\*?)((?:\w+\.){0,2}[A-Z]\w*)(?=\](?![\w(:[]))/g;

/** An indented span that is no list. It names no language, and is as often a command as Go. */
const indented: BlockReader = (lines, index) => {
  if (!/^(?:\t| {2,})\s*(?![-*+•] |\d+[.)] )\S/.test(lines[index]?.text ?? "")) return undefined;
  if (/^\s/.test(lines[index - 1]?.text ?? "") && !isBlank(lines[index - 1])) return undefined;
  const next = endOfRun(lines, index, (line) => isBlank(line) || /^\s/.test(line.text));
  const code = lines.slice(index, next);
  return {
    code,
    language: code.some(({ text }) => /\w := |^\s*(?:func |\w+\.[A-Z]\w*\()/.test(text)) ? "go" : "text",
    next,
  };
};

/** The comment's first word, where that reads as a name and is not the declared one. */
function subjectOf(file: SourceFile, comment: DocComment, declared: string): OutsideName[] {
  const [, name, verb = ""] = /^(\w+) (is|[a-z]+s) /.exec(comment.text) ?? [];
  if (name === undefined || declared === "" || !isCompound(name) || file.has(name)) return [];
  // A sentence starts with a capital, whatever the name has.
  if (name === upperFirst(declared)) return [];
  // In "OpenGL drivers that…", above `slowDrivers`, the second word is no verb.
  if (verb !== "is" && declared.toLowerCase().endsWith(verb)) return [];
  return [{ ...wordAt(comment, 0, name), use: "subject", isOurs: true, instead: declared }];
}

function sharesWord(a: string, b: string): boolean {
  return (
    /^[A-Z]/.test(a) && (a.match(/[A-Z][a-z]{2,}/g) ?? []).some((word) => b.toLowerCase().includes(word.toLowerCase()))
  );
}

export const go: Dialect = {
  name: "godoc",
  files: /\.go$/,
  language,
  opener: /^\/\/.*\n(?:func|type|var|const|package) /m,
  telltale: /^\/\/.*\n(?:func|type|var|const|package) /m,
  read: (file) =>
    file.lineComments(/^\/\//, /^[ \t]*\/\/ ?/).flatMap((comment) => {
      const [head, name = ""] = file.match(DECLARATION, comment.end) ?? [];
      // Inside a declaration, only a field or a method has a doc comment.
      const member = head === undefined ? file.match(/\n\t([A-Z]\w*)[ (\n]/y, comment.end)?.[1] : undefined;
      if ((head ?? member) === undefined) return [];
      const examples = /^[ \t]/m.test(comment.text) ? examplesIn(comment, indented) : [];
      const isOurs = (link: string, owner?: string): boolean =>
        owner === undefined ? isCompound(link) : file.bare.includes(`\ntype ${owner} `) && isCompound(link);
      const names = linksIn(file, { comment, examples }, LINK, isOurs);
      if (head?.startsWith("\npackage")) return { comment, examples, names, listings: [] };
      if (head === undefined) {
        // A member's comment may as well start with the name of a product or of a key.
        const subject = subjectOf(file, comment, member ?? "").filter(({ text }) => sharesWord(text, member ?? ""));
        return { comment, examples, names: [...subject, ...names], listings: [] };
      }
      const after = comment.end + head.length;
      const opener = file.bare[after] === "[" ? (file.closerOf(after) ?? after) + 1 : after;
      const listings = head.startsWith("\nfunc") ? parameterList(file, comment, name, opener, /^(\w+)/) : [];
      // So may that of a value which is not exported, since no custom has it start with the value's name.
      const isFree = /^\n(?:var|const) [a-z]/.test(head);
      const subject = subjectOf(file, comment, name).filter(
        ({ text }) => !isFree || /^[a-z]/.test(text) || sharesWord(text, name),
      );
      return { comment, examples, names: [...subject, ...names], listings };
    }),
};
