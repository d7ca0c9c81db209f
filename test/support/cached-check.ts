import { expect } from "vitest";
import type { CheckResult } from "../../shared/check/findings.js";
import { sandbox } from "./sandbox.js";
import type { Workspace } from "./workspace.js";

/** Only a bundle has a cache, so these run the executable. */

export const STORE = "export function openStore(name: string) {}\nexport function closeStore(force: boolean) {}\n";

/** A committed package whose documents name its code, its files and each other. */
export function documentedPackage(): Workspace {
  const box = sandbox();
  box.commit({
    "package.json": { name: "shop", main: "src/index.ts", scripts: { build: "tsc" } },
    "src/index.ts": 'export * from "./store.js";\n',
    "src/store.ts": STORE,
    "src/settings.ts": "export const retryLimit = process.env.SHOP_RETRIES;\n",
    "README.md": [
      "# Shop\n\nCall `openStore()` and `closeStore()`. See `src/settings.ts` and [setup](docs/guide.md#setup).\n",
      '```ts\nimport { openStore } from "shop";\nopenStore("a");\n```\n',
    ].join("\n"),
    "docs/guide.md": "# Guide\n\n## Setup\n\nRun `npm run build`. Set `SHOP_RETRIES` to change `retryLimit`.\n",
  });
  return box;
}

/** Asserts that the cache changes nothing, and returns the check's result. */
export function resultEitherWay(box: Workspace, cache = box.path("../cache")): Partial<CheckResult> {
  const run = (place: string) => box.sh("driftkit check --format json", { env: { DRIFTKIT_CACHE: place } });
  const cached = run(cache);
  expect(cached).toEqual(run("off"));
  return JSON.parse(cached.stdout);
}

export function findingsEitherWay(box: Workspace, cache?: string): string[] {
  return (resultEitherWay(box, cache).findings ?? []).map(({ file, subject }) => `${file} ${subject}`);
}
