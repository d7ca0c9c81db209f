import { folderOf, nameOf } from "../files/paths.js";
import { DEFAULT } from "../structure/model.js";
import type { Codebase } from "./codebase.js";
import type { Located } from "./model.js";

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

export function lastName(written: string): string {
  return namesIn(written).at(-1) ?? written;
}

/** Finds symbols by file and qualified name, as loosely as maps spell them. */
export class Locator {
  constructor(private readonly code: Codebase) {}

  /** The symbol that a file declares, re-exports or imports under a written name. */
  find(file: string, written: string): Located | undefined {
    const names = namesIn(written);
    const whole = this.declared(file, [written]) ?? this.declared(file, [names.slice(-2).join(".")]);
    if (whole) return whole;
    for (const start of names.keys()) {
      const found = this.bound(file, names.slice(start));
      if (found && (start === 0 || this.isQualifier(file, names.slice(0, start), found))) return found;
    }
    return names.length === 1 ? this.byLastName(file, names[0] ?? "") : undefined;
  }

  /** The symbol of a map's entry. */
  findEntry(file: string, { export_name, declared_as }: EntryNames): Located | undefined {
    return (declared_as ? this.find(file, declared_as) : undefined) ?? this.find(file, export_name);
  }

  private declared(file: string, [name, ...members]: readonly string[]): Located | undefined {
    return name === undefined ? undefined : this.code.locate({ file, path: [name, ...members] });
  }

  /** What a path means to an importer of the file, or else inside it. */
  private bound(file: string, path: readonly string[]): Located | undefined {
    const resolver = this.code.resolverFor(file);
    const module = resolver.modules.moduleOf(file);
    const imported = resolver.imported(module, path);
    const targets = imported.length > 0 ? imported : resolver.local(module, path);
    return this.code.declarationAmong(targets) ?? this.declared(file, path) ?? this.code.passedOn(file, path, targets);
  }

  /** `api.add` means `add`, but `Store.get` does not mean a function `get` once `Store` has lost its method. */
  private isQualifier(file: string, leading: string[], found: Located): boolean {
    const last = leading.at(-1) ?? "";
    const places = [...file.replace(/\.\w+$/, "").split("/"), ...found.declarations[0].namespace.split(".")];
    if (
      places.includes(last) &&
      (found.declarations[0].namespace !== "" || !this.declared(file, [last])?.declarations[0].members.length)
    )
      return true;
    return !/^[A-Z]/.test(last) && this.declared(file, [last]) === undefined;
  }

  /** A method named without its type, where only one type has it; or a default export, named after its module. */
  private byLastName(file: string, name: string): Located | undefined {
    const declarations = this.code.project.parsed(file)?.declarations ?? [];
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
