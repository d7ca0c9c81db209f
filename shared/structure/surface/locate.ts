import { folderOf, nameOf } from "../../files/paths.js";
import { DEFAULT, type Declaration } from "../model.js";
import type { Project } from "../project.js";
import { declarationsNamed, Resolver, type Target } from "./resolver.js";

/** A top-level declaration or a member, where it is defined. */
export interface Located {
  file: string;
  /** The top-level name, then each member's. */
  path: [string, ...string[]];
  declarations: [Declaration, ...Declaration[]];
}

export interface EntryNames {
  export_name: string;
  declared_as?: string | null | undefined;
}

/** What a map may write around a name, in the order in which it is taken off. The first group is kept. */
const DRESSINGS = [
  /^`(.*)`$/,
  /^(?:(?:async|function|class|def|new) +|@)+([\w$].*)/,
  /^<([\w$.]+) *\/?>$/,
  // Go's `(*Type).Method`.
  /^\(\*?(\w+)\)(?=\.)/,
  /([\w$>]) ?\(.*\)(?: *(?::|->|=>).*)?$/,
  /(\w)<.*>/,
];

/** `Class.method()`, `module::func`, `Type<T>#method`, `@decorator` and `<Component>` as their names. */
export function namesIn(written: string): string[] {
  const bare = DRESSINGS.reduce((name, dressing) => name.replace(dressing, "$1"), written.trim());
  return bare.split(/\.prototype\.|\.|::|(?<=\w)#|\\|->/).filter((name) => name !== "");
}

export function descend(from: Located, names: readonly string[]): Located | undefined {
  const [name, ...rest] = names;
  if (name === undefined) return from;
  const members = from.declarations.flatMap((each) => declarationsNamed(each.members, name) ?? []);
  const [first, ...others] = members;
  return first && descend({ file: from.file, path: [...from.path, name], declarations: [first, ...others] }, rest);
}

/** Finds symbols by file and qualified name, as loosely as maps spell them. */
export class Locator {
  private readonly resolver: Resolver;

  constructor(private readonly project: Project) {
    this.resolver = new Resolver(project);
  }

  /** The symbol that a file declares itself under exactly this path. */
  async declared(file: string, [name, ...members]: readonly string[]): Promise<Located | undefined> {
    const structure = await this.project.parsed(file);
    const declarations = name === undefined ? undefined : declarationsNamed(structure?.declarations ?? [], name);
    return declarations && descend({ file, path: [declarations[0].name], declarations }, members);
  }

  /** The symbol that a file declares, re-exports or imports under a written name. */
  async find(file: string, written: string): Promise<Located | undefined> {
    const names = namesIn(written);
    const whole = (await this.declared(file, [written])) ?? (await this.declared(file, [names.slice(-2).join(".")]));
    if (whole) return whole;
    for (const start of names.keys()) {
      const [name = "", ...members] = names.slice(start);
      const target = (await this.resolver.lookUp(file, name)) ?? (await this.resolver.local(file, name));
      const found = await this.within(target, members);
      if (found && (start === 0 || (await this.isQualifier(file, names.slice(0, start), found)))) return found;
    }
    return names.length === 1 ? this.byLastName(file, names[0] ?? "") : undefined;
  }

  /** The symbol of a map's entry. */
  async findEntry(file: string, { export_name, declared_as }: EntryNames): Promise<Located | undefined> {
    return (declared_as ? await this.find(file, declared_as) : undefined) ?? this.find(file, export_name);
  }

  private async within(target: Target | undefined, names: readonly string[]): Promise<Located | undefined> {
    if (target === undefined || "deferred" in target) return undefined;
    if ("definition" in target) {
      const { file, name, declarations } = target.definition;
      return descend({ file, path: [name], declarations }, names);
    }
    const [name, ...rest] = names;
    return name === undefined ? undefined : this.within(await this.resolver.lookUp(target.module, name), rest);
  }

  /** `api.add` means `add`, but `Store.get` does not mean a function `get` once `Store` has lost its method. */
  private async isQualifier(file: string, leading: string[], found: Located): Promise<boolean> {
    const last = leading.at(-1) ?? "";
    const places = [...file.replace(/\.\w+$/, "").split("/"), ...found.declarations[0].namespace.split(".")];
    if (
      places.includes(last) &&
      (found.declarations[0].namespace !== "" || !(await this.declared(file, [last]))?.declarations[0].members.length)
    )
      return true;
    return !/^[A-Z]/.test(last) && (await this.declared(file, [last])) === undefined;
  }

  /** A method named without its type, where only one type has it; or a default export, named after its module. */
  private async byLastName(file: string, name: string): Promise<Located | undefined> {
    const declarations = (await this.project.parsed(file))?.declarations ?? [];
    const paths = declarations.flatMap((each) => {
      if (each.name.endsWith(`.${name}`)) return [[each.name]];
      return each.members.some((member) => member.name === name && member.kind === "function")
        ? [[each.name, name]]
        : [];
    });
    if (new Set(paths.map(String)).size === 1) return this.declared(file, paths[0] ?? []);
    const [stem] = nameOf(file).split(".");
    const moduleName = stem === "index" ? nameOf(folderOf(file)) : stem;
    return name === stem || name === moduleName ? this.declared(file, [DEFAULT]) : undefined;
  }
}
