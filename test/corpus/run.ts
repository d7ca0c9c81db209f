import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { z } from "zod";
import { userCacheFolder } from "../../shared/cache/location.js";
import { sha256 } from "../../shared/files/hash.js";
import { checkOut } from "./checkout.js";
import { compare, type Difference, Finding, placeOf, readKept, writeKept } from "./findings.js";
import { type Repository, readRepositories } from "./repositories.js";
import { ruleReport } from "./rules.js";

const WithRule = z.object({ rule: z.string().nullish() });
const Check = z.object({ findings: z.array(Finding), documents: z.object({ skipped: z.array(WithRule) }).optional() });
const Verdicts = z.object({ references: z.array(WithRule) });

function stop(message: string): never {
  console.error(`corpus: ${message}`);
  process.exit(2);
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        bin: { type: "string", default: fileURLToPath(new URL("../../dist/driftkit.cjs", import.meta.url)) },
        copies: { type: "string" },
        jobs: { type: "string", default: String(availableParallelism()) },
        "only-code": { type: "string", multiple: true },
        rules: { type: "boolean" },
        update: { type: "boolean" },
        work: { type: "string", default: join(userCacheFolder(), "corpus") },
      },
    });
    return { ...values, pattern: new RegExp(positionals.join("|"), "i") };
  } catch (error) {
    return stop(messageOf(error));
  }
}

const options = readArguments();
const bin = resolve(options.bin);
const work = resolve(options.work);
const copies = options.copies && resolve(options.copies);
const jobs = Number(options.jobs);
const chosen = readRepositories().filter(({ name }) => options.pattern.test(name));
if (!existsSync(bin)) stop(`there is no build at ${bin}; run npm run build`);
if (!Number.isInteger(jobs) || jobs < 1) stop("--jobs takes a whole number above 0");
if (chosen.length === 0) stop(`no repository's name matches ${options.pattern}`);

function driftkit(cwd: string, ...args: string[]): Promise<unknown> {
  // One cache is too small for all the repositories, so each has its own for each build.
  const cache = join(work, "cache", sha256(bin).slice(0, 12), basename(cwd));
  // Extra certificates only slow Node's start.
  const env = { ...process.env, DRIFTKIT_CACHE: process.env.DRIFTKIT_CACHE || cache, NODE_EXTRA_CA_CERTS: undefined };
  return new Promise<string>((done, fail) => {
    execFile(process.execPath, [bin, ...args], { cwd, env, maxBuffer: 2 ** 30 }, (error, stdout, stderr) => {
      const foundSomething = error?.code === 1 && stdout !== "";
      if (!error || foundSomething) done(stdout);
      else fail(new Error(`${args[0]} ended with ${error.signal ?? error.code}: ${(stderr || stdout).trim()}`));
    });
  }).then(JSON.parse);
}

function describe(mark: string, finding: Finding, folder: string): string[] {
  const head = `  ${mark} ${placeOf(finding)} ${finding.severity} ${finding.code}: ${finding.message}`;
  if (!finding.file || !finding.line) return [head];
  const line = readFileSync(join(folder, finding.file), "utf8").split("\n")[finding.line - 1] ?? "";
  const start = Math.max(0, (finding.column ?? 0) - 150);
  return [head, `      | ${line.slice(start, start + 300).trim()}`];
}

const isChosen = ({ code }: { code: string }): boolean => options["only-code"]?.includes(code) ?? true;
const differences: Difference[] = [];
const fired: string[][] = [];

async function visit(repository: Repository): Promise<void> {
  const folder = checkOut(repository, work, copies);
  const check = Check.parse(await driftkit(folder, "check", "--format", "json", "--fail-on", "never"));
  if (options.rules) {
    const { references } = Verdicts.parse(await driftkit(folder, "verify-references", ".", "--all"));
    fired.push([...references, ...(check.documents?.skipped ?? [])].flatMap(({ rule }) => rule ?? []));
  }
  const kept = readKept(repository);
  const difference = compare(kept.filter(isChosen), check.findings.filter(isChosen));
  const lines = [
    ...difference.lost.map(({ place, severity, code, label }) => `  lost (${label}) ${place} ${severity} ${code}`),
    ...difference.added.flatMap((finding) => describe("new", finding, folder)),
    ...difference.unlabelled.flatMap((finding) => describe("unlabelled", finding, folder)),
  ];
  if (lines.length > 0) console.log([`${repository.name} in ${folder}`, ...lines, ""].join("\n"));
  if (options.update) writeKept(repository, [...kept.filter((old) => !isChosen(old)), ...difference.current]);
  differences.push(difference);
}

const queue = [...chosen];
async function visitTheRest(): Promise<void> {
  for (let repository = queue.shift(); repository; repository = queue.shift()) {
    const { name } = repository;
    await visit(repository).catch((error) => console.error(`${name} could not be checked: ${messageOf(error)}\n`));
  }
}
await Promise.all(Array.from({ length: jobs }, visitTheRest));

if (options.rules) {
  // Loaded only here, so that source in the middle of an edit does not stop a plain run.
  await import("../../shared/kinds/index.js");
  const { allRules } = await import("../../shared/context/rule.js");
  const known = allRules().map(({ id }) => id);
  console.log([...ruleReport(fired, known), ""].join("\n"));
}

const lost = differences.flatMap((difference) => difference.lost);
const lostWith = (label: string): number => lost.filter((old) => old.label === label).length;
const total = (part: keyof Difference): number => differences.flatMap<unknown>((difference) => difference[part]).length;
console.log(
  `${differences.length} of ${chosen.length} repositories checked, ${total("current")} findings: ` +
    `${lost.length} lost (${lostWith("true")} true, ${lostWith("false")} false), ` +
    `${total("added")} new, ${total("unlabelled")} unlabelled`,
);
if (differences.length < chosen.length) process.exitCode = 2;
else if (lost.length + total("added") + total("unlabelled") > 0) process.exitCode = 1;
