import { remember } from "../../../core/collections.js";
import { extensionOf, isWithin, joinPath, leavesRoot } from "../../../files/paths.js";
import { isDeclarationFile } from "../../../structure/scope.js";
import { readText, type SourceTree } from "../../../trees/tree.js";
import type { Manifest } from "./manifest.js";
import { EXTENSION, EXTENSIONS, fileOrIndex, moduleAt, stemOf, TYPESCRIPT, withExtension } from "./module-files.js";
import type { Build, TsConfigs } from "./tsconfig.js";

const BUILD_FOLDER =
  /^(?:dist|lib|libs|build|out|output|types|typings|esm\d*|cjs|es\d*|umd|commonjs|module|browser|node)$/;
const SOURCE_FOLDERS = ["src", "source"];
const BUNDLERS = ["rollup", "rolldown", "tsup", "tsdown", "vite"];
const NAMED_ENTRY = /(?<![\w/.-])["']?([\w/.-]+)["']?: *["']([\w/.-]+\.[cm]?[jt]sx?)["']/g;

/** The files behind a subpath. They are a guess where only the likeness of a name speaks for them. */
export interface Found {
  files: string[];
  isGuess: boolean;
}

/** Whether a target is a style sheet, data or the like. One without an extension may be a module or a folder. */
export function isAsset(target: string): boolean {
  return extensionOf(target) !== "" && !EXTENSION.test(target);
}

/** A built file's stem, and what is left of it after each folder that only names a format. */
function tailsOf(target: string): string[] {
  const names = stemOf(joinPath(target)).split("/");
  const built = names.findIndex((name, index) => !BUILD_FOLDER.test(name) || index === names.length - 1);
  return Array.from({ length: built + 1 }, (_, index) => names.slice(index).join("/"));
}

/** Finds the source of what a manifest names, which is often build output that the tree lacks. */
export class Sources {
  private readonly builds = new Map<string, Build[]>();
  private readonly bundles = new Map<string, Map<string, string>>();

  constructor(
    private readonly tree: SourceTree,
    private readonly configs: TsConfigs,
  ) {}

  /** A subpath's source where that can be found, else what is shipped. */
  behind(owner: Manifest, subpath: string, conditions?: readonly string[]): Found {
    const declared = owner.targetsOf(subpath, conditions);
    if (owner.isSealed && declared.every(isAsset)) return { files: [], isGuess: false };
    const targets = declared.filter((target) => !leavesRoot(joinPath(owner.root, target)));
    const stated = this.stated(owner, subpath, targets);
    if (stated.length > 0) return { files: [...new Set(stated)], isGuess: false };
    const alike = this.alike(owner, subpath, targets);
    // Without any target, Node itself takes the `index.js` beside the manifest.
    if (alike) return { files: [alike], isGuess: targets.length > 0 };
    return { files: this.shipped(owner, targets), isGuess: false };
  }

  /** The source of one built file, by the bundler's entries, the compiler's folders or the usual layout. */
  ofBuilt(owner: Manifest, target: string): string | undefined {
    const extensions = this.isBuilt(owner, target) ? EXTENSIONS : TYPESCRIPT;
    const find = EXTENSION.test(target) ? withExtension : fileOrIndex;
    const tails = extensions === EXTENSIONS ? tailsOf(target) : [];
    const [named] = tails.flatMap((tail) => this.bundlesOf(owner).get(tail) ?? []);
    if (named !== undefined) return named;
    for (const stem of this.stemsOf(owner, target)) {
      const mirrored = find(this.tree, stem, extensions);
      if (mirrored !== undefined) return mirrored;
    }
    return undefined;
  }

  /** Whether a path from a package's folder lies where a build writes. */
  isOutput(owner: Manifest, target: string): boolean {
    const path = joinPath(owner.root, target);
    return tailsOf(target).length > 1 || this.buildsOf(owner).some(({ output }) => isWithin(path, output));
  }

  /** The stems of source that a built file may have come from, likeliest first. The target may be a pattern. */
  stemsOf(owner: Manifest, target: string): string[] {
    const stem = stemOf(joinPath(owner.root, target));
    const compiled = this.buildsOf(owner).flatMap(({ output, sources }) =>
      output !== "" && isWithin(stem, output)
        ? sources.map((each) => joinPath(each, stem.slice(output.length + 1)))
        : [],
    );
    const tails = tailsOf(target);
    const usual = SOURCE_FOLDERS.flatMap((folder) => tails.map((tail) => joinPath(owner.root, folder, tail)));
    return [...compiled, ...usual];
  }

  /** The source that the manifest or the project's settings lead to. */
  private stated(owner: Manifest, subpath: string, targets: string[]): string[] {
    const code = targets.filter((target) => !owner.isSealed || !isAsset(target));
    const named = code.flatMap((target) => {
      const file = moduleAt(
        this.tree,
        joinPath(owner.root, isDeclarationFile(target) ? `${stemOf(target)}.js` : target),
      );
      return file && !isDeclarationFile(file) && TYPESCRIPT.some((each) => file.endsWith(each)) ? file : [];
    });
    if (named.length > 0) return named;
    const mapped = code.flatMap((target) => this.ofBuilt(owner, target) ?? []);
    const aliased = code.some((target) => this.isBuilt(owner, target)) ? this.aliased(owner, subpath) : undefined;
    return aliased === undefined || mapped.includes(aliased) ? mapped : [aliased];
  }

  /** A repository often maps its own packages' names to their source, in `paths`. */
  private aliased({ name, root, path }: Manifest, subpath: string): string | undefined {
    const paths = name === undefined ? [] : this.configs.aliasesOf(path, name + subpath.slice(1));
    return paths.flatMap((each) => moduleAt(this.tree, each) ?? []).find((file) => isWithin(file, root));
  }

  /** A folder that is named like a built file, or a file that is named like the subpath. */
  private alike(owner: Manifest, subpath: string, targets: string[]): string | undefined {
    if (!targets.every((target) => this.isBuilt(owner, target))) return undefined;
    const name = subpath === "." ? "index" : subpath;
    const stems = [
      ...targets.flatMap((target) => this.stemsOf(owner, target)),
      ...[...SOURCE_FOLDERS, ""].map((folder) => joinPath(owner.root, folder, name)),
    ];
    return stems.flatMap((stem) => fileOrIndex(this.tree, stem, EXTENSIONS) ?? [])[0];
  }

  /** A bundle repeats the code that is shipped beside it, and so is left out. */
  private shipped(owner: Manifest, targets: string[]): string[] {
    const filesOf = (list: string[]) =>
      list.flatMap((target) => moduleAt(this.tree, joinPath(owner.root, target)) ?? []);
    const plain = filesOf(targets.filter((target) => !this.isBuilt(owner, target)));
    const hasCode = plain.some((file) => !isDeclarationFile(file));
    return [...new Set(filesOf(targets))].filter((file) => !hasCode || plain.includes(file) || isDeclarationFile(file));
  }

  private isBuilt(owner: Manifest, target: string): boolean {
    return /^(?:dist|build|out)\//.test(joinPath(target)) || !moduleAt(this.tree, joinPath(owner.root, target));
  }

  private buildsOf({ root }: Manifest): Build[] {
    return remember(this.builds, root, () => this.configs.buildsAt(root));
  }

  /** The entries that a bundler's settings spell out, as in `{ node: "src/public/node.ts" }`. The file is not run. */
  private bundlesOf({ root }: Manifest): Map<string, string> {
    return remember(this.bundles, root, () => {
      const configs = BUNDLERS.flatMap(
        (name) => withExtension(this.tree, joinPath(root, `${name}.config`), EXTENSIONS) ?? [],
      );
      const pairs = configs.flatMap((config) => [...(readText(this.tree, config) ?? "").matchAll(NAMED_ENTRY)]);
      const entries = pairs.map(([, name = "", file = ""]) => [name, joinPath(root, file)] as const);
      return new Map(entries.filter(([, file]) => this.tree.has(file)).reverse());
    });
  }
}
