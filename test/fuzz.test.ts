import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isRecord } from "../shared/core/collections.js";
import { DriftkitError } from "../shared/core/errors.js";
import { anchorsOf } from "../shared/documents/anchors.js";
import { parseJson, parseJsonOrUndefined, parseJsonSequence } from "../shared/files/json.js";
import { patchJson } from "../shared/files/json-patch.js";
import { applyEdits, isInside, plainText, type Span } from "../shared/files/text.js";
import { parseYaml } from "../shared/files/yaml.js";
import { formatOf } from "../shared/formats/index.js";
import { withGenerators } from "../shared/formats/markdown/generators.js";
import { parseDocument } from "../shared/formats/markdown/parse.js";
import { rst } from "../shared/formats/rst/index.js";
import { readGeneratedBlocks } from "../shared/freshness/generated/blocks.js";
import { parsePathList } from "../shared/git/quoted-paths.js";
import { findCitations, moveCitation } from "../shared/markdown/citations.js";
import { inventoryOf, verifyBlocks } from "../shared/markdown/manual-blocks.js";
import { findBlocks, GENERATED_MARKER, MANUAL_MARKER } from "../shared/markdown/markers.js";
import { outlineOf } from "../shared/markdown/outline.js";
import { findIn } from "../shared/references/find.js";
import { readOutOfScope } from "../shared/skill/drift-report.js";
import { gapReport, translateGapReport } from "../shared/skill/gap-report.js";
import { extract } from "../shared/structure/extract.js";
import { isParsed } from "../shared/structure/model.js";
import { LanguageRegistry } from "../shared/structure/registry.js";
import { PROJECT } from "./support/executables.js";
import { sandbox } from "./support/sandbox.js";

// To search further: FC_SEED=7 FC_RUNS=10000 npx vitest run fuzz

/** Text made of the pieces that a parser looks for, in any order, with a little noise. */
function soup(...pieces: string[]) {
  const noise = fc.string({ unit: "binary", maxLength: 2 });
  const piece = fc.oneof({ arbitrary: fc.constantFrom("\n", "\n", "\r\n", "\r", " ", ...pieces), weight: 12 }, noise);
  return fc.array(piece, { maxLength: 60, size: "max" }).map((all) => all.join(""));
}

const MARKDOWN = ["`", "``", "\n```\n", "\n```js\n", "\n~~~\n", "\n# ", "---\n", "\n===\n", "> ", "- ", "\\", "name"];
const input = (text: string) => ({ name: "input", ...plainText(text) });

/** Undefined for a refusal. Any other error is a fault. */
function unlessRefused<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof DriftkitError) return undefined;
    throw error;
  }
}

function expectInOrder(spans: Span[], text: string): void {
  const offsets = [0, ...spans.flatMap(({ start, end }) => [start, end]), text.length];
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
}

test("an outline's parts are in order, and none lies in a fence", () => {
  fc.assert(
    fc.property(soup(...MARKDOWN), (rest) => {
      const text = `# Top\n\n\`a\`\n\n~~~\n~~~\n\n${rest}`;
      const { headings, fences, codeSpans } = outlineOf(text);
      expect([headings[0]?.start, codeSpans[0]?.start, fences[0]?.start]).toEqual([0, 7, 12]);
      for (const spans of [headings, fences, codeSpans]) expectInOrder(spans, text);
      expect([...headings, ...codeSpans].filter(({ start }) => isInside(fences, start))).toEqual([]);
      for (const { start, end } of codeSpans) expect(text.slice(start, end)).toMatch(/^`.*`$/s);
    }),
  );
});

test.each([
  ["MANUAL", MANUAL_MARKER],
  ["GENERATED", GENERATED_MARKER],
])("every %s marker is in a block or a problem", (kind, syntax) => {
  const markers = ["a", "b"].flatMap((name) => [`<!-- [${kind}:${name}] -->`, `<!-- [/${kind}:${name}] -->`]);
  fc.assert(
    fc.property(soup(...MARKDOWN, ...markers, ...markers, "<!--", "-->", `[${kind}:`, "]"), (text) => {
      const { blocks, problems } = findBlocks(text, syntax);
      const unpaired = problems.filter((problem) => problem.kind !== "nested");
      expect(blocks.length * 2 + unpaired.length).toBe([...text.matchAll(syntax)].length);
      if (problems.length === 0) expectInOrder(blocks, text);
      const { modified, missing, moved } = verifyBlocks(plainText(text), inventoryOf(plainText(text)).blocks);
      expect([...modified, ...missing, ...moved]).toEqual([]);
      expect(readGeneratedBlocks("a.md", text).blocks.filter(({ status }) => status === "intact")).toEqual([]);
    }),
  );
});

test("moving citations changes their lines and nothing else", () => {
  const text = soup("[AST:", "[SRC:a.ts", "[AST:a.ts:L3]", "[id]", ":L", ":", "12", "-", "–L9", "]", "]", "[");
  fc.assert(
    fc.property(text, (rest) => {
      const before = `[AST:first.ts:L1] ${rest}`;
      const found = findCitations(before);
      expect(found[0]).toMatchObject({ path: "first.ts", line: 1 });
      expectInOrder(found, before);
      const edits = found.flatMap((each) => moveCitation(each, 7));
      expect(findCitations(applyEdits(before, edits)).map(({ path, line }) => [path, line])).toEqual(
        found.map(({ path, line }) => [path, line === null ? null : 7]),
      );
    }),
  );
});

test("a gap report's first gap is never dropped, whatever follows it", () => {
  const box = sandbox();
  const fields = ["\n**Severity:** ", "\nSource: ", "\n- **Remediation**: ", "High", "a/b.ts", ":12", "*", "src/"];
  fc.assert(
    fc.property(soup(...MARKDOWN, ...fields, "\n### GAP-2: ", "missing export", "stale doc"), (text) => {
      box.put({ "report.md": `# Gap Report\n### GAP-1: ${text}` });
      const { gaps, unclassified } = gapReport.parse(translateGapReport({ report: box.path("report.md") }));
      expect([...gaps, ...unclassified].map(({ id }) => id)).toContain("GAP-1");
    }),
  );
});

test("a drift report's first bullet is never dropped, and no path is empty", () => {
  const cells = ["\n- ", "\n  * ", "|", "\n|-|-|\n", "Path", "a/b.ts", " — ", ":", "**", "<!--", "-->"];
  fc.assert(
    fc.property(soup(...MARKDOWN, ...cells), (text) => {
      const { candidates, unparsed } = readOutOfScope(`# Out-of-scope\n- x${text}`);
      expect(candidates.length + unparsed.length).toBeGreaterThan(0);
      expect(candidates.filter(({ path }) => path === "")).toEqual([]);
    }),
  );
});

const json = fc.jsonValue({ maxDepth: 3 }).map((value): unknown => JSON.parse(JSON.stringify(value)));

test("broken JSON is refused, and what is accepted is what JSON.parse reads", () => {
  const text = soup("{", "}", "[", "]", '"', '"a"', '"a":', ",", "\\", "1", "null", "{}", "[]");
  fc.assert(
    fc.property(text, fc.nat(12), (whole, length) => {
      const cut = whole.slice(0, length);
      const read = unlessRefused(() => parseJson(input(cut)));
      if (/^[ -~\r\n]*$/.test(cut)) expect(read).toEqual(parseJsonOrUndefined(cut));
      else expect([undefined, parseJsonOrUndefined(cut)]).toContainEqual(read);
      expect(unlessRefused(() => parseJsonSequence(input(whole)))).not.toEqual([]);
    }),
  );
});

test("concatenated documents come apart, and a last one that is cut off is refused", () => {
  const documents = fc.array(fc.oneof(fc.array(json), fc.record({ key: json })), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(documents, fc.constantFrom("", "\r\n", "\n```\n```json\n"), (values, between) => {
      const text = values.map((value) => JSON.stringify(value)).join(between);
      expect(parseJsonSequence(input(text))).toEqual(values);
      expect(() => parseJsonSequence(input(text.slice(0, -1)))).toThrow(DriftkitError);
    }),
  );
});

/** The value with some of its parts dropped, replaced, reversed or added to. */
function mutated(value: unknown, roll: () => number, other: unknown): unknown {
  const fate = roll();
  if (fate === 0) return other;
  if (fate === 1) return value;
  if (Array.isArray(value)) {
    const kept = value.filter(() => roll() > 0).map((each) => mutated(each, roll, other));
    return fate === 2 ? kept.reverse() : fate === 3 ? [other, ...kept] : kept;
  }
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).flatMap(([key, each]) => (roll() > 0 ? [[key, mutated(each, roll, other)]] : []));
  return Object.fromEntries(fate === 2 ? [...kept, ["added", other]] : kept);
}

test("patched JSON holds the new value, and the same text where nothing changed", () => {
  const rolls = fc.infiniteStream(fc.nat(5));
  fc.assert(
    fc.property(json, json, rolls, fc.constantFrom("", "\t", "   "), (old, other, stream, indent) => {
      const text = `${JSON.stringify(old, null, indent)}\n`;
      const next = mutated(old, () => stream.next().value, other);
      expect(JSON.parse(patchJson(text, old, next))).toEqual(next);
      expect(patchJson(text, old, JSON.parse(text))).toBe(text);
    }),
  );
});

test("a path survives git's quoting", () => {
  const escaped = (byte: number): string => {
    const character = String.fromCharCode(byte);
    if ('"\\\n\t\r'.includes(character)) return JSON.stringify(character).slice(1, -1);
    return byte < 32 || byte > 126 ? `\\${byte.toString(8).padStart(3, "0")}` : character;
  };
  const path = soup('"', "\\", "303", "é", "\t", "n").filter((each) => each !== "" && !each.includes("\0"));
  fc.assert(
    fc.property(fc.array(path, { maxLength: 3 }), (paths) => {
      const quoted = paths.map((each) => `"${[...Buffer.from(each)].map(escaped).join("")}"\n`);
      expect(parsePathList(quoted.join(""))).toEqual(paths);
      expect(parsePathList(paths.map((each) => `${each}\0`).join(""))).toEqual(paths);
    }),
  );
});

// These are not timed. At these sizes, quadratic work runs into the guard against a hang.
test("a very long run of one character is read", () => {
  const run = (unit: string): string => unit.repeat(500_000);
  expect(outlineOf(`${run("`")}a\``).fences).toEqual([]);
  expect(readOutOfScope(`# Out-of-scope\n- ${run("`")}x y`).unparsed).toHaveLength(1);
  const report = `# GAP-1: missing export ${run("*")}x\nSource: ${run("a")} a.ts:3\nRemediation: ${run("[")} b.ts`;
  const box = sandbox({ "report.md": `${report}${"\n".repeat(200_000)}x` });
  expect(translateGapReport({ report: box.path("report.md") }).gaps).toMatchObject([
    { source_citation: { file: "a.ts", line: 3 }, remediation_paths: ["b.ts"] },
  ]);
});

/** On the inputs below, linear work takes a second or two and quadratic work minutes. A busy machine adds no CPU time. */
const MOST_CPU_SECONDS = 30;

/** Where a repeated piece may stand in a document. */
const PLACES = [
  ...["…", "`a` …", "# a…", "`a…`", "[a](…)", "[a](#…)", "[a]: …", "<a …>", "<!-- … -->", "[AST:…]", "::: …", "{!…"],
  ...["{{#include …", "---\na: …\n---", "| a |\n|-|\n| … |", "| … |\n|-|\n| `a` |", "- `aB` defaults to …"],
  ...["", "sh", "js", "json"].map((language) => `~~~${language}\nnpm run …\n~~~`),
];
const PIECES = [..."aA1 \t\n/.-_*`[(<{#:|+@$=\\\"'", "](", "--", "aB", "\u00a0"];

test("no long or repeated text takes quadratic time to read", { timeout: 600_000 }, () => {
  const piece = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 2 }).map((all) => all.join(""));
  const examples: [string, string][] = [
    ["`a…`", "aB"],
    ["# a…", " "],
    ["# a…", "]("],
    ["# a…", "*"],
    ["{!…", "+"],
    ["{{#include …", ":"],
  ];
  fc.assert(
    fc.property(fc.constantFrom(...PLACES), piece, (place, repeated) => {
      const text = place.replace("…", () => `${repeated.repeat(600_000 / repeated.length)}!`);
      const start = process.cpuUsage();
      findIn(text, "a.md");
      anchorsOf(parseDocument(text, true));
      findCitations(text);
      expect(process.cpuUsage(start).user / 1e6).toBeLessThan(MOST_CPU_SECONDS);
    }),
    {
      examples,
      endOnFailure: true,
      numRuns: examples.length + Math.ceil((fc.readConfigureGlobal().numRuns ?? 200) / 20),
    },
  );
});

const RST = [
  ...["\n\n", "\n   ", "\t", "`", "``", "`_", ":func:`a.b`", ":ref:`a <b>`", "::", "\n>>> ", "\n- ", "\n1. ", "name"],
  ...[
    "\n====\n",
    "\n== ==\n",
    "\n+--+--+\n",
    "\n| a| b|",
    "\n.. ",
    "\n.. _a: ",
    "\n:a: ",
    "\n.. list-table::\n\n * - ",
  ],
  ...["note", "code-block", "class", "toctree", "csv-table", "deprecated"].map((name) => `\n.. ${name}:: `),
];

test("every part of reStructuredText is cut from the place that it gives", () => {
  fc.assert(
    fc.property(soup(...RST), (rest) => {
      const { lines, blocks, examples, links, symbols, crossReferences = [] } = rst.parse(`:func:\`a.b\`\n\n${rest}`);
      expect(symbols[0]).toMatchObject({ line: 1, column: 8, text: "a.b" });
      const pieces = [
        ...[...blocks, ...examples].flatMap(({ text, starts }) =>
          text.split("\n").map((each, index) => ({ ...starts[index], text: each })),
        ),
        ...links.map((each) => ({ ...each, text: each.destination })),
        ...symbols,
        ...[...blocks.flatMap(({ spans }) => spans), ...crossReferences].map((each) => ({
          ...each,
          text: each.text.split(" ")[0],
        })),
      ];
      for (const { line = 0, column = 0, text = "" } of pieces)
        expect(lines[line - 1]?.slice(column - 1, column - 1 + text.length)).toBe(text);
      for (const { text, prose } of blocks) expect(prose).toHaveLength(text.length);
    }),
  );
});

test("no repeated mark takes quadratic time to read as reStructuredText", { timeout: 600_000 }, () => {
  const marks = [" `a", " ``a", ":a", "a-", "- ", ".. a:: ", "== ==\n\n", "+-", "|", "a\n", "a_ ", "[a.b][", " {a}`b`"];
  for (const mark of marks) {
    const text = `${mark.repeat(200_000 / mark.length)}!`;
    const start = process.cpuUsage();
    rst.parse(text);
    withGenerators(parseDocument(`~~~{eval-rst}\n${text}\n~~~\n`, false));
    expect(process.cpuUsage(start).user / 1e6, mark).toBeLessThan(MOST_CPU_SECONDS);
  }
});

test("long references are judged in linear time, and one that is too long does not pass as clean", () => {
  const deep = Array.from({ length: 300 }, (_, index) => `[a](${"a/".repeat(500)}${index}.md)`);
  const long = "aB".repeat(300_000);
  const box = sandbox();
  box.commit({
    "ok.md": `[a](ok.md?${long}) ![a](data:image/png;base64,${long}) [a](https://example.com/${long})\n`,
    "deep.md": deep.join("\n"),
    "long.md": `[a](${"a/".repeat(300_000)}b.md)\n\n\`${long}\`\n\n~~~sh\ncat ${long}\n~~~\n\n# ${long} [a](gone.md)\n`,
  });
  const { findings } = box.json(`ulimit -t ${MOST_CPU_SECONDS}; driftkit check --format json`);
  const found = findings.map(({ file, line, code }: Record<string, string>) => `${file}:${line} ${code}`);
  expect(found.filter((each: string) => /^deep.* link-broken/.test(each))).toHaveLength(300);
  expect(found.filter((each: string) => !each.startsWith("deep")).sort()).toEqual([
    "long.md:1 unverifiable",
    "long.md:3 unverifiable",
    "long.md:6 unverifiable",
    "long.md:9 link-broken",
  ]);
  expect(box.json("verify-references . --doc long.md").unreadable).toHaveLength(3);
});

test("blocks nested over 200 deep are problems only", () => {
  const text = "<!-- [MANUAL:a] -->".repeat(300) + "<!-- [/MANUAL:a] -->".repeat(300);
  const { blocks, problems } = findBlocks(text, MANUAL_MARKER);
  expect([blocks.length, problems.length]).toEqual([200, 299]);
});

test("YAML with a repeated key or endless nesting is refused by place", () => {
  expect(() => parseYaml(input("a:\n  b: 1\n  'b': 2\n"))).toThrow("unique at line 3, column 3");
  expect(() => parseYaml(input("[".repeat(20_000) + "]".repeat(20_000)))).toThrow("nested too deeply at line 1");
  expect(parseYaml(input("a: &a {x: 1}\nb: {<<: *a, x: 2}\n"))).toEqual({ a: { x: 1 }, b: { x: 2 } });
});

const FIXTURES = join(PROJECT, "test/fixtures/languages");
const registry = new LanguageRegistry();

test.each(readdirSync(FIXTURES))("a damaged %s is read, or unparsed with a reason", async (name) => {
  const original = readFileSync(join(FIXTURES, name), "utf8");
  const insertion = fc.constantFrom("", "", "\n", "/*", "é😀", ..."{}()<>[]\"'`,;:=#@\\");
  const edits = fc.array(fc.tuple(fc.nat(original.length), fc.nat(30), insertion), { minLength: 1, maxLength: 4 });
  let declarations = 0;
  await fc.assert(
    fc.asyncProperty(fc.noBias(edits), async (all) => {
      const text = all.reduce((each, [at, cut, put]) => each.slice(0, at) + put + each.slice(at + cut), original);
      const result = await extract(name, Buffer.from(text), { registry, detailed: true });
      if (!isParsed(result)) return void expect(result.reason).toMatch(/syntax errors/);
      const lines = result.source.split("\n").length;
      declarations += result.declarations.length;
      for (const each of result.declarations.flatMap((declaration) => [declaration, ...declaration.members])) {
        expectInOrder([each], result.source);
        expect(each.line >= 1 && each.line <= lines, `the line of ${each.name}`).toBe(true);
      }
    }),
    { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 200) / 10) },
  );
  expect(declarations).toBeGreaterThan(0);
});

test.each([
  ["a.ts", ["/**", "*/", "\n * ", "@param ", "@property ", "@example", "{@link a.b}", "function f", "class C ", "=>"]],
  ["a.py", ['"""', "\ndef f", "\nclass C", "\n    ", "Args:", "Attributes\n---", ":param ", ">>> ", ":class:`", "`"]],
  ["a.go", ["\n// ", "\n//\t", "\nfunc F", "Parameters:", "- ", "[SomeName]", "OldName is ", "a := b"]],
  ["a.rs", ["\n/// ", "\n//! ", "\nfn f", "# Arguments", "* `a` - ", "[`SomeName`]", "# ", "use a::b;"]],
])("a name in the doc comments of %s stands where it is said to", (file, pieces) => {
  const shared = ["(", ")", "{", "}", "[", "]", "<", ">", ":", ",", "=", "a", "a", "```", "driftkit-ignore"];
  fc.assert(
    fc.property(soup(...pieces, ...pieces, ...shared), (text) => {
      const { lines, listings = [], outsideNames = [] } = formatOf(file).parse(text);
      const entries = listings.flatMap(({ sort, entries }) => (sort === "own" ? [] : entries));
      for (const { line, column, text } of [...entries, ...outsideNames])
        expect(lines[line - 1].slice(column - 1, column - 1 + text.length)).toBe(text);
      expect(findIn(text, file).references.filter(({ line }) => line > lines.length)).toEqual([]);
    }),
  );
});
