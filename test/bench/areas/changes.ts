import { type Benchmark, helper, ratio, scaling, times, type Workload } from "../benchmark.js";

const FILES_IN_FOLDER = 30;
const modulePath = (n: number) => `src/area${Math.floor(n / FILES_IN_FOLDER)}/store${n}.ts`;

function moduleText(n: number, isChanged: boolean): string {
  const method = (m: number) => `
  /** Returns the items of one page, oldest first. */
  async page${m}(cursor: string, limit = ${m + 10}): Promise<Item${n}[]> {
    const found = [...this.items.values()].filter((item) => item.id > cursor);
    if (found.length === 0) throw new RangeError("nothing after " + cursor);
    return found.sort((a, b) => a.created - b.created).slice(0, limit);
  }
`;
  return `export function open${n}(name: string${isChanged ? ", retries: number" : ""}): Store${n} {
  return new Store${n}(name.trim());
}

export interface Item${n} {
  id: string;
  created: number;
  tags?: readonly string[];
}

export class Store${n} {
  private readonly items = new Map<string, Item${n}>();
  constructor(readonly name: string) {}
${times(6 + (n % 7), method).join("")}}
`;
}

/** Writes modules behind two levels of `export *`. The size is a multiple of 30. */
export function putLibrary(...[box, folder, size]: Parameters<Workload>): void {
  const barrel = (paths: string[]) => paths.map((path) => `export * from "./${path}.js";\n`).join("");
  const areas = times(size / FILES_IN_FOLDER, (area) => [
    `${folder}/src/area${area}/index.ts`,
    barrel(times(FILES_IN_FOLDER, (n) => `store${area * FILES_IN_FOLDER + n}`)),
  ]);
  box.put({
    [`${folder}/package.json`]: { name: "stores", type: "module", exports: "./src/index.ts" },
    [`${folder}/src/index.ts`]: barrel(times(areas.length, (area) => `area${area}/index`)),
    ...Object.fromEntries([...areas, ...times(size, (n) => [`${folder}/${modulePath(n)}`, moduleText(n, false)])]),
  });
}

/** Two files in fifteen change after the map's commit, and half of the map's 20 entries are in those. */
const changes: Workload = (box, folder, size) => {
  putLibrary(box, folder, size);
  const commit = `cd ${folder}; find src -type f -mmin -60 -exec touch -t 200101010000 {} +
    git init -q; git add .; git commit -qm change; git rev-parse HEAD`;
  const source_commit = box.setup(commit).trim();
  const changed = times((size * 2) / 15, (n) => Math.floor(n * 7.5));
  box.put(Object.fromEntries(changed.map((n) => [`${folder}/${modulePath(n)}`, moduleText(n, true)]))).setup(commit);
  const entries = times(20, (index) => changed[Math.floor((index * changed.length) / 20)] + (index % 2)).map((n) => ({
    export_name: `open${n}`,
    source_file: modulePath(n),
    source_line: 1,
  }));
  box.put({ [`${folder}.json`]: { source_commit, entries } });
  const line = `detect-changes ${folder} --provenance-map ${folder}.json`;
  const found = box.json(line).category_b.modified_exports.length;
  if (found !== 10) throw new Error(`detect-changes found ${found} of the 10 modified exports`);
  return line;
};

const exports: Workload = (box, folder, size) => {
  putLibrary(box, folder, size);
  return `extract-exports ${folder}`;
};

export const benchmarks: Benchmark[] = [
  {
    name: "detect-changes: 20 entries, 200 of 1,500 files changed / node -e 0",
    target: 10,
    measure: (box) => ratio(box, helper(changes(box, "library", 1500))),
  },
  scaling("detect-changes", 150, changes),
  scaling("extract-exports", 60, exports),
];
