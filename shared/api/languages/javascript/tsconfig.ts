import { groupBy, isRecord, remember, sortBy, valueAt } from "../../../core/collections.js";
import { folderOf, foldersAbove, isWithin, joinPath } from "../../../files/paths.js";
import { pathsMatching } from "../../../structure/file-facts.js";
import type { SourceTree } from "../../../trees/tree.js";
import { readSettings, stringsIn, tableOf } from "../settings.js";
import { splitSpecifier } from "./manifest.js";
import { bestMatch, fill } from "./patterns.js";
import type { Workspace } from "./workspace.js";

const CONFIG = /(?:^|\/)[jt]sconfig(?:\.[^/]+)?\.json$/;
/** Bounds a chain of `extends`, which nobody writes this long. */
const MOST_BASES = 64;

/** An option's value, and the folder of the file that sets it, which its paths start from. */
interface Option {
  value: unknown;
  folder: string;
}

/** The compiler writes what is in one of `sources` to `output`. */
export interface Build {
  output: string;
  sources: string[];
}

/** TypeScript's project files. `get-tsconfig` reads only from disk, and a revision is not there. */
export class TsConfigs {
  private readonly settings = new Map<string, Record<string, unknown>>();
  private readonly chains = new Map<string, string[]>();
  private readonly nearest = new Map<string, string[]>();
  private byFolder: Map<string, string[]> | undefined;

  constructor(
    private readonly tree: SourceTree,
    private readonly workspace: Workspace,
  ) {}

  /** The paths that `paths` and `baseUrl` give for a name, in the order in which they are tried. */
  aliasesOf(file: string, name: string): string[] {
    return this.governing(file).flatMap((config) => {
      const [paths, [baseUrl]] = [this.option(config, "compilerOptions", "paths"), this.folders(config, "baseUrl")];
      const table = tableOf(paths?.value);
      const match = bestMatch(table, name);
      if (paths === undefined || match === undefined) return baseUrl === undefined ? [] : joinPath(baseUrl, name);
      return stringsIn(table.get(match.key)).map((target) =>
        this.workspace.throughLinks(pathFrom(baseUrl ?? paths.folder, fill(target, match.star), config)),
      );
    });
  }

  /** The same path in each other folder of `rootDirs`, which relative imports see as one. */
  twinsOf(file: string, path: string): string[] {
    return this.governing(file).flatMap((config) => {
      const roots = this.folders(config, "rootDirs");
      const [own] = sortBy(
        roots.filter((root) => isWithin(path, root)),
        ({ length }) => -length,
      );
      if (own === undefined) return [];
      return roots.flatMap((root) => (root === own ? [] : joinPath(root, path.slice(own.length).replace(/^\//, ""))));
    });
  }

  conditionsOf(file: string): string[] {
    return this.governing(file).flatMap((config) =>
      stringsIn(this.option(config, "compilerOptions", "customConditions")?.value),
    );
  }

  /** What the projects in a folder, and those that they refer to, write where. */
  buildsAt(folder: string): Build[] {
    this.byFolder ??= groupBy(pathsMatching(this.tree, CONFIG), folderOf);
    return this.withReferences(this.byFolder.get(folder) ?? []).flatMap((config) => {
      const [rootDir] = this.folders(config, "rootDir");
      const sources = rootDir === undefined ? [...this.included(config), folderOf(config)] : [rootDir];
      const outputs = [...this.folders(config, "outDir"), ...this.folders(config, "declarationDir")];
      // A bundler may read `rootDir` and write to its own folder, which is most often this one.
      if (outputs.length === 0 && rootDir !== undefined) outputs.push(joinPath(folder, "dist"));
      return outputs.map((output) => ({ output, sources }));
    });
  }

  /** The folders that `include` starts in. Without `rootDir`, the output mirrors the folder that all input shares. */
  private included(config: string): string[] {
    const include = this.option(config, "include");
    return stringsIn(include?.value).map((glob) =>
      pathFrom(include?.folder ?? "", glob.replace(/[^/]*\*.*|[^/]*\.\w+$/s, ""), config),
    );
  }

  /** The nearest project file, then the projects that it refers to in its own folder, as an app's and its tools' are. */
  private governing(file: string): string[] {
    return remember(this.nearest, folderOf(file), () => {
      const candidates = foldersAbove(file).flatMap((folder) =>
        ["tsconfig.json", "jsconfig.json"].map((name) => joinPath(folder, name)),
      );
      const config = candidates.find((path) => this.tree.has(path));
      const above = new Set(foldersAbove(file));
      return this.withReferences(config === undefined ? [] : [config]).filter((each) => above.has(folderOf(each)));
    });
  }

  private withReferences(configs: readonly string[]): string[] {
    const found = new Set(configs);
    for (const config of found) {
      const { references } = this.read(config);
      const paths = Array.isArray(references) ? references.filter(isRecord).flatMap(({ path }) => stringsIn(path)) : [];
      for (const each of paths.flatMap((path) => this.configAt(joinPath(folderOf(config), path)))) found.add(each);
    }
    return [...found];
  }

  private folders(config: string, name: string): string[] {
    const option = this.option(config, "compilerOptions", name);
    return stringsIn(option?.value).map((path) => pathFrom(option?.folder ?? "", path, config));
  }

  private option(config: string, ...keys: string[]): Option | undefined {
    for (const file of this.chainOf(config)) {
      const value = valueAt(this.read(file), keys);
      if (value !== undefined) return { value, folder: folderOf(file) };
    }
    return undefined;
  }

  /** A file and all that it extends, the strongest first. */
  private chainOf(config: string): string[] {
    return remember(this.chains, config, () => {
      const [chain, pending] = [new Set<string>(), [config]];
      for (let file = pending.pop(); file !== undefined && chain.size < MOST_BASES; file = pending.pop()) {
        if (!chain.has(file)) pending.push(...this.basesOf(file));
        chain.add(file);
      }
      return [...chain];
    });
  }

  private basesOf(config: string): string[] {
    return stringsIn(this.read(config).extends).flatMap((base) => {
      if (base.startsWith(".")) return this.configAt(this.workspace.throughLinks(joinPath(folderOf(config), base)));
      const { name, subpath } = splitSpecifier(base);
      const owner = this.workspace.packageNamed(name, config);
      const targets = owner ? [...owner.targetsOf(subpath), subpath].map((path) => joinPath(owner.root, path)) : [];
      return targets.flatMap((path) => this.configAt(path)).slice(0, 1);
    });
  }

  private configAt(path: string): string[] {
    const candidates = [path, `${path}.json`, joinPath(path, "tsconfig.json")];
    return candidates.filter((each) => each.endsWith(".json") && this.tree.has(each)).slice(0, 1);
  }

  private read(config: string): Record<string, unknown> {
    return remember(this.settings, config, () => readSettings(this.tree, config));
  }
}

/** The variable `configDir` is the folder of the project's own file, whichever base uses it. */
function pathFrom(folder: string, written: string, config: string): string {
  const rest = written.replace(/^\$\{configDir\}\/?/, "");
  return joinPath(rest === written ? folder : folderOf(config), rest);
}
