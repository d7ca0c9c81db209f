import { readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import * as z from "zod/mini";
import { sortBy } from "../core/collections.js";
import { cannotRead } from "../core/errors.js";
import { fixedPath } from "../files/confine.js";
import { optionalList, optionalString } from "../files/fields.js";
import { Folder } from "../files/folder.js";
import { kindOf } from "../files/input.js";
import { readJson } from "../files/json.js";
import { normalizePath } from "../files/paths.js";

const LATEST_RESULT = "skf-test-skill-result-latest.json";
const TIME = /^(\d{4})-?(\d\d)-?(\d\d)(?:[T_-](\d\d)[-:]?(\d\d)(?:[-:]?(\d\d))?)?/;

const testResult = z.object({
  outputs: optionalList(z.union([z.string(), z.object({ type: optionalString, path: optionalString })])),
});

/** None where there is no such folder. */
export function namesInFolder(folder: string): string[] {
  try {
    return kindOf(folder) === "folder" ? readdirSync(folder) : [];
  } catch (error) {
    throw cannotRead(folder, error);
  }
}

/** A name with no time straight after the skill's is passed over: it may be the report of `<name>-cli`. */
function newestReport(folder: string, name: string): string | undefined {
  const prefix = `test-report-${name}-`.normalize("NFC");
  const reports = namesInFolder(folder).flatMap((file) => {
    const spelled = file.normalize("NFC");
    const time = spelled.startsWith(prefix) && file.endsWith(".md") ? TIME.exec(spelled.slice(prefix.length)) : null;
    const path = join(folder, file);
    return time && kindOf(path) === "file" ? [{ path, time: time.slice(1).join("").padEnd(14, "0") }] : [];
  });
  return sortBy(
    reports,
    ({ time }) => time,
    ({ path }) => path,
  ).at(-1)?.path;
}

function recordedReport(forge: string, folder: string): string | undefined {
  const result = fixedPath(forge, relative(forge, folder), LATEST_RESULT);
  if (kindOf(result) !== "file") return undefined;
  const outputs = (readJson(result, testResult).outputs ?? [])
    .map((output) => (typeof output === "string" ? { type: null, path: output } : output))
    .map(({ type, path }) => ({ type: type ?? "", path: normalizePath(path ?? "") }))
    .filter(({ path }) => path.endsWith(".md"));
  const named = outputs.filter(({ path }) => basename(path).startsWith("test-report"));
  const reports = named.length > 0 ? named : outputs.filter(({ type }) => /report|^$/.test(type));
  const root = new Folder(forge);
  // The result does not say what its paths are relative to, and may have been written in another checkout.
  return reports
    .flatMap(({ path }) => [
      ...[folder, forge, dirname(forge), "."].map((base) => resolve(base, path)),
      join(folder, basename(path)),
    ])
    .find((path) => root.locate(relative(forge, path)) !== undefined);
}

/** A skill's latest test report. Each way of finding one is tried in all the folders before the next way. */
export function findTestReport(forge: string, folders: readonly string[], name: string): string | null {
  const ways = [
    (folder: string) => newestReport(folder, name),
    (folder: string) => recordedReport(forge, folder),
    (folder: string) => [join(folder, `test-report-${name}.md`)].find((path) => kindOf(path) === "file"),
  ];
  for (const way of ways) {
    for (const folder of folders) {
      const report = way(folder);
      if (report !== undefined) return fixedPath(forge, relative(forge, report));
    }
  }
  return null;
}
