import { type Benchmark, startUp, times, type Workload } from "../benchmark.js";

function skill(line: (folder: string) => string): Workload {
  return (box, folder, size) => {
    box.put({
      [`${folder}/SKILL.md`]: "---\nname: cart\ndescription: Prices a cart\n---\n",
      [`${folder}/AGENTS.md`]: "Run the tests.\n",
      [`${folder}/brief.yaml`]: "scope:\n  amendments:\n    - {path: AGENTS.md, action: skipped}\n",
      [`${folder}/cart/1/drift-report-1.md`]: `## Out-of-Scope\n${times(size, (n) => `- \`a${n}/**\`: new\n`).join("")}`,
      [`${folder}/map.json`]: { entries: times(size, (n) => ({ export_name: `f${n}`, signature_source: "T1" })) },
      [`${folder}/metadata.json`]: { stats: { exports_public_api: size, exports_internal: 0 } },
    });
    return line(folder);
  };
}

const CALLS: Record<string, (folder: string) => string> = {
  "description-guard": (folder) => `capture ${folder}/SKILL.md`,
  "render-metadata-stats": (folder) => `${folder}/map.json --check ${folder}/metadata.json`,
  "provenance-gap-dispatch": (folder) =>
    `dispatch --skill-name cart --baseline-version 1 --forge-data-folder ${folder} --brief ${folder}/brief.yaml`,
  "amend-brief": (folder) => `${folder}/brief.yaml --action skipped --path AGENTS.md --reason internal`,
  "detect-authoritative-files": (folder) => `${folder} --brief ${folder}/brief.yaml`,
};

export const benchmarks: Benchmark[] = Object.entries(CALLS).map(([name, call]) => ({
  ...startUp(
    name,
    skill((folder) => `${name} ${call(folder)}`),
  ),
  target: 1.7,
}));
