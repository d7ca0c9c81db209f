import { check } from "../../shared/index.js";
import { historyOf } from "./references.js";

/** For tests of a text that means something else than the project's, beside a much like one that is wrong. */

export const PYPROJECT = { "pyproject.toml": '[project]\nname = "kiln"\nrequires-python = ">=3.10"\n' };
export const PACKAGE = { "package.json": { name: "kiln", version: "2.0.0", main: "index.js" } };

export async function filesWithFindings(...commits) {
  const { findings } = await check({ root: historyOf(...commits).root });
  return findings.map(({ file, line }) => `${file}:${line}`);
}
