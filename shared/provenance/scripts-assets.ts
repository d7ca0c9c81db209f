import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { isRecord, sortBy } from "../core/collections.js";
import { causeOf } from "../core/errors.js";
import type { Progress } from "../core/progress.js";
import { count, fieldsFor, strings } from "../files/fields.js";
import { Folder } from "../files/folder.js";
import { globMatcher, splitGlobs } from "../files/globs.js";
import { measureFile } from "../files/hash.js";
import { parseJsonOrUndefined } from "../files/json.js";
import { nameOf } from "../files/paths.js";
import { cleanText, splitLines } from "../files/text.js";
import { walk } from "../files/walk.js";
import { refuseUnmatched, unmatchedGlobs } from "../structure/scope.js";
import { readHead } from "../trees/read-file.js";
import { ASSET_TYPES, declaredScripts, isSkipped, roleOf, SKIPPED_FOLDERS } from "./file-roles.js";

const MAX_SCHEMA_BYTES = 16 * 1024 * 1024;
const COMMENT = /^\s*(?:#+(?![![]|include\b)|\/\/+!?|\/\*+!?|\*(?!\/)(?=\s)|<!--|--(?=\s)|"""|''')(.*)$/;
export const DEFAULT_MAX_LINES = 500;

const described = {
  name: z.string(),
  source_file: z.string(),
  purpose: z.string(),
  content_hash: z.string(),
  confidence: z.literal("T1-low"),
  lines: count,
  size_flag: z.nullable(z.literal("oversized")),
};

export const scriptsAssetsResult = z.object({
  scripts_inventory: z.array(z.object({ ...described, language: z.string() })),
  assets_inventory: z.array(z.object({ ...described, type: z.enum(ASSET_TYPES) })),
  scripts_skipped: z.boolean(),
  assets_skipped: z.boolean(),
  stats: z.object(fieldsFor(["scripts_found", "assets_found", "files_scanned"], count)),
  unreadable: strings,
  warnings: strings,
});
export type ScriptsAssetsResult = z.infer<typeof scriptsAssetsResult>;

export interface ScriptsAssetsOptions {
  sourceRoot: string;
  scriptsIntent?: "detect" | "none";
  assetsIntent?: "detect" | "none";
  /** Globs between commas. */
  scopeInclude?: string | undefined;
  maxLines?: number;
  progress?: Progress;
}

function schemaTitle(text: string): string | undefined {
  const schema = parseJsonOrUndefined(text);
  const titles = isRecord(schema) ? [schema.title, schema.description] : [];
  return titles.map((title) => (typeof title === "string" ? title.trim() : "")).find((title) => title !== "");
}

function firstComment(head: Buffer): string | undefined {
  const lines = splitLines(cleanText(head)).slice(0, 10);
  const commentOf = (line: string, index: number): string => {
    const text = COMMENT.exec(line)?.[1] ?? (/^\s*(?:"""|'''|<!--|\/\*+)\s*$/.test(lines[index - 1] ?? "") ? line : "");
    return text.replace(/(?:\*\/|-->|"""|''').*$/, "").trim();
  };
  return lines.map(commentOf).find((text) => /[\p{L}\p{N}]/u.test(text));
}

function describe(root: Folder, path: string, head: Buffer, maxLines: number) {
  let endsInNewline = true;
  const { content_hash, size_bytes, line_count } = measureFile(root.absolute(path), (chunk) => {
    if (chunk.length > 0) endsInNewline = chunk.at(chunk.at(-1) === 0 ? -2 : -1) === 10;
  });
  const lines = line_count + Number(!endsInNewline);
  const isJson = /\.json$/i.test(path) && size_bytes <= MAX_SCHEMA_BYTES;
  const title = isJson ? schemaTitle(cleanText(readFileSync(root.absolute(path)))) : undefined;
  const isSchema = /\.schema\.json$|(?:^|\/)schemas\//i.test(path) || head.includes('"$schema"');
  return {
    name: nameOf(path),
    source_file: path,
    purpose: (isSchema ? title : undefined) ?? firstComment(head) ?? nameOf(path),
    content_hash,
    confidence: "T1-low" as const,
    lines,
    size_flag: lines > maxLines ? ("oversized" as const) : null,
  };
}

function readManifest(root: Folder, path: string): string | undefined {
  try {
    const located = root.locate(path);
    return located && cleanText(readFileSync(located));
  } catch {
    // The walk meets the same file, and lists it as unreadable.
    return undefined;
  }
}

function nothingScanned(): ScriptsAssetsResult {
  return {
    scripts_inventory: [],
    assets_inventory: [],
    scripts_skipped: true,
    assets_skipped: true,
    stats: { scripts_found: 0, assets_found: 0, files_scanned: 0 },
    unreadable: [],
    warnings: [],
  };
}

/** Lists the scripts and assets of a source tree. */
export function detectScriptsAssets(options: ScriptsAssetsOptions): ScriptsAssetsResult {
  const { sourceRoot, scriptsIntent, assetsIntent, scopeInclude = "", maxLines = DEFAULT_MAX_LINES } = options;
  const root = new Folder(sourceRoot);
  if (scriptsIntent === "none" && assetsIntent === "none") return nothingScanned();
  const listing = walk(sourceRoot, { skip: (path, isFolder) => isFolder && SKIPPED_FOLDERS.has(nameOf(path)) });
  const globs = splitGlobs(scopeInclude);
  const matcher = (some: readonly string[]) => globMatcher(some, { starCrossesFolders: true });
  const inScope = globs.length > 0 ? matcher(globs) : () => true;
  const unmatched = unmatchedGlobs("--scope-include", globs, listing.files, matcher);
  // Workflows pass one list for any project, so only a list that leaves nothing is refused.
  if (unmatched.length === globs.length) refuseUnmatched(unmatched);
  const declared = declaredScripts((path) => readManifest(root, path));
  const scripts: ScriptsAssetsResult["scripts_inventory"] = [];
  const assets: ScriptsAssetsResult["assets_inventory"] = [];
  for (const [index, path] of listing.files.entries()) {
    options.progress?.("Scanning", index, listing.files.length);
    if (isSkipped(path) || !inScope(path)) continue;
    try {
      const head = readHead(root.absolute(path));
      const role = roleOf(path, head, declared.paths);
      if (role?.kind === "script" && scriptsIntent !== "none") {
        scripts.push({ ...describe(root, path, head, maxLines), language: role.language });
      } else if (role?.kind === "asset" && assetsIntent !== "none") {
        assets.push({ ...describe(root, path, head, maxLines), type: role.type });
      }
    } catch (error) {
      listing.unreadable.push({ path, reason: causeOf(error) });
    }
  }
  const unreadable = sortBy(listing.unreadable, ({ path }) => path);
  return {
    scripts_inventory: scripts,
    assets_inventory: assets,
    scripts_skipped: scriptsIntent === "none",
    assets_skipped: assetsIntent === "none",
    stats: { scripts_found: scripts.length, assets_found: assets.length, files_scanned: listing.files.length },
    unreadable: unreadable.map(({ path }) => path),
    warnings: [
      ...unmatched,
      ...unreadable.map(({ path, reason }) => `${path}: ${reason}`),
      ...declared.broken.map((name) => `${name} could not be parsed, so the commands that it declares are not listed`),
    ],
  };
}
