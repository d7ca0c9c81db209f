import { truncateSync } from "node:fs";
import { contentHash } from "../../../shared/files/hash.js";
import { type Benchmark, helper, peakMemory, ratio, scaling, startUp, times, type Workload } from "../benchmark.js";

const scriptPath = (n: number) => `scripts/${n % 100}/task-${n}.sh`;
const scriptText = (n: number) => `# Task ${n}\n${`echo "step of task ${n}"\n`.repeat(20 + (n % 80))}`;

function putScripts(...[box, folder, size]: Parameters<Workload>): void {
  box.put(Object.fromEntries(times(size, (n) => [`${folder}/${scriptPath(n)}`, scriptText(n)])));
}

const compare: Workload = (box, folder, size) => {
  putScripts(box, folder, size);
  const file_entries = times(size, (n) => ({ source_file: scriptPath(n), content_hash: contentHash(scriptText(n)) }));
  box.put({ [`${folder}.json`]: { file_entries } });
  return `hash-content compare ${folder} --provenance-map ${folder}.json`;
};

const manualBlocks: Workload = (box, folder, size) => {
  const sections = times(size, (n) => `## Part ${n}\n<!-- [MANUAL:note] -->\nNote ${n}\n<!-- [/MANUAL:note] -->\n`);
  box
    .put({ [`${folder}.md`]: sections.join("\n") })
    .setup(`hash-content manual-inventory ${folder}.md > ${folder}.json`);
  return `hash-content manual-verify ${folder}.md --inventory ${folder}.json`;
};

const manifest: Workload = (box, folder, size) => {
  const new_exports = times(size, (n) => ({ name: `f${n}`, file: `src/${n >> 2}.ts`, line: n + 1 }));
  box.put({ [`${folder}.json`]: { category_b: { new_exports } } });
  return `build-change-manifest build --input ${folder}.json`;
};

const detect: Workload = (box, folder, size) => {
  putScripts(box, folder, size);
  return `detect-scripts-assets detect ${folder}`;
};

const newFiles: Workload = (box, folder, size) => {
  const rows = times(size, (n) => ({ source_file: scriptPath(n) }));
  box.put({ [`${folder}.json`]: rows.slice(size / 2), [`${folder}-found.json`]: { scripts_inventory: rows } });
  return `new-file-diff ${folder}.json < ${folder}-found.json`;
};

const completeness: Workload = (box, folder, size) => {
  putScripts(box, folder, Math.ceil(size / 10));
  const entries = times(size, (n) => ({
    export_name: `f${n}`,
    source_file: scriptPath(Math.floor(n / 10)),
    source_line: 2,
  }));
  box.put({ [`${folder}.json`]: { entries }, [`${folder}-metadata.json`]: { exports: times(size, (n) => `f${n}`) } });
  return `verify-provenance-completeness verify --metadata ${folder}-metadata.json --provenance ${folder}.json --source-root ${folder}`;
};

const drift: Workload = (box, folder, size) => {
  putScripts(box, folder, size);
  // Files as new as the index would be read again by every `git status`.
  const head = box.setup(`cd ${folder}; find . -type f -exec touch -t 200101010000 {} +
    git init -q; git add .; git commit -qm all; git rev-parse HEAD`);
  return `check-workspace-drift ${folder} --pinned-commit ${head.trim()}`;
};

const activeLink: Workload = (box, folder, size) => {
  box.put(Object.fromEntries(times(size, (n) => [`${folder}/1.${n}/SKILL.md`, ""])));
  return `update-active-symlink update --skill-group ${folder} --version 1.0`;
};

const WORKLOADS: [name: string, size: number, Workload][] = [
  ["hash-content compare", 500, compare],
  ["hash-content manual-verify", 1000, manualBlocks],
  ["build-change-manifest build", 3000, manifest],
  ["detect-scripts-assets", 500, detect],
  ["new-file-diff", 5000, newFiles],
  ["verify-provenance-completeness", 3000, completeness],
  ["check-workspace-drift", 300, drift],
  ["update-active-symlink", 100, activeLink],
];

export const benchmarks: Benchmark[] = [
  ...WORKLOADS.map(([name, , workload]) => startUp(name, workload)),
  {
    name: "hash-content compare: 10,000 files / sha256sum",
    target: 1.2,
    measure: (box) =>
      ratio(box, helper(compare(box, "all", 10_000)), ["sha256sum", ...times(10_000, (n) => `all/${scriptPath(n)}`)]),
  },
  {
    name: "hash-content hash: peak memory on 1 GiB",
    target: 100,
    measure(box) {
      truncateSync(box.put({ large: "" }).path("large"), 2 ** 30);
      return peakMemory(box, helper("hash-content hash large"));
    },
  },
  ...WORKLOADS.map((each) => scaling(...each)),
];
