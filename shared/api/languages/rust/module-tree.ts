import { groupBy } from "../../../core/collections.js";
import { folderOf, foldersAbove, joinPath } from "../../../files/paths.js";
import type { Declaration } from "../../../structure/model.js";
import type { Project } from "../../../structure/project.js";
import { unquoted } from "../../../structure/syntax/tokens.js";
import type { ModuleId } from "../../modules.js";
import { type Library, Manifests } from "./manifests.js";
import { type ChildModule, emptyOutline, type Outline, outlineOf } from "./outline.js";
import { argumentsOf, isHidden, isTestOnly } from "./syntax.js";

/** A file or an inline block. */
export interface Part {
  file: string;
  /** The inline modules around its declarations. */
  path: string[];
  declarations: Declaration[];
  outline: Outline;
  /** Where the files of its child modules are. */
  folder: string;
}

export interface Module {
  id: ModuleId;
  /** The crate's top module. */
  root: ModuleId;
  parent: ModuleId | undefined;
  library: Library | undefined;
  isPublic: boolean;
  /** `cfg` twins make several. There is none where the tree lacks the file. */
  parts: Part[];
  children: Map<string, Child>;
}

export interface Child {
  module: Module;
  file: string;
  line: number;
  isHidden: boolean;
  /** Where its file would be. */
  expected: string;
}

/** The modules of every crate, as `mod` statements make them. A file belongs to the first that names it. */
export class ModuleTree {
  readonly libraries: Library[];
  readonly modules = new Map<ModuleId, Module>();
  private readonly owners = new Map<string, Module>();

  constructor(private readonly project: Project) {
    this.libraries = new Manifests(project.tree).libraries();
    for (const library of this.libraries) this.addCrate(library.file, library);
  }

  /** A file that no library holds belongs to the nearest program, or else is a crate by itself. */
  moduleOf(file: string, inline: readonly string[] = []): Module {
    const main = this.owners.has(file) ? undefined : this.mainAbove(file);
    if (main !== undefined) this.addCrate(main);
    let module = this.addCrate(file);
    for (const name of inline) module = module.children.get(name)?.module ?? module;
    return module;
  }

  private mainAbove(file: string): string | undefined {
    return foldersAbove(file)
      .map((folder) => joinPath(folder, "main.rs"))
      .find((path) => this.project.tree.has(path));
  }

  private addCrate(file: string, library?: Library): Module {
    const known = this.owners.get(file);
    if (known) return known;
    const root: Module = {
      id: file,
      root: file,
      parent: undefined,
      library,
      isPublic: true,
      parts: [],
      children: new Map(),
    };
    this.addFile(root, file, folderOf(file));
    const pending = new Set([root]);
    for (const module of pending) {
      this.modules.set(module.id, module);
      for (const part of module.parts) this.addChildren(module, part);
      for (const { module: child } of module.children.values()) if (child.parent === module.id) pending.add(child);
    }
    return root;
  }

  private addFile(module: Module, file: string, folder: string): void {
    const structure = this.project.parsed(file);
    const outline = structure ? outlineOf(structure) : emptyOutline();
    const isLeftOut = isTestOnly(outline.attributes);
    const declarations = structure && !isLeftOut ? structure.declarations : [];
    this.owners.set(file, module);
    module.parts.push({ file, path: [], folder, declarations, outline: isLeftOut ? emptyOutline() : outline });
  }

  private addChildren(parent: Module, part: Part): void {
    const namespaces = part.declarations.filter(({ kind }) => kind === "namespace");
    const blocks = groupBy(namespaces, ({ name, line }) => `${name} ${line}`);
    for (const statement of part.outline.children) {
      const { name, line, inline, attributes } = statement;
      const child = parent.children.get(name) ?? this.newChild(parent, part, statement);
      parent.children.set(name, child);
      if (inline) {
        const declarations = blocks.get(`${name} ${line}`)?.[0].members ?? [];
        const folder = this.namedPaths(part, statement)[0] ?? child.expected;
        child.module.parts.push({ file: part.file, path: [...part.path, name], declarations, outline: inline, folder });
      } else this.addFiles(child, this.namedPaths(part, statement));
      child.module.isPublic ||= statement.isPublic;
      const inner = child.module.parts.flatMap(({ outline }) => outline.attributes);
      child.isHidden &&= isHidden([...attributes, ...inner]);
    }
  }

  private newChild(parent: Module, { file, folder }: Part, { name, line }: ChildModule): Child {
    // The id is short however deep the module lies.
    const id = `${file}:${parent.parts[0]?.path.join(":")}:${name}`;
    const module = { ...parent, id, parent: parent.id, isPublic: false, parts: [], children: new Map() };
    return { module, file, line, isHidden: true, expected: joinPath(folder, name.replace(/^r#/, "")) };
  }

  /** `#[path]` starts at the file's own folder, except inside an inline module. */
  private namedPaths({ file, path, folder }: Part, { attributes }: ChildModule): string[] {
    const written = argumentsOf(attributes, "path").flatMap(([token]) => unquoted(token) ?? []);
    return written.map((each) => joinPath(path.length > 0 ? folder : folderOf(file), each));
  }

  private addFiles(child: Child, named: string[]): void {
    const exists = (file: string): boolean => this.project.tree.has(file);
    const usual = [`${child.expected}.rs`, joinPath(child.expected, "mod.rs")].filter(exists).slice(0, 1);
    for (const file of named.length > 0 ? named.filter(exists) : usual) {
      const owner = this.owners.get(file);
      if (owner === undefined) this.addFile(child.module, file, named.length > 0 ? folderOf(file) : child.expected);
      else if (child.module.parts.length === 0) child.module = owner;
    }
    if (child.module.parts.length === 0) child.expected = named[0] ?? child.expected;
  }
}
