import { isStandardOwner } from "../../../conventions/standard-names.js";
import { blank, callsIn, codeOf, linesMarkedWrong } from "../../../documents/examples/notation.js";
import { LONGEST_EXAMPLE } from "../../../documents/examples/source.js";
import { type Example, positionIn } from "../../../documents/model.js";
import type { Language } from "../../../structure/language.js";
import { lexCode } from "../../../structure/lex-code.js";
import { LanguageRegistry } from "../../../structure/registry.js";
import { countParts, type Rooted } from "./model.js";
import { type Mention, mentionsIn, peersOf } from "./uses.js";

const registry = new LanguageRegistry();
/** The fences that are not named by their language's extension. */
const EXTENSIONS = new Map(
  Object.entries({
    typescript: "ts",
    javascript: "js",
    node: "js",
    python: "py",
    python3: "py",
    pycon: "py",
    golang: "go",
    rust: "rs",
    ruby: "rb",
    kotlin: "kt",
    csharp: "cs",
    "c#": "cs",
    "c++": "cpp",
  }),
);
const DATA = /^(?:json[c5]?|ya?ml|toml)$/;
const DATA_KEY = /(?<=^[ \t]*(?:- )?|[{,] ?)(["']?)([A-Za-z_][\w-]*)\1 *[:=]/gm;
const IMPORT =
  /^[ \t]*(?:import\b[^;\n({]*(?:\{[^{}]*\}|\([^()]*\))?|from \S+ import (?:\([^()]*\))?|(?:pub )?use [^;]*|using |#include|package ).*/gm;
const DECLARED =
  /\b(?:def|class|function|fn|fun|func|interface|struct|enum|trait|let|var|val|const)(?: mut)? +([\w$]+)(?![\w$.])/g;
/** A name after its type, as C, Java and their kin declare one. */
const TYPED = /(?<=[\w>\]*&] )(?<!\b(?:return|new|await|throw|else|in) )(\w+)(?= *[(=;,)])/g;
const PARSED = /^(?:javascript|python|go|rust)$/;
const MADE = /(?<![\w$.])([\w$]+) = (?:await |new )?([\w$]+)(\.[A-Z]\w*)?[\w.]*\(/g;
const QUOTED = /["']([\w$]+)["']/g;

/** A free word in lower case is the reader's variable, and one in capitals is their constant. */
function mayBeProjectName({ text, use, qualifier }: Mention): boolean {
  return countParts(text) > 1 && (use !== "plain" || qualifier !== undefined || /^[A-Z]\w*[a-z]/.test(text));
}

function keysInData(example: Example): Rooted[] {
  const { code } = lexCode(example.text, example.language, undefined);
  const keys = [...code.matchAll(DATA_KEY)].map(({ 1: quote = "", 2: text = "", index }) => ({
    text,
    offset: index + quote.length,
  }));
  return keys.flatMap(({ text, offset }, index): Rooted[] => {
    if (countParts(text) < 2) return [];
    const at = positionIn(example, offset);
    return [
      { form: "name", kind: "name", text, root: text, ...at, origin: "data", use: "key", peers: peersOf(keys, index) },
    ];
  });
}

/** The names that a page's examples use, and those that they declare as far as their text alone shows. */
export interface ExampleNames {
  names: Rooted[];
  declared: Set<string>;
}

/** The language that an example's label names. */
export function exampleLanguageOf(example: Example): { extension: string; language: Language } | undefined {
  const extension = EXTENSIONS.get(example.language) ?? example.language;
  const language = registry.forPath(`example.${extension}`);
  return language && { extension, language };
}

function readCode(example: Example, declared: Set<string>): Rooted[] {
  const { extension = "js", language } = exampleLanguageOf(example) ?? {};
  if ((language === undefined && example.language !== "") || example.text.length > LONGEST_EXAMPLE) return [];
  const family = language?.family ?? language?.name;
  const { bare } = lexCode(codeOf(example), extension, language);
  for (const [, name = ""] of bare.matchAll(DECLARED)) declared.add(name);
  if (!PARSED.test(family ?? "")) for (const [, name = ""] of bare.matchAll(TYPED)) declared.add(name);
  const wrong = new Set([...linesMarkedWrong(example)].map((index) => example.starts[index]?.line));
  const makers = new Map(
    [...bare.matchAll(MADE)].map(([, variable, word = "", type]) => [
      variable,
      { word, isModule: type !== undefined && family !== "go" && /^[a-z]/.test(word) },
    ]),
  );
  const mentions = mentionsIn(language ? bare.replace(IMPORT, blank) : callsIn(bare));
  return mentions.flatMap((mention, index): Rooted[] => {
    if (!mayBeProjectName(mention) || isStandardOwner(mention.root)) return [];
    const { offset, ...written } = mention;
    const at = positionIn(example, offset);
    const context = { family, peers: peersOf(mentions, index), maker: makers.get(mention.root) };
    return wrong.has(at.line) ? [] : [{ form: "name", kind: "name", origin: "code", ...written, ...at, ...context }];
  });
}

/** Imports, comments and strings are not read. */
export function readExamples(examples: readonly Example[]): ExampleNames {
  const declared = new Set<string>();
  const names = examples.flatMap((each) => (DATA.test(each.language) ? keysInData(each) : readCode(each, declared)));
  const quoted = new Set(examples.flatMap(({ text }) => [...text.matchAll(QUOTED)].map(([, word]) => word)));
  // An example may add a member by its name, as in `decorate("name", value)`.
  return { names: names.filter(({ text, qualifier }) => qualifier === undefined || !quoted.has(text)), declared };
}
