import { remember } from "../../../core/collections.js";
import { scopeMatcher } from "../../../files/globs.js";
import { folderOf, foldersAbove, joinPath } from "../../../files/paths.js";
import { pathsMatching } from "../../../structure/file-facts.js";
import { isOutOfScope, isVendored } from "../../../structure/scope.js";
import { readText, type SourceTree } from "../../../trees/tree.js";
import { readSettings } from "../settings.js";
import { Manifest, splitSpecifier } from "./manifest.js";

const PNPM_PACKAGES = /^["']?packages["']?:(\s*\[[^\]]*\]|.*(?:\n(?:[ \t#-].*)?)*)/m;
const PNPM_GLOB = /#.*|"([^"\n]*)"|'([^'\n]*)'|([^\s"',[\]-][^\s"',[\]]*)/g;

/** The one list that is wanted of `pnpm-workspace.yaml`. A YAML parser would take longer to load than all the rest. */
function pnpmGlobs(text: string): string[] {
  const list = PNPM_PACKAGES.exec(text)?.[1] ?? "";
  return [...list.matchAll(PNPM_GLOB)].flatMap(([, double, single, bare]) => double ?? single ?? bare ?? []);
}

/** The packages of a tree, and which of them npm, yarn or pnpm would link to each other. */
export class Workspace {
  private readonly manifests = new Map<string, Manifest>();
  private readonly members = new Map<string, Manifest[]>();
  private readonly names = new Map<string, Map<string | undefined, Manifest>>();
  private readonly owners = new Map<string, Manifest>();
  private folders: string[] | undefined;

  constructor(private readonly tree: SourceTree) {}

  /** Empty where the folder has none. */
  manifestAt(root: string): Manifest {
    const read = () => new Manifest(root, readSettings(this.tree, joinPath(root, "package.json")));
    return remember(this.manifests, root, read);
  }

  nearestTo(file: string): Manifest {
    return this.manifestAt(foldersAbove(file).find((folder) => this.tree.has(joinPath(folder, "package.json"))) ?? "");
  }

  /** The nearest package that has a name. One without, as in `{"type": "module"}`, only sets options. */
  ownerOf(file: string): Manifest {
    const find = () => foldersAbove(file).find((folder) => this.manifestAt(folder).name !== undefined);
    return remember(this.owners, folderOf(file), () => this.manifestAt(find() ?? ""));
  }

  /** The packages below the root, other than tests' and vendored ones. */
  nested(): Manifest[] {
    return this.packageFolders()
      .filter((folder) => !isOutOfScope(`${folder}/`))
      .map((folder) => this.manifestAt(folder));
  }

  /** The package in a folder, and the workspaces that it lists. */
  membersAt(root: string): Manifest[] {
    return remember(this.members, root, () => {
      const own = this.manifestAt(root);
      const pnpm = joinPath(root, "pnpm-workspace.yaml");
      const globs = [...own.workspaces, ...pnpmGlobs((this.tree.has(pnpm) && readText(this.tree, pnpm)) || "")];
      const manifests = (isNegated: boolean): string[] =>
        globs
          .filter((glob) => glob.startsWith("!") === isNegated)
          .map((glob) => joinPath(root, glob.replace(/^!/, ""), "package.json"));
      const include = manifests(false);
      if (include.length === 0) return [own];
      const isListed = scopeMatcher({ include, exclude: manifests(true) });
      const folders = this.packageFolders().filter((folder) => folder !== root && isListed(`${folder}/package.json`));
      this.tree.request(folders.map((folder) => `${folder}/package.json`));
      return [own, ...folders.map((folder) => this.manifestAt(folder))];
    });
  }

  /** The package that a name means in a file: its own, one that it links by path, or a member of a workspace above it. */
  packageNamed(name: string, file: string): Manifest | undefined {
    const owner = this.ownerOf(file);
    const link = /^(?:file|link|portal|workspace):(\.\.?\/.*)/.exec(owner.rangeOf(name) ?? "")?.[1];
    const linked = link === undefined ? undefined : this.manifestAt(joinPath(owner.root, link));
    if (linked && this.tree.has(linked.path)) return linked;
    for (const folder of foldersAbove(file)) {
      const byName = () =>
        new Map(
          this.membersAt(folder)
            .toReversed()
            .map((each) => [each.name, each]),
        );
      const found = remember(this.names, folder, byName).get(name);
      if (found) return found;
    }
    return undefined;
  }

  /** Where a path through `node_modules` leads, if that holds a link to a package of the tree. */
  throughLinks(path: string): string {
    const [, above, specifier] = /^(.*\/|)node_modules\/(.+)$/s.exec(path) ?? [];
    if (specifier === undefined) return path;
    const { name, subpath } = splitSpecifier(specifier);
    const linked = this.packageNamed(name, `${above}package.json`);
    return linked ? joinPath(linked.root, subpath) : path;
  }

  private packageFolders(): string[] {
    this.folders ??= pathsMatching(this.tree, /\/package\.json$/)
      .filter((path) => !isVendored(path))
      .map(folderOf);
    return this.folders;
  }
}
