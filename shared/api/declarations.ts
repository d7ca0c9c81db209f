import { groupBy, remember } from "../core/collections.js";
import type { Declaration } from "../structure/model.js";
import type { Project } from "../structure/project.js";
import type { Place } from "./model.js";

const indexes = new WeakMap<object, Map<string, [Declaration, ...Declaration[]]>>();

/** The declarations of a list that have a name. */
export function declarationsNamed(list: Declaration[], name: string): [Declaration, ...Declaration[]] | undefined {
  const named = () => list.filter(({ kind }) => kind !== "opaque");
  return remember(indexes, list, () => groupBy(named(), (each) => each.name)).get(name);
}

/** What a file declares under a path, through every overload and twin on the way. */
export function declarationsAt(project: Project, { file, path: [top, ...members] }: Place): Declaration[] {
  const owners: Declaration[] = declarationsNamed(project.parsed(file)?.declarations ?? [], top) ?? [];
  return members.reduce((outer, name) => outer.flatMap((each) => declarationsNamed(each.members, name) ?? []), owners);
}
