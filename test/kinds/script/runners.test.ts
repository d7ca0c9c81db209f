import { expect, test } from "vitest";
import { bothWays, brokenAfter } from "../../support/references.js";

const guide = (commands: string[]) => ({ "AGENTS.md": commands.map((each) => `Run \`${each}\`.\n`).join("\n") });

test.each([
  [
    "make",
    {
      Makefile: "ifdef A\n\tT = spell\nendif\n$(T):\n\tfake: x\n.md.pdf:\n\tcp $< $@\n",
      "sub/Makefile": "inner:\n",
      "wheel.c": "",
    },
    ["make spell", "make paper.pdf", "make wheel.o", "make -sC sub inner", "make -Csub inner", "make -Oline spell"],
    { "make fake": "fake", "make axle.o": "axle.o", "make -sC sub spell": "spell" },
  ],
  [
    "just",
    { justfile: "lint:\n  x\nship to:\n  x\n" },
    ["just --tempdir tmp lint", "just lint ship prod"],
    { "just lint polish": "polish" },
  ],
  [
    "the package managers",
    {
      "package.json": '{"packageManager": "pnpm@11.0.0"}',
      "pnpm-workspace.yaml": "",
      "a/package.json": '{"scripts": {"lint": "x"}}',
      "docs/index.ts": "",
    },
    ["npm run env", "npm run restart", "pnpm clean", "bun run docs", "yarn workspaces run lint"],
    { "pnpm -w run lint": "lint", "npm t": "t", "pnpm run clean": "clean", "yarn workspaces run a:b": "a:b" },
  ],
  ["pnpm 10", { "package.json": '{"packageManager": "pnpm@10.1.0"}' }, [], { "pnpm clean": "clean" }],
])("follows %s", async (_, files, right, wrong) => {
  const broken = await brokenAfter({ ...files, ...guide([...Object.keys(wrong), ...right]) });
  expect(broken).toEqual(Object.values(wrong).map((name, index) => `AGENTS.md:${index * 2 + 1} script ${name}`));
});

bothWays(
  "recipe-argument",
  { quiet: "AGENTS.md:1", broken: "AGENTS.md:3" },
  { justfile: "lint:\n  x\nship to:\n  x\n", ...guide(["just ship prod", "just lint prod"]) },
);
