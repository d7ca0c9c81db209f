import { groupBy, sortedSet } from "../../../core/collections.js";
import { nameOf } from "../../../files/paths.js";
import type { Project } from "../../../structure/project.js";
import { manifestFault } from "../../manifest-faults.js";
import { readToml, tableOf } from "../settings.js";
import { MANIFEST } from "./manifests.js";
import { type Outline, outlineOf } from "./outline.js";

/** Each public `mod` and `use`, with the `cfg` that it stands under. */
function gatesIn({ uses, children }: Outline, prefix = ""): { name: string; gate: string }[] {
  const own = [...uses, ...children]
    .filter(({ isPublic }) => isPublic)
    .map(({ name, attributes }) => ({
      name: prefix + name,
      gate: sortedSet(attributes.flatMap((each) => (each.name === "cfg" ? each.text : []))).join(),
    }));
  return [...own, ...children.flatMap(({ name, inline }) => (inline ? gatesIn(inline, `${prefix}${name}::`) : []))];
}

function narrowedGate(before: Project, after: Project, file: string): string | undefined {
  const [old, now] = [before, after].map((project) => {
    const structure = project.parsed(file);
    return groupBy(structure ? gatesIn(outlineOf(structure)) : [], ({ name }) => name);
  });
  for (const [name, olds] of old ?? []) {
    const gates = now?.get(name)?.map(({ gate }) => gate) ?? [""];
    // Several globs are no twins, and a glob that went is seen in its names.
    if (name.endsWith("*") && gates.length !== olds.length) continue;
    if (!gates.includes("") && olds.some(({ gate }) => !gates.includes(gate))) return `the cfg on ${name} changed`;
  }
  return undefined;
}

function lostFeature(before: Project, after: Project, file: string): string | undefined {
  if ([before, after].some(({ tree }) => manifestFault(tree, file))) return undefined;
  const [old = [], now = []] = [before, after].map(({ tree }) => [...tableOf(readToml(tree, file).features).keys()]);

  const lost = old.find((name) => !now.includes(name) && name !== "default" && !name.startsWith("_"));
  return lost && `the feature ${lost} is gone`;
}

/** Why some build of a crate may have lost names through a change in a file that both sides have. */
export function narrowedBuild(before: Project, after: Project, file: string): string | undefined {
  if (nameOf(file) === MANIFEST) return lostFeature(before, after, file);
  return file.endsWith(".rs") ? narrowedGate(before, after, file) : undefined;
}
