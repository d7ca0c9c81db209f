import { nameOf } from "../../../files/paths.js";
import type { FileStructure } from "../../../structure/model.js";

/** What one Go file says of its package and its imports. */

export interface Import {
  /** `.` and `_` too. Undefined where the package's own name holds. */
  name: string | undefined;
  path: string;
  line: number;
}

/** The name in a file's package clause. Undefined where it has none. */
export function packageNameIn(text: string): string | undefined {
  const lead = /\s+|\/\/.*|\/\*[\s\S]*?\*\/|package\s+([\p{L}\p{N}_]+)/uy;
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    if (match[1] !== undefined) return match[1];
    if (/^\/\/(?:go:| ?\+)build ignore(?:\s*$| &&|,)/.test(match[0])) return IGNORED;
  }
  return undefined;
}

/** Stands for the package of a file that no build includes. */
export const IGNORED = "_";

/** The go command passes over tests, and over names that start with `_` or `.`. */
export function isBuilt(file: string): boolean {
  return !/^[_.]|_test\.go$/.test(nameOf(file));
}

export function isImportableFolder(folder: string): boolean {
  return !/(?:^|\/)(?:[_.]|(?:internal|testdata)(?:\/|$))/.test(folder);
}

export function importsOf({ imports }: FileStructure): Import[] {
  return imports.flatMap(({ note = "", line }) => {
    const [, name, path] = /^(?:(\S+) )?["`](.*)["`]$/.exec(note) ?? [];
    return path === undefined ? [] : { name, path, line };
  });
}

/** The name that a package most likely has: that of `gopkg.in/yaml.v3` and of `example.com/go-yaml/v2` is `yaml`. */
export function conventionalName(importPath: string): string {
  return nameOf(importPath.replace(/\/v(?:[2-9]|[1-9]\d+)$/, ""))
    .replace(/^go-/, "")
    .replace(/\W.*/, "");
}

const PLATFORM =
  /_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|amd64|arm(?:64)?|loong64|mips(?:64)?(?:le)?|ppc64(?:le)?|riscv64|s390x|wasm)\.go$/;

/** Whether only some builds include a file, by its name or by a build constraint. */
export function isConstrained(file: string, text: string): boolean {
  return PLATFORM.test(file) || /^\/\/(?:go:| ?\+)build /m.test(text);
}
