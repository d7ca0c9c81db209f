import { groupBy, remember } from "../../core/collections.js";
import { nameOf } from "../../files/paths.js";
import { deletionsOnBranches } from "../../git/merged-branches.js";
import type { Timeline } from "../../git/timeline.js";
import { ProjectFacts } from "../../project/facts.js";
import type { Project } from "../../structure/project.js";
import type { Source } from "../../trees/source.js";
import type { Trace } from "../model.js";

const deletionsIn = new WeakMap<Timeline, Map<string, string>>();

/** Files that lived only on a branch that was merged. A document from that branch may still name one. */
export class Branches {
  private deletions: Map<string, { path: string; commit: string }[]> | undefined;
  private readonly states = new Map<string, ProjectFacts | null>();

  constructor(
    private readonly timeline: Timeline,
    private readonly source: Source,
    private readonly now: Project,
  ) {}

  /** The commit that deleted a file which a trace follows, and the state just before it. */
  deletionOf({ paths, ending }: Trace): { commit: string; facts: ProjectFacts } | undefined {
    const written = typeof paths === "object" ? paths : [];
    const found = [
      ...written.flatMap((path) => this.deleted(nameOf(path)).filter((each) => each.path === path)),
      ...(ending?.includes("/") ? this.deleted(nameOf(ending)).filter(({ path }) => path.endsWith(`/${ending}`)) : []),
    ];
    const [commit] = found.map((each) => each.commit);
    const facts = commit && this.before(commit);
    return commit && facts ? { commit, facts } : undefined;
  }

  private deleted(name: string): { path: string; commit: string }[] {
    this.deletions ??= groupBy(
      [...remember(deletionsIn, this.timeline, () => deletionsOnBranches(this.timeline))]
        .filter(([path]) => !this.timeline.versions.has(path) && !this.now.tree.has(path))
        .map(([path, commit]) => ({ path, commit })),
      ({ path }) => nameOf(path),
    );
    return this.deletions.get(name) ?? [];
  }

  private before(commit: string): ProjectFacts | null {
    return remember(this.states, commit, () => {
      const tree = this.source.findRevision(`${commit}^`);
      return tree ? new ProjectFacts(this.now.of(tree), () => []) : null;
    });
  }
}
