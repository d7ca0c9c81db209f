import { remember } from "../core/collections.js";
import { fileFact, withoutPositions } from "../structure/file-facts.js";
import type { Declaration } from "../structure/model.js";
import type { Project } from "../structure/project.js";
import type { LanguageRegistry } from "../structure/registry.js";
import { declarationsNamed } from "./declarations.js";
import { apiLanguageOf, familyOf } from "./languages/index.js";
import { FileModules } from "./languages/plain-modules.js";
import type { Located, Place } from "./model.js";
import type { Binding, Outside } from "./modules.js";
import { Resolver, type Target } from "./resolver.js";

const declarationsOf = fileFact(
  "declarations",
  (project, file, name) => declarationsNamed(project.parsed(file)?.declarations ?? [], name),
  withoutPositions,
);

export function descend(from: Located, names: readonly string[]): Located | undefined {
  const [name, ...rest] = names;
  if (name === undefined) return from;
  const [first, ...others] = from.declarations.flatMap((each) => declarationsNamed(each.members, name) ?? []);
  return first && descend({ file: from.file, path: [...from.path, name], declarations: [first, ...others] }, rest);
}

/** Stands for a name that comes from outside the tree: all that is known of it is where it comes from. */
export function standIn(
  { name, file, line }: Pick<Binding, "name" | "file" | "line">,
  target: Extract<Target, Outside>,
): Located {
  const origin = `${target.path.join(".") || "*"} from ${target.outside}`;
  const shape = { name, kind: "reexport", visibility: "public", signature: origin } as const;
  const place = { start: 0, end: 0, bodyStart: 0, line, firstLine: line, lastLine: line, namespace: "", condition: "" };
  const type = { text: origin, key: origin };
  const declaration = {
    ...shape,
    get value() {
      return target.versionOfSibling?.() ?? target.version;
    },
    ...{ ...place, type, nodeKind: "", modifiers: [], members: [] },
  };
  return { file, path: [name], declarations: [declaration] };
}

/** Whether extraction or the search for entry points may read a file. */
export function isRelevant(registry: LanguageRegistry): (path: string) => boolean {
  const patterns = registry.languages().flatMap((language) => apiLanguageOf(familyOf(language)).configuration ?? []);
  const distinct = [...new Set(patterns)];
  return (path) => registry.isSource(path) || distinct.some((pattern) => pattern.test(path));
}

/** A tree's declarations, and the names that lead to them. It reads only the files that it is asked about. */
export class Codebase {
  private readonly resolvers = new Map<string, Resolver>();

  constructor(readonly project: Project) {}

  /** Empty for a file that has no extractor. */
  familyOf(file: string): string {
    const language = this.project.registry.forPath(file);
    return language ? familyOf(language) : "";
  }

  resolverFor(file: string): Resolver {
    const family = this.familyOf(file);
    const open = () => apiLanguageOf(family).open?.(this.project) ?? new FileModules(this.project);
    return remember(this.resolvers, family, () => new Resolver(open()));
  }

  /** The symbol that a file declares itself under exactly this path. */
  locate({ file, path: [name, ...members] }: Place): Located | undefined {
    const declarations = declarationsOf(this.project, file, name);
    return declarations && descend({ file, path: [name], declarations }, members);
  }

  /** All that is declared of a symbol, in any file. */
  gather(located: Located): Declaration[] {
    return this.resolverFor(located.file).modules.gather?.(located) ?? located.declarations;
  }

  /** The stand-in for a name that a file takes from outside the tree, if these targets of it lie there. */
  passedOn(file: string, [name, ...members]: readonly string[], targets: readonly Target[]): Located | undefined {
    const { modules } = this.resolverFor(file);
    const module = modules.moduleOf(file);
    const target = members.length === 0 ? targets.find((each) => "outside" in each) : undefined;
    const binding =
      target && [...modules.reachable(module), ...modules.scope(module)].find((each) => each.name === name);
    return binding && standIn(binding, target);
  }

  /** The first of some targets that is a declaration. */
  declarationAmong(targets: readonly Target[]): Located | undefined {
    for (const target of targets) {
      const located = "place" in target ? this.locate(target.place) : undefined;
      if (located) return located;
    }
    return undefined;
  }
}
