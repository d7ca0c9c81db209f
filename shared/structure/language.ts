import type { SourceTree } from "../trees/tree.js";
import type { Declaration, FileStructure, Link } from "./model.js";
import type { Reader } from "./reader.js";
import type { DeclarationRuleFor, HandlerFor, RuleFor, RulesFor, Syntax } from "./rules.js";
import type { SyntaxNode } from "./syntax/node.js";
import type { Grammar } from "./syntax/parser.js";
import type { Lexicon } from "./syntax/tokens.js";

export type { HeaderStyle } from "./header.js";
export type { ContainerRule } from "./rules.js";
export type DeclarationRule = DeclarationRuleFor<Reader>;
export type Handler = HandlerFor<Reader>;
export type Rule = RuleFor<Reader>;
export type Rules = RulesFor<Reader>;

export interface EntryPoint {
  file: string;
  /** The package's folder. */
  root: string;
  /** Whether it is imported by a longer name than the package's own. */
  isSubpath?: boolean;
}

/** How names get from file to file in one tree. */
export interface Modules {
  entryPoints(): EntryPoint[];
  /** The file that a link's `from` names, if it is in the tree. */
  resolve(importer: string, from: string): string | undefined;
  /** The module that `name` is within `from`, where a language has such. */
  submodule?(importer: string, from: string, name: string): string | undefined;
  /** What a file offers as an entry point, as a namespace or through a star. */
  offered(structure: FileStructure, file: string): Link[];
  /** What an import can ask the file for by name. */
  reachable(structure: FileStructure): Link[];
  /** Whether a name can be imported from its file, though no entry point offers it. */
  isImportable(file: string, declaration: Declaration): boolean;
}

export interface ModuleSystem {
  /** The files besides source that `open` reads. */
  configuration: RegExp;
  open(tree: SourceTree): Modules;
}

/** A language, as data. docs/languages.md says how to add one. */
export interface Language extends Syntax<Reader> {
  extensions: string[];
  /** Languages of one family import each other, and a symbol may move between them. Default: the name. */
  family?: string;
  grammar: Grammar;
  lexicon: Lexicon;
  /** Blocks end in a keyword, so balanced brackets do not prove that none is left open. */
  keywordBlocks?: boolean;
  /** The language that a file with this extension is really in, as a C++ header in a `.h` file is. */
  dialect?: (source: string, path: string) => Language | undefined;
  /** What the parser is given instead of the source. It has the same length. */
  prepare?: (source: string) => string;
  /** Completes a file. */
  finish?: (structure: FileStructure) => void;
  /** The summary line, where that is not in the comment above. */
  summary?: (source: string, declaration: Declaration) => string | undefined;
  /** Folders in which nothing is public. */
  internalFolders?: string[];
  /** For a language that a library caller adds. The built-in ones are resolved in `api/languages/`. */
  modules?: ModuleSystem;
}

/** The same rule for each of several node kinds, given as words. */
export function forKinds(kinds: string, rule: Rule): Rules {
  return Object.fromEntries(kinds.split(" ").map((kind) => [kind, rule]));
}

export function childrenOfKind(kinds: string): (node: SyntaxNode) => SyntaxNode[] {
  const wanted = kinds.split(" ");
  return (node) => node.children.filter(({ kind }) => wanted.includes(kind));
}

/** For a container whose children are all declarations. */
export function allChildren(node: SyntaxNode): SyntaxNode[] {
  return node.children;
}
