import { type Benchmark, startUp } from "../benchmark.js";

export const benchmarks: Benchmark[] = [
  startUp("translate-gap-report", (box) => {
    box.put({ "report.md": "## Gap Report\n### GAP-1: Missing export `a`\n**Severity:** High\n" });
    return "translate-gap-report report.md";
  }),
  startUp("emit-update-result", (box) => {
    box.put({
      "result.json": { status: "success", skill_name: "a", version: "2", previous_version: "1", update_mode: "normal" },
    });
    return "emit-update-result < result.json";
  }),
].map((benchmark) => ({ ...benchmark, target: 1.7 }));
