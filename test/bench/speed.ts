import { readdirSync } from "node:fs";
import { Workspace } from "../support/workspace.js";
import type { Benchmark } from "./benchmark.js";

const areas = new URL("areas/", import.meta.url);
const modules = await Promise.all(readdirSync(areas).map((file) => import(new URL(file, areas).href)));
const pattern = new RegExp(process.argv[2] ?? "");
const chosen = modules.flatMap((area): Benchmark[] => area.benchmarks).filter(({ name }) => pattern.test(name));
if (chosen.length === 0) throw new Error(`no benchmark's name matches ${pattern}`);

console.log("| Benchmark | Measured | Target | Met | Time |\n|---|---|---|---|---|");
for (const { name, target, measure } of chosen) {
  // A workspace's environment has no NODE_EXTRA_CA_CERTS, which would add the same delay to both sides of a ratio.
  const box = new Workspace();
  try {
    const { value, unit, detail } = measure(box);
    const cells = [name, value.toFixed(2) + unit, `≤ ${target}${unit}`, value <= target ? "yes" : "NO", detail];
    console.log(`| ${cells.join(" | ")} |`);
  } finally {
    box.remove();
  }
}
