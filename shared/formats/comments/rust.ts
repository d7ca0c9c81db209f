import { rust as language } from "../../structure/languages/rust/language.js";
import { parameterList, slotsAt, TITLE } from "./bullets.js";
import { type Dialect, isCompound, linksIn, misnamedIn } from "./dialect.js";
import { type BlockReader, cut, examplesIn, fenced } from "./examples.js";
import { type DocComment, type SourceFile, SPACE } from "./source.js";

/** rustdoc's comments, as "Documentation tests" and "Linking to items by name" in the rustdoc book describe them. */

const ATTRIBUTE =
  /^(?:|rust|ignore(?:-.*)?|should_panic|no_run|compile_fail|edition\d+|test_harness|standalone_crate|E\d+)$/;
const LINK = /((?<!\])\[`(?=[\w:]+(?:\(\)|!)?`\](?![([:]))|\]\((?=\w+::)|\]: (?=\w+::))((?:\w+::)*\w+)/g;
const FUNCTION = /(?:(?:pub(?:\([^()]*\))?|const|async|unsafe|default)\s+)*fn\s+(\w+)/y;

/** A fence holds Rust unless it names something else. A line that starts with `# ` is compiled, though not shown. */
const doctest: BlockReader = (lines, index) => {
  const block = fenced(lines, index);
  if (!block?.info?.split(/[\s,]+/).every((word) => ATTRIBUTE.test(word))) return block;
  const code = block.code.map((line) => cut(line, /^\s*#(?: |$)/.exec(line.text)?.[0].length ?? 0));
  return { ...block, code, language: "rust" };
};

const PARAMETER = /^(?:mut )?(\w+) ?:(?!:)/;

/** The function below a comment, and where its parameters start. A macro's users pass it other things than those. */
function functionBelow(file: SourceFile, comment: DocComment): { name: string; opener: number } | undefined {
  let at = file.skip(SPACE, comment.end);
  while (file.bare.startsWith("#[", at)) at = file.skip(SPACE, (file.closerOf(at + 1) ?? at) + 1);
  const [head, name = ""] = file.match(FUNCTION, at) ?? [];
  if (head === undefined || file.bare.slice(comment.end, at).includes("#[proc_macro")) return undefined;
  const after = at + head.length;
  const opener = file.bare[after] === "<" ? file.find(">", { start: after + 1, end: after + 1000 }) + 1 : after;
  return { name, opener };
}

export const rust: Dialect = {
  name: "rustdoc",
  files: /\.rs$/,
  language,
  opener: /\/\/[/!]|\/\*\*\s/,
  telltale: /```|\[`|\]\(\w+::|\]: \w+::|(?:# |\/ )(?:Arguments|Parameters|Args)\b/,
  read(file) {
    const tests = /^#\[cfg\(test\)\]\s*mod \w+ \{/m.exec(file.bare);
    const testsEnd = tests ? (file.closerOf(tests.index + tests[0].length - 1) ?? 0) : 0;
    // A name can come from another crate only through a path, a glob or the prelude.
    const hasGlob = /::\*/.test(file.bare);
    const defined = new Set(
      Array.from(file.text.matchAll(/\[`?([\w:]+)(?:\(\)|!)?`?\]: /g), ({ 1: label = "" }) => label.split("::").at(-1)),
    );
    const isOwnType = (owner: string): boolean =>
      (owner === "Self" || new RegExp(`\\b(?:struct|enum) ${owner}\\b`).test(file.bare)) && !LENDS.test(file.bare);
    const isOurs = (name: string, owner?: string): boolean => {
      if (owner === undefined) return !hasGlob && isCompound(name) && !PRELUDE.test(name);
      return owner === "crate" ? !hasGlob : (isCompound(name) || name.includes("_")) && isOwnType(owner);
    };
    return [...file.lineComments(/^\/\/(?:!|\/(?!\/))/, /^[ \t]*\/\/[/!] ?/), ...file.blockComments()]
      .filter(({ start }) => !tests || start < tests.index || start > testsEnd)
      .sort((a, b) => a.start - b.start)
      .map((comment) => {
        const examples = comment.text.includes("```") ? examplesIn(comment, doctest) : [];
        const names = linksIn(file, { comment, examples }, LINK, isOurs).filter(({ text }) => !defined.has(text));
        const slots = () => slotsAt(file, functionBelow(file, comment)?.opener ?? -1, PARAMETER);
        const below = TITLE.test(comment.text) && functionBelow(file, comment);
        const listings = below ? parameterList(file, comment, below.name, below.opener, PARAMETER) : [];
        return { comment, examples, names: [...names, ...misnamedIn(file, comment, slots)], listings };
      });
  },
};

/** What gives a type methods that the project's code does not spell: a trait with provided ones, or a derive that makes them. */
const LENDS =
  /\b(?:Deref|\w*Iterator|Stream|Read|Write|Parser|\w*Builder\b[^{;]*\)\])(?: for|[,)]|<.*> for|$)|\btrait \w+(?:<.*>)?:/m;

/** The names of several words in std::prelude. */
const PRELUDE =
  /^(?:As(?:Ref|Mut|yncFn\w*)|Fn(?:Mut|Once)|Partial(?:Eq|Ord)|To(?:Owned|String)|Try(?:From|Into)|Into\w+|\w+Iterator)$/;
