import { type Benchmark, helper, ratio, scaling, times } from "../benchmark.js";

export const benchmarks: Benchmark[] = [
  {
    name: "verify-citations: 10,000 citations / extract-exports",
    target: 1.5,
    measure(box) {
      const module = (n: number) =>
        times(20, (m) => `export function f${n}_${m}(a: number): number {\n  return a + ${m};\n}\n`).join("");
      const cited = times(5000, (index) => ({
        export_name: `f${index % 250}_${Math.floor(index / 250)}`,
        source_file: `m${index % 250}.ts`,
        source_line: Math.floor(index / 250) * 3 + 1,
      }));
      box.put(Object.fromEntries(times(250, (n) => [`src/m${n}.ts`, module(n)])));
      box.put({
        "map.json": { entries: cited },
        "D.md": cited
          .map((each) => `- \`${each.export_name}\` [AST:${each.source_file}:L${each.source_line}]\n`)
          .join(""),
      });
      return ratio(
        box,
        helper("verify-citations src --provenance-map map.json --doc D.md"),
        helper("extract-exports src"),
      );
    },
  },
  scaling("restore-manual-blocks", 1000, (box, folder, size) => {
    const block = (n: number) => `<!-- [MANUAL:note${n % 7}] -->\nNote ${n}.\n<!-- [/MANUAL:note${n % 7}] -->\n`;
    box.put({
      [`${folder}/old.md`]: times(size, (n) => `## Part ${n}\nOld.\n${block(n)}`).join(""),
      [`${folder}/new.md`]: times(size, (n) => `## Part ${n}\nNew.\n${n % 2 ? block(n) : ""}`).join(""),
    });
    return `restore-manual-blocks ${folder}/new.md --from ${folder}/old.md --dry-run`;
  }),
];
