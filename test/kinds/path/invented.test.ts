import { expect, test } from "vitest";
import { bothWays, brokenAfter } from "../../support/references.js";

const files = { "src/tools.ts": "", "web/src/cart/prices.ts": "", ".gitignore": "src/built/\n" };

test("a path that never existed is broken in an instruction for this repository alone", async () => {
  const paths = [
    "src/handlers/registry.ts",
    "src/built/rates.ts",
    "shop/rates.ts",
    "src/cart/prices.ts",
    "src/fix-typo",
  ];
  const page = paths.map((path) => `See \`${path}\`.\n`).join("\n");
  expect(await brokenAfter({ ...files, "AGENTS.md": page, "docs/guide.md": page })).toEqual([
    "AGENTS.md:1 path src/handlers/registry.ts",
  ]);
});

bothWays(
  "proposed-path",
  { broken: "AGENTS.md:1", quiet: "AGENTS.md:3" },
  { ...files, "AGENTS.md": "See `src/rates.ts`.\n\nPut discounts in `src/discounts.ts`.\n" },
);
