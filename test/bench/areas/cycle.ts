import { type Benchmark, helper, ratio, times } from "../benchmark.js";

const FILES = 10_000;

export const benchmarks: Benchmark[] = [
  {
    name: `cycle-fingerprint: ${FILES} files / (git status + 2 × node -e 0)`,
    target: 1,
    measure(box) {
      box.put(Object.fromEntries(times(FILES, (index) => [`src/${index % 100}/${index}.ts`, `// ${index}\n`])));
      // git reads again every file that is as new as its index, which a checkout in use seldom has.
      box.setup("find src -type f -exec touch -t 202001010000 {} +");
      box.commit();
      box.put({ "src/0/0.ts": "edited\n", "package.json": {} });
      const overGit = ratio(box, helper("cycle-fingerprint"), ["git", "status"]);
      const overNode = ratio(box, helper("cycle-fingerprint"));
      const detail = `git status: ${overGit.detail}; node: ${overNode.detail}`;
      return { value: 1 / (1 / overGit.value + 2 / overNode.value), unit: "×", detail };
    },
  },
];
