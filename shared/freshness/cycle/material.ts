import { existsSync, readdirSync } from "node:fs";
import { PACKAGE_MANIFESTS } from "../../conventions/manifests.js";
import { cannotRead } from "../../core/errors.js";
import type { Folder } from "../../files/folder.js";
import { globMatcher, type PathTest } from "../../files/globs.js";
import { foldersAbove, nameOf } from "../../files/paths.js";

const FRAMEWORK_CONFIG = /^(?:astro|vite|next|nuxt|svelte)\.config\./;
const OTHER_CONFIG = /^(?:tsconfig|docker-compose)\./;
const APP_SURFACE = /^(?:\.github\/workflows\/[^/]+$|src\/pages\/|src\/routes\/|app\/)/;

const FALLBACK_NAMES = new Set([
  "package.json",
  "package-lock.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "bun.lock",
  "pnpm-workspace.yaml",
  "tsconfig.json",
  "Dockerfile",
  "netlify.toml",
  "vercel.json",
]);
const LOCK_FILES = [
  ...["npm-shrinkwrap.json", "bun.lockb", "deno.lock", "Cargo.lock", "go.sum", "Gemfile.lock", "composer.lock"],
  ...["poetry.lock", "uv.lock", "pdm.lock", "Pipfile.lock", "pubspec.lock", "mix.lock", "flake.lock"],
  ...["Podfile.lock", "Package.resolved", "packages.lock.json", "gradle.lockfile"],
];
const WORKSPACE_MANIFESTS = ["pnpm-workspace.yml", "lerna.json", "nx.json", "turbo.json", "rush.json", "go.work"];
const MATERIAL_NAMES = new Set([...FALLBACK_NAMES, ...LOCK_FILES, ...WORKSPACE_MANIFESTS]);

export function materialTest(root: Folder, changed: readonly string[], globs: readonly string[]): PathTest {
  const isNamed = globMatcher(globs);
  // A manifest that the change deletes still marks its package.
  const changedPaths = new Set(changed);
  const holds = (path: string): boolean => changedPaths.has(path) || existsSync(root.absolute(path));
  const isSurfaceOf = (folder: string, path: string): boolean =>
    folder === ""
      ? APP_SURFACE.test(path)
      : APP_SURFACE.test(path.slice(folder.length + 1)) && PACKAGE_MANIFESTS.some((name) => holds(`${folder}/${name}`));
  return (path) => {
    const name = nameOf(path);
    if (MATERIAL_NAMES.has(name) || FRAMEWORK_CONFIG.test(name) || OTHER_CONFIG.test(name)) return true;
    return isNamed(path) || foldersAbove(path).some((folder) => isSurfaceOf(folder, path));
  };
}

/** The files at the root that stand in for the changes where git cannot give them. */
export function fallbackFiles(root: Folder): string[] {
  try {
    return readdirSync(root.realPath).filter((name) => FALLBACK_NAMES.has(name) || FRAMEWORK_CONFIG.test(name));
  } catch (error) {
    throw cannotRead(root.path, error);
  }
}
