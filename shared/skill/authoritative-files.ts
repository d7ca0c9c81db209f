import * as z from "zod/mini";
import { WRITTEN_FOR_AGENTS } from "../conventions/agents.js";
import { countWhere, sortBy, sortedSet } from "../core/collections.js";
import { causeOf } from "../core/errors.js";
import type { Progress } from "../core/progress.js";
import { count, fieldsFor, strings } from "../files/fields.js";
import { Folder } from "../files/folder.js";
import { measureFile } from "../files/hash.js";
import { nameOf, pathKey } from "../files/paths.js";
import { cleanText, splitLines } from "../files/text.js";
import { walk } from "../files/walk.js";
import { readBrief } from "../provenance/brief.js";
import { SKIPPED_FOLDERS } from "../provenance/file-roles.js";
import { mapOfFiles, readMapPart } from "../provenance/map.js";
import { DEMOTIONS, lastDecisions } from "./decisions.js";

const PREVIEW_LINES = 20;
const HEURISTICS = new Map(WRITTEN_FOR_AGENTS.map((name) => [name.toLowerCase(), name]));

const candidate = z.object({
  path: z.string(),
  heuristic: z.string(),
  status: z.enum(["already-tracked", "pre-decided-promoted", "pre-decided-skipped", "unresolved"]),
  content_hash: z.string(),
  size_bytes: count,
  line_count: count,
  preview: z.string(),
});
type Candidate = z.infer<typeof candidate>;

export const authoritativeResult = z.object({
  candidates: z.array(candidate),
  summary: z.object(fieldsFor(["candidates", "already_tracked", "pre_decided", "unresolved"], count)),
  unreadable: strings,
  warnings: strings,
});
export type AuthoritativeResult = z.infer<typeof authoritativeResult>;

export interface AuthoritativeOptions {
  sourceRoot: string;
  provenanceMap?: string | undefined;
  brief?: string | undefined;
  progress?: Progress;
}

function statusFinder({ provenanceMap, brief }: AuthoritativeOptions): (path: string) => Candidate["status"] {
  const map = provenanceMap === undefined ? undefined : readMapPart(provenanceMap, mapOfFiles);
  const entries = [...(map?.entries ?? []), ...(map?.file_entries ?? [])];
  const tracked = new Set(entries.map((entry) => pathKey(entry.source_file ?? "")));
  const decisionOn = lastDecisions(brief === undefined ? [] : readBrief(brief).amendments);
  return (path) => {
    if (tracked.has(pathKey(path))) return "already-tracked";
    const action = decisionOn(path)?.action ?? "";
    if (action === "promoted") return "pre-decided-promoted";
    return action === "skipped" || DEMOTIONS.includes(action) ? "pre-decided-skipped" : "unresolved";
  };
}

function describe(file: string) {
  let head: Buffer | undefined;
  const measure = measureFile(file, (chunk) => {
    head ??= Buffer.from(chunk);
  });
  head ??= Buffer.alloc(0);
  const text = cleanText(head);
  return { ...measure, preview: splitLines(text).slice(0, PREVIEW_LINES).join("\n") };
}

/** Finds the files that a project wrote for AI tools, and says which of them still need a decision. */
export function detectAuthoritativeFiles(options: AuthoritativeOptions): AuthoritativeResult {
  const root = new Folder(options.sourceRoot);
  const statusOf = statusFinder(options);
  const heuristicOf = (path: string) => HEURISTICS.get(nameOf(path).toLowerCase());
  const { files, symlinks, unreadable } = walk(options.sourceRoot, {
    skip: (path, isFolder) => (isFolder ? SKIPPED_FOLDERS.has(nameOf(path)) : heuristicOf(path) === undefined),
  });
  const paths = sortedSet([...files, ...symlinks]);
  const candidates: Candidate[] = [];
  for (const [index, path] of paths.entries()) {
    options.progress?.("Reading", index, paths.length);
    try {
      const file = root.locate(path);
      if (file)
        candidates.push({ path, heuristic: heuristicOf(path) ?? "", status: statusOf(path), ...describe(file) });
      else unreadable.push({ path, reason: "leads to no file inside the root" });
    } catch (error) {
      unreadable.push({ path, reason: causeOf(error) });
    }
  }
  const total = (prefix: string): number => countWhere(candidates, ({ status }) => status.startsWith(prefix));
  const missed = sortBy(unreadable, ({ path }) => path);
  return {
    candidates,
    summary: {
      candidates: candidates.length,
      already_tracked: total("already-tracked"),
      pre_decided: total("pre-decided"),
      unresolved: total("unresolved"),
    },
    unreadable: missed.map(({ path }) => path),
    warnings: missed.map(({ path, reason }) => `${path}: ${reason}`),
  };
}
