import { appendFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { skippedByDefault } from "../../../shared/context/skipped.js";
import { groupBy, sortBy } from "../../../shared/core/collections.js";
import { Inventory } from "../../../shared/trees/inventory.js";
import type { Workspace } from "../../support/workspace.js";
import { type Benchmark, type Call, helper, peakMemory, ratio, scaling, times, type Workload } from "../benchmark.js";
import { putLibrary } from "./changes.js";

/** A committed library whose documents name 200 of its symbols between them. */
function documented(files: number): Workload {
  return (box, folder, documents) => {
    putLibrary(box, folder, files);
    const page = times(
      200,
      (n) => `## open${(n * 7) % files}\n\nCall \`open${(n * 7) % files}(name)\` to open that store.\n\n`,
    ).join("");
    box.put(Object.fromEntries(times(documents, (n) => [`${folder}/docs/page${n}.md`, page])));
    box.setup(`cd ${folder}; git init -q; driftkit init; git add .; git commit -qm change`);
    return `driftkit check --root ${folder}`;
  };
}

/**
 * A check in a clone of the repository that BENCH_REPOSITORY names, or else of this one.
 * Each document stands there `copies` times, the others in no commit.
 */
function realCheck(box: Workspace, copies = 1): Call {
  const folder = `clone${copies}`;
  box.git("clone", "-q", resolve(process.env.BENCH_REPOSITORY ?? "."), folder);
  const tree = new Inventory(resolve(box.root, folder));
  const documents = tree.paths.filter((path) => !skippedByDefault(tree, path));
  for (const path of documents.map((each) => `${folder}/${each}`)) {
    const copy = (n: number) => [path.replace(/\.\w+$/, `-${n}$&`), `${box.read(path)}\nCopy ${n}.\n`];
    box.put(Object.fromEntries(times(copies - 1, copy)));
  }
  box.env.DRIFTKIT_CACHE = box.path("../cache");
  return helper(`driftkit check --fail-on never --root ${folder}`);
}

function emptyCache(box: Workspace): void {
  rmSync(box.path("../cache"), { recursive: true, force: true });
}

const EDITS = {
  "a source file": { globs: ["*.ts", ":!*.test.ts", ":!*.d.ts"], line: "// An edit.\n" },
  "a document": { globs: ["*.md"], line: "\nAn edit.\n" },
};

/** Before each run, a line is added to the file of its kind that the most commits touched. */
function repeated(kind: keyof typeof EDITS, isSetUp: boolean): Benchmark {
  const { globs, line } = EDITS[kind];
  return {
    name: `driftkit check, repeated${isSetUp ? " after init" : ""}: an edit to ${kind} / node -e 0`,
    target: 8,
    measure(box) {
      const call = realCheck(box);
      if (isSetUp) box.setup("cd clone1; rm -rf driftkit.json .driftkit; driftkit init");
      const git = (...args: string[]) => box.git("-C", "clone1", ...args, "--", ...globs).split("\n");
      const touched = groupBy(git("log", "-200", "--name-only", "--format="), (path) => path);
      const [busiest] = sortBy(git("ls-files"), (path) => -(touched.get(path)?.length ?? 0));
      return ratio(box, call, undefined, () => appendFileSync(box.path(`clone1/${busiest}`), line));
    },
  };
}

export const benchmarks: Benchmark[] = [
  {
    name: "driftkit check: clean, 200 symbols in 1,500 files / node -e 0",
    target: 4,
    measure: (box) => ratio(box, helper(documented(1500)(box, "library", 1))),
  },
  scaling("driftkit check, documents", 10, documented(300)),
  {
    name: "driftkit check, first run: a real repository / node -e 0",
    target: 100,
    measure: (box) => ratio(box, realCheck(box), undefined, () => emptyCache(box)),
  },
  ...[false, true].flatMap((isSetUp) => [repeated("a source file", isSetUp), repeated("a document", isSetUp)]),
  { name: "driftkit check, first run: peak memory", target: 400, measure: (box) => peakMemory(box, realCheck(box)) },
  {
    name: "driftkit check, first run: ten times the documents",
    target: 10,
    measure: (box) => {
      const [many, few] = [realCheck(box, 10), realCheck(box)];
      box.env.DRIFTKIT_CACHE = "off";
      return ratio(box, many, few);
    },
  },
];
