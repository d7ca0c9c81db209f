import { valueAt } from "../../../core/collections.js";
import { folderOf, isWithin, joinPath, nameOf } from "../../../files/paths.js";
import { type Token, unquoted } from "../../../structure/syntax/tokens.js";
import { readText, type SourceTree } from "../../../trees/tree.js";
import { readToml, stringsIn, tableOf } from "../settings.js";
import { argumentsIn, callIn, entriesIn, quotedIn, tokensOf } from "./syntax.js";

/** What a build configuration says. Folders are relative to it, and what it leaves to discovery is empty. */
export interface Manifest {
  names: string[];
  /** The folders that imports start from. */
  roots: string[];
  /** Patterns of dotted names: the packages and modules that are shipped, and the packages that are not. */
  include: string[];
  exclude: string[];
  /** Packages whose folder is given apart from their name. */
  folders: [name: string, folder: string][];
  /** The modules and packages that the build compiles, or copies in from elsewhere. */
  built: string[];
  /** Each as `module:function`. */
  scripts: string[];
  requirements: string[];
}

export const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|setup\.py)$/;

/** The first argument of setuptools' `Extension`, and of its like in Cython, pybind11 and setuptools-rust. */
const EXTENSION_NAME = /(?<=Extension\(\s{0,80}(?:(?:name|target) ?= ?)?["'])[\w.]+/g;

export function merged(parts: readonly Partial<Manifest>[]): Manifest {
  return {
    names: parts.flatMap(({ names = [] }) => names),
    roots: parts.flatMap(({ roots = [] }) => roots),
    include: parts.flatMap(({ include = [] }) => include),
    exclude: parts.flatMap(({ exclude = [] }) => exclude),
    folders: parts.flatMap(({ folders = [] }) => folders),
    built: parts.flatMap(({ built = [] }) => built),
    scripts: parts.flatMap(({ scripts = [] }) => scripts),
    requirements: parts.flatMap(({ requirements = [] }) => requirements),
  };
}

function pairsOf(table: unknown): [string, string][] {
  return [...tableOf(table)].map(([key, value]) => [key, stringsIn(value).join(" ")]);
}

/** In setuptools' `package_dir`, the empty name stands for every package. */
function packageFolders(pairs: [string, string][]): Partial<Manifest> {
  return {
    roots: pairs.flatMap(([name, folder]) => (name === "" ? folder : [])),
    folders: pairs.filter(([name]) => name !== ""),
  };
}

/** `a/b/**` and `a/b.py` as `a.b`. */
function asDotted(path: string): string {
  return path.replace(/^\.?\/|\/\*.*|\/$|\.py$/g, "").replaceAll("/", ".");
}

function found(roots: string[], include: string[], exclude: string[]): Partial<Manifest> {
  return { roots, include: include.length > 0 ? include : ["*"], exclude };
}

/** Hatch's "Build configuration": `sources` rewrites the start of a path, and `force-include` ships a path under another. */
function readHatch(build: unknown): Partial<Manifest>[] {
  const option = (key: string): unknown => valueAt(build, ["targets", "wheel", key]) ?? valueAt(build, [key]);
  const written = option("sources");
  const sources = Array.isArray(written)
    ? stringsIn(written).map((path): [string, string] => [path, ""])
    : pairsOf(written);
  const byName = (pairs: [string, string][]) =>
    pairs.map(([path, to]): [string, string] => [asDotted(to), joinPath(path)]);
  const forced = byName(pairsOf(option("force-include"))).filter(([name]) => name !== "");
  const shippedAs = (path: string): string => {
    const [name = "", root = "src"] = byName(sources).find(([, each]) => isWithin(path, each)) ?? [];
    return [name, asDotted(isWithin(path, root) ? path.slice(root.length) : path)].filter(Boolean).join(".");
  };
  const paths = (key: string): string[] => stringsIn(option(key)).map((path) => joinPath(path));
  return [
    packageFolders(byName(sources)),
    { folders: forced, built: forced.map(([name]) => name) },
    { include: paths("only-include").map(shippedAs).filter(Boolean) },
    ...paths("packages").map((path) => ({ roots: [folderOf(path)], include: [asDotted(nameOf(path))] })),
  ];
}

/** One key of each table in a list. */
function eachAt(tables: unknown, key: string): string[] {
  return Array.isArray(tables) ? tables.flatMap((each: unknown) => stringsIn(valueAt(each, [key]))) : [];
}

/** maturin puts a module whose name has no dot inside the package of that name (its guide, "Project Layout"). */
function maturinModules(toml: unknown): string[] {
  const text = (...path: string[]): string | undefined => stringsIn(valueAt(toml, path))[0];
  const usual = text("build-system", "build-backend") === "maturin" ? text("project", "name") : undefined;
  const name = text("tool", "maturin", "module-name") ?? usual?.replace(/[-.]/g, "_");
  return name === undefined ? [] : [name.includes(".") ? name : `${name}.${name}`];
}

function readPyproject(toml: unknown): Manifest {
  const at = (path: string): unknown => valueAt(toml, path.split("."));
  const list = (...paths: string[]): string[] => paths.flatMap((path) => stringsIn(at(path)));
  const [packages, poetry] = [at("tool.setuptools.packages"), at("tool.poetry.packages")];
  const find = (key: string): string[] => list(`tool.setuptools.packages.find.${key}`);
  return merged([
    {
      names: list("project.name", "tool.poetry.name"),
      roots: list("tool.maturin.python-source", "tool.pdm.build.package-dir", "tool.uv.build-backend.module-root"),
      include: [
        ...list("tool.setuptools.py-modules", "tool.flit.module.name", "tool.flit.metadata.module"),
        ...list("tool.uv.build-backend.module-name", "tool.maturin.python-packages"),
        ...list("tool.maturin.module-name").map((name) => name.replace(/\..*/, "")),
        ...list("tool.pdm.build.includes").map((path) => asDotted(path).replace(/^src(?:\.|$)/, "")),
      ].filter(Boolean),
      built: [
        ...maturinModules(toml),
        ...eachAt(at("tool.setuptools.ext-modules"), "name"),
        ...eachAt(at("tool.setuptools-rust.ext-modules"), "target"),
      ],
      scripts: list("project.scripts", "project.gui-scripts", "tool.poetry.scripts"),
      requirements: [
        ...list("project.dependencies", "project.optional-dependencies"),
        ...pairsOf(at("tool.poetry.dependencies")).map((pair) => pair.join(" ")),
      ],
    },
    packageFolders(pairsOf(at("tool.setuptools.package-dir"))),
    Array.isArray(packages) ? { include: stringsIn(packages) } : {},
    at("tool.setuptools.packages.find") ? found(find("where"), find("include"), find("exclude")) : {},
    ...readHatch(at("tool.hatch.build")),
    ...(Array.isArray(poetry) ? poetry : []).map((each: unknown) => ({
      roots: stringsIn(valueAt(each, ["from"])),
      include: stringsIn(valueAt(each, ["include"])).map(asDotted),
    })),
  ]);
}

/** The lines of each value, by `section.key`. */
function readIni(text: string): Map<string, string[]> {
  const values = new Map<string, string[]>();
  let section = "";
  let lines: string[] = [];
  for (const line of text.split("\n").filter((each) => !/^\s*(?:[#;]|$)/.test(each))) {
    const separator = line.search(/[=:]/);
    if (line.startsWith("[")) section = line.slice(1, line.indexOf("]"));
    else if (/^\s/.test(line)) lines.push(line.trim());
    else if (separator !== -1) {
      lines = [line.slice(separator + 1).trim()].filter(Boolean);
      values.set(`${section}.${line.slice(0, separator).trim().replaceAll("-", "_")}`, lines);
    }
  }
  return values;
}

/** The targets among entry points such as `name = module:function`. */
function scriptTargets(lines: string[]): string[] {
  return lines.map((line) => line.slice(line.indexOf("=") + 1).trim());
}

function readSetupCfg(text: string): Manifest {
  const values = readIni(text);
  const lines = (key: string): string[] => values.get(key) ?? [];
  const list = (key: string): string[] => lines(key).flatMap((line) => line.match(/[^\s,]+/g) ?? []);
  const find = (key: string): string[] => list(`options.packages.find.${key}`);
  const pairs = lines("options.package_dir").map((line): [string, string] => {
    const separator = line.indexOf("=");
    return [line.slice(0, Math.max(0, separator)).trim(), line.slice(separator + 1).trim()];
  });
  const packages = list("options.packages");
  return merged([
    {
      names: lines("metadata.name"),
      include: list("options.py_modules"),
      scripts: scriptTargets(lines("options.entry_points.console_scripts")),
      requirements: lines("options.install_requires"),
    },
    packageFolders(pairs),
    packages[0]?.endsWith(":") ? found(find("where"), find("include"), find("exclude")) : { include: packages },
  ]);
}

function setupArguments(tokens: Token[]): Map<string, Token[]> {
  const call = tokens.findLast(({ text }, index) => text === "(" && tokens[index - 1]?.text === "setup");
  return argumentsIn(call?.inner ?? []).keywords;
}

/** Reads the literal arguments of `setup(…)`. What is computed is left to discovery. */
function readSetupPy(text: string): Manifest {
  const keywords = setupArguments(tokensOf(text));
  const literal = (tokens: Token[] = []): string[] => (tokens.length === 1 ? quotedIn(tokens) : []);
  const table = (key: string) => entriesIn(keywords.get(key)?.[0]?.inner ?? []);
  const packages = keywords.get("packages") ?? [];
  // A function of the script's own takes other arguments.
  const finder = packages.some(({ text }) => /^find_(?:namespace_)?packages$/.test(text))
    ? callIn(packages)
    : undefined;
  const given = (key: string, position: number) => literal(finder?.keywords.get(key) ?? finder?.positional[position]);
  const scripts = table("entry_points").flatMap(([group, value]) => (group.endsWith("_scripts") ? literal(value) : []));
  return merged([
    {
      names: literal(keywords.get("name")),
      include: [...literal(keywords.get("py_modules")), ...literal(keywords.get("packages"))],
      built: text.match(EXTENSION_NAME) ?? [],
      scripts: scriptTargets(scripts),
      requirements: literal(keywords.get("install_requires")),
    },
    packageFolders(table("package_dir").map(([name, [folder]]) => [name, unquoted(folder) ?? ""])),
    keywords.has("packages") && literal(keywords.get("packages")).length === 0
      ? found(given("where", 0), given("include", 2), given("exclude", 1))
      : {},
  ]);
}

/** A file that cannot be parsed says nothing, so its project's packages are discovered. */
export function readManifest(tree: SourceTree, path: string): Manifest {
  if (path.endsWith(".toml")) return readPyproject(readToml(tree, path));
  const text = readText(tree, path) ?? "";
  return path.endsWith(".py") ? readSetupPy(text) : readSetupCfg(text);
}
