import { type Benchmark, helper, ratio, scaling, times, type Workload } from "../benchmark.js";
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

export const benchmarks: Benchmark[] = [
  {
    name: "driftkit check: clean, 200 symbols in 1,500 files / node -e 0",
    target: 4,
    measure: (box) => ratio(box, helper(documented(1500)(box, "library", 1))),
  },
  scaling("driftkit check, documents", 10, documented(300)),
];
