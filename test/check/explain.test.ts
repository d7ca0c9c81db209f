import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allRules } from "../../shared/context/rule.js";
import { check, explain } from "../../shared/engine/engine.js";
import { PROJECT } from "../support/executables.js";
import { historyOf } from "../support/references.js";

const PAGE = `Call \`fireKiln()\`, and read [this](gone.md).

The file \`src/glaze/mix.ts\` was removed.

Be kind.

[That](gone.md) <!-- driftkit-ignore -->
`;

test("a line is explained, whatever its verdict", async () => {
  const { root } = historyOf(
    {
      "src/index.ts": "export function fireKiln() {}\n",
      "src/glaze/mix.ts": "",
      "AGENTS.md": PAGE,
      "CHANGELOG.md": PAGE,
    },
    { "src/glaze": null },
  );
  const at = (subject) => explain({ root, subject });
  expect((await at("AGENTS.md:1")).references).toMatchObject([
    { text: "fireKiln", verdict: "holds", rule: null, reason: expect.stringContaining("src/index.ts") },
    { text: "gone.md", verdict: "broken", rule: null, reason: "gone.md does not exist" },
  ]);
  const [{ verdict, rule, reason }] = (await at("AGENTS.md:3:10")).references;
  expect([verdict, await at(rule)]).toEqual(["unknown", expect.objectContaining({ rule, reason })]);
  expect(await at("AGENTS.md:5")).toEqual({ file: "AGENTS.md", line: 5, skipped: null, references: [] });
  expect((await at("AGENTS.md:7")).references).toMatchObject([{ verdict: "unknown", rule: "ignored" }]);
  expect(await at("CHANGELOG.md:1")).toMatchObject({ skipped: { rule: expect.any(String) }, references: [] });
  await expect(at("AGENTS.md:99")).rejects.toThrow("has no line 99");
  await expect(at("path-mising")).rejects.toMatchObject({ hint: "Did you mean path-missing?" });
});

test("an ignore that silences nothing is a warning, but only in a whole run", async () => {
  const { root } = historyOf({
    "a.txt": "",
    "README.md": [
      "[a](a.txt) <!-- driftkit-ignore -->",
      "[b](gone.txt) <!-- driftkit-ignore -->",
      "[c](a.txt) <!-- driftkit-ignore export-review -->",
      "<!-- driftkit-ignore-file link-borken -->",
      "[d](lost.txt)",
    ].join("\n\n"),
    "driftkit.json": { version: 2, ignore: [{ subject: "lost.txt" }, { docs: "old.md" }] },
  });
  expect(
    (await check({ root })).findings.map(({ file, line, code, message }) => `${file}:${line} ${code} ${message}`),
  ).toEqual([
    "README.md:1 ignore-unused this ignore comment silences nothing",
    "README.md:7 ignore-unused this ignore comment silences nothing: link-borken is no code",
    'driftkit.json:null ignore-unused the item {"docs":"old.md"} of "ignore" silences nothing',
  ]);
  expect((await check({ root, path: [join(root, "README.md")] })).findings).toEqual([]);
  expect((await check({ root, from: "HEAD" })).findings).toEqual([]);
});

test("every rule has a plain id, an example and a test", () => {
  const folder = join(PROJECT, "test");
  const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".test.ts"));
  const tests = files.map((path) => readFileSync(join(folder, path), "utf8")).join("\n");
  const lacking = allRules().filter(
    ({ id, example }) => !/^[a-z]+(?:-[a-z]+)*$/.test(id) || !example || !tests.includes(`"${id}"`),
  );
  expect(allRules().length).toBeGreaterThan(50);
  expect(lacking.map(({ id }) => id)).toEqual([]);
});
