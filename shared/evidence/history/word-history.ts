import { remember, sortBy } from "../../core/collections.js";
import type { Progress } from "../../core/progress.js";
import type { BlobStore } from "../../git/blobs.js";
import type { Timeline } from "../../git/timeline.js";
import { LARGEST_SEARCHED } from "../../project/facts.js";
import { isProduct } from "../../project/roles.js";
import { scanWords } from "../../project/words.js";

/** The newest this much of the past is searched. */
const SEARCHED_BYTES = 192 * 1024 * 1024;
/** Those of tests and examples are read along, since each test of a past state would otherwise start git for them. */
const MANIFEST =
  /(?:^|\/)(?:package\.json|tsconfig[^/]*\.json|(?:rollup|rolldown|tsup|tsdown|vite)\.config\.\w+|pyproject\.toml|setup\.(?:py|cfg)|Cargo\.toml|go\.mod|\.gitignore)$/;
const FILTER_SIZE = 1 << 16;

/** A file had a word more often in `state` than in the next newer one. */
export interface Loss {
  path: string;
  state: number;
  isLast: boolean;
}

/** For each file that had a word: how often each version has it, by the version's newest state. */
type Counts = [path: string, [state: number, times: number][]][];

interface Found {
  counts: Counts;
  isCut: boolean;
}

/** One pass over the past finds all the words. */
function search(
  timeline: Timeline,
  blobs: BlobStore,
  words: ReadonlySet<number>,
  progress?: Progress,
): Map<number, Found> {
  const all = [...timeline.versions].flatMap(([path, versions]) =>
    isProduct(path) || MANIFEST.test(path)
      ? versions.filter(({ mode }) => mode.startsWith("100")).map((version) => ({ path, version }))
      : [],
  );
  const ids = sortBy(all, ({ version }) => version.newest).map(({ version }) => version.id);
  const { found, isCut } = blobs.readWithin(timeline.commits, ids, { each: LARGEST_SEARCHED, total: SEARCHED_BYTES });
  const count = counterOf(words);
  const tallies = new Map<string, Map<number, number>>();
  const results = new Map([...words].map((word): [number, Found] => [word, { counts: [], isCut }]));
  for (const [index, { path, version }] of all.entries()) {
    const blob = isProduct(path) ? found.get(version.id) : undefined;
    for (const [word, times] of blob ? remember(tallies, version.id, () => count(blob)) : []) {
      const counts = results.get(word)?.counts ?? [];
      if (counts.at(-1)?.[0] !== path) counts.push([path, []]);
      counts.at(-1)?.[1].push([version.newest, times]);
    }
    progress?.("Searching history", index + 1, all.length);
  }
  return results;
}

/** Where some words stood in each version of the project's code and configuration. */
export class WordHistory {
  /** Whether the oldest versions were left out. */
  readonly isCut: boolean;
  private readonly found = new Map<number, Found>();
  private readonly counts = new Map<number, [path: string, Map<number, number>][]>();
  private readonly losses = new Map<number, Loss[]>();

  constructor(
    private readonly timeline: Timeline,
    blobs: BlobStore,
    words: ReadonlySet<number>,
    progress?: Progress,
  ) {
    const table = timeline.table("words");
    for (const word of words) {
      const known = table.get<Found>(String(word));
      if (known) this.found.set(word, known.value);
    }
    const others = new Set([...words].filter((word) => !this.found.has(word)));
    for (const [word, found] of others.size > 0 ? search(timeline, blobs, others, progress) : []) {
      this.found.set(word, found);
      table.set(String(word), found);
    }
    this.isCut = [...this.found.values()].some(({ isCut }) => isCut);
  }

  filesWith(word: number, state: number): string[] {
    return this.countsOf(word).flatMap(([path, versions]) => {
      const version = this.timeline.versionAt(path, state);
      return version && versions.has(version.newest) ? path : [];
    });
  }

  /** `HEAD` counts too, since the work tree may have lost the word. */
  lossesOf(word: number): readonly Loss[] {
    return remember(this.losses, word, () => this.findLosses(word));
  }

  private countsOf(word: number): [path: string, Map<number, number>][] {
    return remember(this.counts, word, () =>
      (this.found.get(word)?.counts ?? []).map(([path, versions]) => [path, new Map(versions)]),
    );
  }

  private findLosses(word: number): Loss[] {
    return this.countsOf(word).flatMap(([path, versions]) =>
      [...versions].flatMap(([state, times]) => {
        const next = state === 0 ? undefined : this.timeline.versionAt(path, state - 1);
        const left = (next && versions.get(next.newest)) ?? 0;
        return left < times ? { path, state, isLast: left === 0 } : [];
      }),
    );
  }
}

/** Nearly every word is not wanted, and a table of bytes says so faster than a set. */
function counterOf(words: ReadonlySet<number>): (blob: Buffer) => Map<number, number> {
  const filter = new Uint8Array(FILTER_SIZE);
  for (const word of words) filter[word & (FILTER_SIZE - 1)] = 1;
  let tally = new Map<number, number>();
  const visit = (word: number): void => {
    if (filter[word & (FILTER_SIZE - 1)] === 1 && words.has(word)) tally.set(word, (tally.get(word) ?? 0) + 1);
  };
  return (blob) => {
    tally = new Map();
    scanWords(blob, visit);
    return tally;
  };
}
