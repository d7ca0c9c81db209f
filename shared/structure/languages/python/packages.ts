import { uniqueBy } from "../../../core/collections.js";
import { folderOf, foldersAbove, isWithin, joinPath, nameOf } from "../../../files/paths.js";
import type { SourceTree } from "../../../trees/tree.js";
import type { EntryPoint, ModuleSystem, Modules } from "../../language.js";
import { type Declaration, type FileStructure, type Link, STAR } from "../../model.js";
import { isOutOfScope } from "../../scope.js";
import { declaredLinks } from "../common.js";
import { COMPUTED } from "./statements.js";

const INIT = /(?:^|\/)__init__\.pyi?$/;
/** Standard packages with submodules, which a package's own modules often share a name with. */
const STANDARD =
  /^(?:os|collections|concurrent|email|html|http|importlib|json|logging|multiprocessing|unittest|urllib|xml)$/;

class PythonModules implements Modules {
  constructor(private readonly tree: SourceTree) {}

  entryPoints(): EntryPoint[] {
    const tops = this.tree.paths.filter(
      (path) => INIT.test(path) && !isOutOfScope(path) && this.topPackage(path) === folderOf(path),
    );
    return uniqueBy(
      tops.map((file) => ({ file, root: folderOf(file) })),
      ({ root }) => root,
    );
  }

  resolve(importer: string, from: string): string | undefined {
    const dots = from.search(/[^.]|$/);
    const names = from.slice(dots).split(".");
    if (dots > 0) return this.moduleAt(joinPath(folderOf(importer), "../".repeat(dots - 1), ...names));
    const top = this.topPackage(importer);
    // Where the root is the package, its own name is not in any path.
    if (top === "")
      return names.length > 1 && !STANDARD.test(names[0] ?? "")
        ? this.moduleAt(joinPath(...names.slice(1)))
        : undefined;
    const bases = [...foldersAbove(top ?? importer), "src"];
    return bases.map((base) => this.moduleAt(joinPath(base, ...names))).find(Boolean);
  }

  submodule(importer: string, from: string, name: string): string | undefined {
    return this.resolve(importer, from.endsWith(".") ? from + name : `${from}.${name}`);
  }

  offered(structure: FileStructure, file: string): Link[] {
    const listed = structure.exports.filter(({ name }) => name !== "");
    if (structure.exports.length > 0 && !structure.exports.some(({ note }) => note === COMPUTED)) {
      const bound = new Set(this.reachable(structure).map(({ name }) => name));
      // A listed name that nothing here binds comes through a star, or is a submodule.
      const own = INIT.test(file) ? "." : `.${nameOf(file).replace(/\.\w+$/, "")}`;
      return listed.map((link) => (bound.has(link.name) ? link : { ...link, from: own }));
    }
    const imported = structure.imports.filter((link) => !/^_|\./.test(link.name) && this.isOwn(file, link));
    return [...declaredLinks(structure, ({ visibility }) => visibility === "public"), ...imported];
  }

  reachable(structure: FileStructure): Link[] {
    return [...declaredLinks(structure, () => true), ...structure.imports];
  }

  isImportable(file: string, { name }: Declaration): boolean {
    const module = file.slice(folderOf(this.topPackage(file) ?? file).length).replace(INIT, "");
    return !name.startsWith("_") && !/(?:^|\/)_/.test(module);
  }

  private isOwn(file: string, { from = "", target, name }: Link): boolean {
    if (from.startsWith(".")) return true;
    const top = this.topPackage(file);
    const resolved = this.resolve(file, from) ?? (target === STAR ? undefined : this.submodule(file, from, target));
    // `import package` in its own `__init__.py` binds nothing new.
    return (
      top !== undefined && resolved !== undefined && isWithin(resolved, top) && !(target === STAR && name === from)
    );
  }

  private moduleAt(path: string): string | undefined {
    const candidates = [joinPath(path, "__init__.py"), `${path}.py`, joinPath(path, "__init__.pyi"), `${path}.pyi`];
    return candidates.find((candidate) => this.tree.has(candidate));
  }

  /** The outermost folder above a file that has an `__init__.py`. Packages often skip one in between. */
  private topPackage(file: string): string | undefined {
    return foldersAbove(file).findLast((folder) =>
      ["py", "pyi"].some((extension) => this.tree.has(joinPath(folder, `__init__.${extension}`))),
    );
  }
}

export const pythonModules: ModuleSystem = {
  configuration: INIT,
  mayReexport: (source, file) => INIT.test(file) || /\bimport\b/.test(source),
  open: (tree) => new PythonModules(tree),
};
