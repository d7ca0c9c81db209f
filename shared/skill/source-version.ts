import { readFileSync } from "node:fs";
import { parse as parseToml } from "smol-toml";
import { valueAt } from "../core/collections.js";
import { causeOf } from "../core/errors.js";
import { Folder } from "../files/folder.js";
import { cleanText } from "../files/text.js";

const MANIFESTS: { file: string; parse: (text: string) => unknown; keys: string[] }[] = [
  { file: "package.json", parse: JSON.parse, keys: ["version"] },
  { file: "pyproject.toml", parse: parseToml, keys: ["project.version", "tool.poetry.version"] },
  { file: "Cargo.toml", parse: parseToml, keys: ["package.version", "workspace.package.version"] },
];

/** The version of the first package manifest in a folder that states one. */
export function sourceVersion(root: string): { version: string | null; warnings: string[] } {
  const folder = new Folder(root);
  const warnings: string[] = [];
  for (const { file, parse, keys } of MANIFESTS) {
    try {
      const path = folder.locate(file);
      const document = path && parse(cleanText(readFileSync(path)));
      const version = keys.map((key) => valueAt(document, key.split("."))).find((value) => typeof value === "string");
      if (version) return { version, warnings };
    } catch (error) {
      warnings.push(`${file} was not read: ${causeOf(error).split("\n")[0]}`);
    }
  }
  return { version: null, warnings };
}
