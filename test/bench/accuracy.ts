// Applies edits of a known class to real source, and counts how often the fingerprints class them wrongly.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { parseArgs } from "node:util";
import type { Edit } from "../accuracy/edits.js";
import { filesUnder } from "../accuracy/files.js";
import { LANGUAGES, type Language, languageOf } from "../accuracy/languages.js";
import { type FileTrials, runTrials, type Trial } from "../accuracy/trials.js";

const USAGE = "usage: accuracy.ts [--seed N] [--files N] [--language NAME]... [--verbose] <folder>...";
/** Each edit parses its file twice, so a few huge generated files would take most of the run. */
const MAX_BYTES = 100_000;

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    files: { type: "string", default: "50" },
    language: { type: "string", multiple: true },
    verbose: { type: "boolean", default: false },
  },
});

/** A seeded order that does not depend on where the folders are. */
function shuffled<T>(items: T[], key: (item: T) => string): T[] {
  return items
    .map((item) => ({
      item,
      rank: createHash("sha1")
        .update(`${options.seed} ${key(item)}`)
        .digest("hex"),
    }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}

function oneOfEachKind(edits: Edit[]): Edit[] {
  const order = shuffled(edits, (edit) => `${edit.kind} ${edit.start}`);
  return [...new Map(order.map((edit) => [edit.kind, edit])).values()];
}

function printWrongAnswer(path: string, trial: Trial, parsesCleanly: boolean): void {
  const verdict = trial.expected === "STRUCTURAL" ? "MISSED" : "FALSE ALARM";
  console.log(`${verdict} ${path}:${trial.line} ${trial.kind}${parsesCleanly ? "" : " (file has syntax errors)"}`);
  console.log(`  - ${JSON.stringify(trial.before)}\n  + ${JSON.stringify(trial.after)}`);
  for (const detail of trial.details) console.log(`  ${detail}`);
}

async function measure(language: Language, paths: string[]): Promise<FileTrials[]> {
  const results: FileTrials[] = [];
  for (const path of paths) {
    const result = await runTrials(path, readFileSync(path, "utf8"), language, oneOfEachKind);
    results.push(result);
    for (const trial of result.trials)
      if (options.verbose && !trial.correct) printWrongAnswer(path, trial, result.parsesCleanly);
  }
  return results;
}

function count(results: FileTrials[], expected: Edit["expected"]) {
  const trials = results.flatMap((result) => result.trials).filter((trial) => trial.expected === expected);
  const wrong = trials.filter((trial) => !trial.correct).length;
  return { edits: trials.length, wrong, rate: trials.length ? `${((100 * wrong) / trials.length).toFixed(2)}%` : "-" };
}

function printTable(rows: [string, FileTrials[]][]): void {
  console.log(
    "| Language | Files | With syntax errors | Structural edits | Missed | Rate " +
      "| Cosmetic edits | False alarms | Rate | False alarms in files with syntax errors |",
  );
  console.log(`|---|${"--:|".repeat(9)}`);
  for (const [name, results] of rows) {
    const damaged = results.filter((result) => !result.parsesCleanly);
    const cells = [
      name,
      results.length,
      damaged.length,
      ...Object.values(count(results, "STRUCTURAL")),
      ...Object.values(count(results, "COSMETIC")),
      count(damaged, "COSMETIC").wrong,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

async function main(): Promise<number> {
  if (folders.length === 0 || !/^[1-9]\d*$/.test(options.files)) {
    console.error(USAGE);
    return 2;
  }
  const files = folders.flatMap((folder) =>
    filesUnder(folder).map((path) => ({ path, key: relative(folder, path), language: languageOf(path) })),
  );
  const rows: [string, FileTrials[]][] = [];
  for (const language of LANGUAGES.filter(({ name }) => options.language?.includes(name) ?? true)) {
    const own = files.filter((file) => file.language === language && statSync(file.path).size <= MAX_BYTES);
    const paths = shuffled(own, (file) => file.key).map((file) => file.path);
    if (paths.length > 0) rows.push([language.name, await measure(language, paths.slice(0, Number(options.files)))]);
  }
  if (rows.length === 0) {
    console.error("no source files found");
    return 2;
  }
  const all = rows.flatMap(([, results]) => results);
  printTable([...rows, ["All", all]]);
  return count(all, "STRUCTURAL").wrong > 0 ? 1 : 0;
}

process.exitCode = await main();
