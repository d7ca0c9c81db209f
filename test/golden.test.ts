import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fastGlob from "fast-glob";
import { expect, test } from "vitest";
import { COMMANDS } from "./support/catalogue.js";
import { PROJECT } from "./support/executables.js";
import { bodyOf, formatSections, sectionsOf, writtenPart } from "./support/golden-file.js";
import { sandbox } from "./support/sandbox.js";
import { schemaErrors } from "./support/schemas.js";

const GOLDEN = join(PROJECT, "test/golden");

/** The command whose stdout a case records: the last call of the helper that its folder is named for. */
function commandUnderTest(name, script) {
  const calls = COMMANDS.filter(({ helper, line }) => helper.name === dirname(name) && script.includes(line));
  return calls.sort(
    (a, b) => script.lastIndexOf(b.line) - script.lastIndexOf(a.line) || b.line.length - a.line.length,
  )[0]?.line;
}

const cases = fastGlob
  .sync("*/*.txt", { cwd: GOLDEN })
  .sort()
  .map((name) => {
    const text = readFileSync(join(GOLDEN, name), "utf8");
    const sections = sectionsOf(writtenPart(text));
    const script = bodyOf(sections, "command") ?? "";
    return { name, text, sections, script, command: commandUnderTest(name, script) };
  });

function play({ sections, script }) {
  const box = sandbox();
  box.env.PROJECT = PROJECT;
  for (const { kind, argument, body } of sections) {
    if (kind === "file") box.put({ [argument]: body });
    if (kind === "setup") box.setup(body);
  }
  const { stdout, stderr, status } = box.sh(script);
  const afterwards = bodyOf(sections, "afterwards");
  const recorded = formatSections({
    exit: `${status}\n`,
    stdout,
    stderr,
    "afterwards-stdout": afterwards ? box.setup(afterwards) : "",
  });
  return { stdout, stderr, recorded: recorded.replaceAll(box.root, "<root>").replaceAll(box.home, "<home>") };
}

for (const golden of cases) {
  test(golden.name, () => {
    expect(golden.script, "the case needs a command section").not.toBe("");
    const { stdout, stderr, recorded } = play(golden);
    const actual = writtenPart(golden.text) + recorded;
    if (process.env.UPDATE_GOLDEN) writeFileSync(join(GOLDEN, golden.name), actual);
    else expect(actual, "if the change is meant, run with UPDATE_GOLDEN=1").toBe(golden.text);
    expect(stderr).not.toMatch(/"code":"internal"|command not found|^\s+at .*:\d+/m);
    // Another --format is not what the schema describes.
    if (
      golden.command &&
      /^(?:\{|\[$|\[\])/m.test(stdout.split("\n", 1)[0]) &&
      !/--format[ =](?!json)/.test(golden.script)
    ) {
      expect(schemaErrors(golden.command, JSON.parse(stdout))).toEqual([]);
    }
  });
}

test("every command has a golden case", () => {
  const covered = new Set(cases.map(({ command }) => command));
  expect(COMMANDS.map(({ line }) => line).filter((line) => !covered.has(line))).toEqual([]);
});
