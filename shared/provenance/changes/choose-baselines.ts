import { DriftkitError } from "../../core/errors.js";
import { kindOf } from "../../files/input.js";
import type { Extractor } from "../../structure/project.js";
import { DiskTree } from "../../trees/disk-tree.js";
import type { Source } from "../../trees/source.js";
import { type MapEntry, type ProvenanceMap, pinOf } from "../map.js";
import { isInForce, type RecordedBaseline } from "../record/format.js";
import { RecordBaseline } from "../record/recorded-baseline.js";
import type { Baseline } from "./baseline.js";
import type { Survey } from "./survey.js";
import { TreeBaseline } from "./tree-baseline.js";

export interface BaselineGroup {
  /** Undefined where only the map itself is left, or nothing. */
  baseline: Baseline | undefined;
  entries: readonly MapEntry[];
}

interface Context {
  source: Source;
  survey: Survey;
  extractor: Extractor;
  record: RecordedBaseline | undefined;
  warn: (warning: string) => void;
}

function givenBaseline(from: string, { source, survey, extractor, warn }: Context): TreeBaseline {
  const isFolder = kindOf(from) === "folder";
  const revision = isFolder ? source.findRevision(from) : source.revision(from);
  if (revision === undefined) return new TreeBaseline("directory", null, new DiskTree(from), survey, extractor);
  if (isFolder) warn(`--from ${from} was taken as a revision; write ./${from} for the folder`);
  return new TreeBaseline("git", revision.commit, revision, survey, extractor);
}

function missingPinWarning(pin: string | undefined, source: Source): string {
  const effect = "so only the map itself was compared";
  const remedy = "give --from; record-provenance accept stores a baseline that needs no history";
  if (pin === undefined) return `the map has no source_commit, ${effect}; ${remedy}`;
  const fetch = source.disk.repository?.isShallow
    ? "deepen this clone (git fetch --unshallow)"
    : "use a clone that has it";
  return `the source has no commit ${pin}, ${effect}; ${fetch}, or ${remedy}`;
}

function pinnedBaseline(map: ProvenanceMap, { source, survey, extractor, warn }: Context): TreeBaseline | undefined {
  const pin = pinOf(map.source_commit);
  const revision = pin === undefined ? undefined : source.findRevision(pin);
  if (revision) return new TreeBaseline("git", revision.commit, revision, survey, extractor);
  warn(missingPinWarning(pin, source));
  return undefined;
}

/** Each entry goes to the first baseline that covers it. The strongest comes first. */
export function chooseBaselines(
  { from, allowDegraded }: { from?: string | undefined; allowDegraded?: boolean },
  context: Context,
): [BaselineGroup, ...BaselineGroup[]] {
  const { survey, record, warn } = context;
  const { map } = survey;
  if (from !== undefined) return [{ baseline: givenBaseline(from, context), entries: map?.entries ?? [] }];
  if (map === undefined) {
    if (allowDegraded) return [{ baseline: undefined, entries: [] }];
    const hint = "Give --from REV, --from DIR or --provenance-map; or --allow-degraded to call every file modified.";
    throw new DriftkitError("no-baseline", "nothing to compare with: no --from and no provenance map", hint);
  }
  if (record === undefined || !isInForce(record, map)) {
    if (record) warn("source_commit was changed by another tool, so the recorded baseline was not used");
    return [{ baseline: pinnedBaseline(map, context), entries: map.entries }];
  }
  const recorded = new RecordBaseline(record, survey);
  const others = map.entries.filter((entry) => !recorded.covers(entry));
  const first = { baseline: recorded, entries: map.entries.filter((entry) => recorded.covers(entry)) };
  return others.length > 0 ? [first, { baseline: pinnedBaseline(map, context), entries: others }] : [first];
}
