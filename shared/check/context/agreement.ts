import { forCache, type Inputs, inputsIn, inputsOf, layoutOf, wasSteady } from "../../references/reuse/inputs.js";
import { Reads, watchedProject } from "../../references/reuse/watch.js";
import { Project } from "../../structure/project.js";
import type { OpenSource } from "../workspace.js";
import { isChange } from "./changes.js";
import { type ComparedSource, citationsOf, compareSource, type FullComparison } from "./sources.js";

/** Keeps the fact that a source's code agrees with its own record, together with all that this rests on. */

function agrees({ symbols, newExports, trackedFiles, warnings, detected }: FullComparison): boolean {
  return (
    detected.report.baseline.kind === "recorded" &&
    symbols.every((diff) => diff.kind === "found" && !isChange(diff)) &&
    [newExports, warnings, ...Object.values(trackedFiles)].every(({ length }) => length === 0)
  );
}

/** Compares a source with its record, unless an earlier run found no difference and nothing that it read has changed. */
export async function compareWithRecord(source: OpenSource): Promise<ComparedSource> {
  const { detection, map, config } = source;
  const name = detection?.shared.extractor.qualified(`agreement ${config.root}\0${config.map}`);
  if (detection === undefined || name === undefined || map.own === undefined || detection.brief !== undefined)
    return compareSource(source);
  const {
    source: { disk },
    extractor,
  } = detection.shared;
  if (!disk.cache.isKept) return compareSource(source);
  const project = new Project(disk, extractor);
  const trees = [
    { disk, project },
    ...(disk.top ? [{ disk: disk.top, project: new Project(disk.top, extractor) }] : []),
  ];
  const table = disk.cache.table(name);
  const setting = [map.own.digest, ...trees.map((each) => layoutOf(each.disk))].join();
  const known = table.get<{ setting: string; inputs: Inputs[] }>("")?.value;
  if (
    known?.setting === setting &&
    trees.every((each, at) => known.inputs[at] && inputsIn(each.project, known.inputs[at]))
  ) {
    const nothing = { symbols: [], newExports: [], trackedFiles: {}, warnings: [] };
    return {
      ...source,
      comparison: { ...nothing, project, isAgainstRecord: true, citations: citationsOf(source, project) },
    };
  }
  const [own, around] = [new Reads(), new Reads()];
  const compared = await compareSource(source, {
    project: watchedProject(disk, extractor, () => project, own, around),
  });
  if (compared.comparison && agrees(compared.comparison)) {
    const inputs = trees.map((each) => inputsOf(each.disk === disk ? own : around, each.disk));
    if (!inputs.includes(undefined) && trees.every((each) => wasSteady(each.disk)))
      table.set("", { setting, inputs: inputs.map((each) => each && forCache(each)) });
  }
  return compared;
}
