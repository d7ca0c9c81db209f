import { existsSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../../shared/engine/engine.js";
import { documentedPackage, resultEitherWay } from "../support/cached-check.js";

/** An edit adds one of these to its file, or takes it out if it is there. */
const LINES = {
  "src/store.ts": [
    "export function openStore(name: string) {}\n",
    "export function closeStore(force: boolean) {}\n",
    "// Not closeStore.\n",
    "export function drainStore() {}\n",
    "export function neverNamed() {}\n",
  ],
  "src/index.ts": ['export * from "./store.js";\n', 'export * from "./extra.js";\n'],
  "src/extra.ts": ["export function closeStore() {}\n", "export const retryLimit = 3;\n"],
  "src/aside.ts": ["export const unrelated = 1;\n", "drainStore();\n"],
  "lib/settings.ts": ["export const other = 1;\n"],
  "src/settings.ts": ["export const retryLimit = process.env.SHOP_RETRIES;\n", "// A remark.\n"],
  "README.md": ["\nCall `drainStore()`.\n", "\nSee `src/extra.ts`.\n", "\nSee `lib/*.ts`.\n", "\nPlain words.\n"],
  "docs/guide.md": [
    "## Setup\n",
    '\n```ts\nimport { closeStore, drainStore } from "shop";\ncloseStore(true);\n```\n',
    "\nSee [it](../README.md#shop).\n",
  ],
  ".gitignore": ["src/extra.ts\n"],
};

const toggle = fc.constantFrom(
  ...Object.entries(LINES).flatMap(([path, lines]) => lines.map((line) => ({ path, line }))),
);
const step = fc.oneof(
  { weight: 10, arbitrary: toggle },
  { weight: 1, arbitrary: fc.record({ remove: fc.constantFrom("src/extra.ts", "src/settings.ts", "docs/guide.md") }) },
  { weight: 3, arbitrary: fc.record({ commit: fc.constantFrom(".", ".", "src", "README.md") }) },
  { weight: 1, arbitrary: fc.record({ checkout: fc.nat() }) },
);

function apply(box, { path, line, remove, commit, checkout }) {
  if (commit)
    return box.setup(`git add ${commit}; git commit -q --allow-empty -m change; git tag -f t$(git rev-parse HEAD)`);
  if (checkout !== undefined) {
    const commits = box.git("rev-list", "--all", "--topo-order").trim().split("\n");
    return box.git("checkout", "-qf", commits[checkout % commits.length]);
  }
  if (remove) return rmSync(box.path(remove), { force: true });
  const text = existsSync(box.path(path)) ? box.read(path) : "";
  box.put({ [path]: text.includes(line) ? text.replace(line, "") : text + line });
}

test.each(["no set-up", "init"])(
  "after any edits, commits and checkouts, neither the cache nor a live engine changes a result: %s",
  { timeout: 3_600_000 },
  async (mode) => {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 14 }), async (steps) => {
        const box = documentedPackage();
        if (mode === "init") box.setup("driftkit init");
        const engine = new Engine({ root: box.path(".") });
        for (const each of [{ commit: "." }, ...steps]) {
          apply(box, each);
          // An editor knows of its own edits alone, and says only that its page is still open.
          engine.update([each.path ?? each.remove ?? (each.commit ? "README.md" : ".")]);
          const result = resultEitherWay(box);
          expect(await engine.check()).toEqual(result);
          seen.add(JSON.stringify(result.findings));
        }
      }),
      { numRuns: Math.ceil(Number(process.env.FC_RUNS ?? 200) / 100), endOnFailure: true },
    );
    expect(seen.size).toBeGreaterThan(2);
  },
);
