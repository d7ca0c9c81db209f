import { exportTypeOf } from "../../api/extract-exports.js";
import { namesIn } from "../../api/locate.js";
import type { Located } from "../../api/model.js";
import { nameOf } from "../../files/paths.js";
import type { Parameter } from "../../structure/model.js";
import type { Project } from "../../structure/project.js";
import type { SourceTree } from "../../trees/tree.js";
import type { TrackableFile } from "../changes/tracked-files.js";

/** The rows of a map, as the source supplies them. */

export function parameterText(
  { name, kind, optional, type, default: fallback }: Parameter,
  language: string | undefined,
): string {
  const stars = language === "python" || language === "ruby";
  const lead =
    kind === "keyword-rest" ? "**" : kind === "rest" && !type?.key.includes("...") ? (stars ? "*" : "...") : "";
  const mark = optional && fallback === undefined && kind === "positional" ? "?" : "";
  if (name === "") return type?.text ?? lead;
  return `${lead}${name}${mark}${type ? `: ${type.text}` : ""}${fallback ? ` = ${fallback.text}` : ""}`;
}

/** Every field of an entry but its name. Of overloads, the last takes what any of them takes. */
export function entryFields(project: Project, name: string, { file, path, declarations }: Located) {
  const isNested =
    path.length > 1 && project.parsed(file)?.declarations.find((each) => each.name === path[0])?.kind === "namespace";
  const [first] = declarations;
  const main = (first.kind === "function" && declarations.findLast(({ kind }) => kind === "function")) || first;
  const declared = path.join(".");
  const isAlias = namesIn(name).at(-1) !== namesIn(declared).at(-1) || (isNested && namesIn(name).length === 1);
  const language = project.registry.forPath(file)?.name;
  return {
    ...(isAlias && { declared_as: declared }),
    export_type: exportTypeOf(first),
    params: main.parameters?.map((each) => parameterText(each, language)) ?? [],
    return_type: (main.kind === "function" && main.type?.text) || null,
    source_file: file,
    source_line: first.line,
    confidence: "T1",
    signature_source: "T1",
    extraction_method: "ast-grep",
    ast_node_type: first.nodeKind,
  };
}

/** A document for AI tools that the brief promoted. Its `file_name` is only a label: it is never copied. */
export function promotedEntry(tree: SourceTree, path: string) {
  return {
    file_name: `docs/authoritative/${path}`,
    file_type: "doc",
    source_file: path,
    content_hash: tree.hashes(path)[0] ?? null,
    confidence: "T1-low",
    extraction_method: "promoted-authoritative",
  };
}

/** `taken` holds the `file_name`s in use. A copy is named after the file, or where that is taken after its whole path. */
export function newFileEntry(tree: SourceTree, { path, kind }: TrackableFile, taken: Set<string>) {
  const names = [nameOf(path), path.replace(/^(?:scripts|assets)\//, ""), `from/${path}`].map(
    (name) => `${kind}s/${name}`,
  );
  const file_name = names.find((name) => !taken.has(name.toLowerCase())) ?? `${kind}s/${taken.size}/${path}`;
  taken.add(file_name.toLowerCase());
  return {
    file_name,
    file_type: kind,
    source_file: path,
    content_hash: tree.hashes(path)[0] ?? null,
    confidence: "T1-low",
    extraction_method: "file-copy",
  };
}
