import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseAllDocuments } from "yaml";
import { isRecord } from "../core/collections.js";
import { causeOf } from "../core/errors.js";
import { lineFinder } from "../files/text.js";
import { derive } from "../trees/derived.js";
import type { SourceTree } from "../trees/tree.js";

/** The readers of manifests take what they can of a broken one. This says that it is broken, and where. */

type Check = (text: string) => string | undefined;

function json(isStrict: boolean): Check {
  return (text) => {
    const errors: ParseError[] = [];
    const options = { disallowComments: isStrict, allowTrailingComma: !isStrict, allowEmptyContent: !isStrict };
    const value: unknown = parseJsonc(text, errors, options);
    const [first] = errors;
    if (first === undefined) return value === undefined || isRecord(value) ? undefined : "it holds no JSON object";
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    return `broken JSON at line ${lineFinder(text)(first.offset)} (${cause.toLowerCase()})`;
  };
}

const toml: Check = (text) => {
  try {
    parseToml(text, { integersAsBigInt: "asNeeded" });
    return undefined;
  } catch (error) {
    const line = error instanceof Error && "line" in error ? ` at line ${error.line}` : "";
    return `broken TOML${line} (${firstLine(causeOf(error)).replace("Invalid TOML document: ", "")})`;
  }
};

const yaml: Check = (text) => {
  const [error] = [...parseAllDocuments(text, { logLevel: "silent", uniqueKeys: false })].flatMap(
    ({ errors }) => errors,
  );
  return error && `broken YAML (${firstLine(error.message).replace(/:$/, "")})`;
};

/** An empty `go.mod` is a common way to keep a folder out of a module. */
const goModule: Check = (text) => {
  const code = text.replace(/\/\/.*/g, "");
  if (/^(?:<{7}|>{7})/m.test(code)) return "it holds the conflict markers of a git merge";
  if (code.split("(").length !== code.split(")").length) return "its parentheses do not match";
  return code.trim() === "" || /^[ \t]*module[ \t]*[ \t("][ \t]*\S/m.test(code) ? undefined : "it names no module";
};

function firstLine(text: string): string {
  return text.split("\n", 1)[0] ?? "";
}

/** Those that say what a package offers. */
const PACKAGES: [RegExp, Check][] = [
  [/(?:^|\/)package\.json$/, json(true)],
  [/(?:^|\/)[jt]sconfig(?:\.[^/]+)?\.json$/, json(false)],
  [/(?:^|\/)(?:pyproject|Cargo)\.toml$/, toml],
  [/(?:^|\/)pnpm-workspace\.yaml$/, yaml],
  [/(?:^|\/)go\.mod$/, goModule],
];
/** Those of documentation sites and task runners. */
const TOOLS: [RegExp, Check][] = [
  [/(?:^|\/)composer\.json$/, json(true)],
  [/(?:^|\/)(?:(?:mint|docfx|vercel)\.json|deno\.jsonc?)$/, json(false)],
  // Generators of API pages write lists under this name too.
  [/(?:^|\/)docs\.json$/, (text) => (text.trimStart().startsWith("[") ? undefined : json(false)(text))],
  [/(?:^|\/)(?:book|zensical|hugo|netlify)\.toml$/, toml],
  [/(?:^|\/)(?:mkdocs|hugo|_config|_quarto|\.gitbook|Taskfile)\.ya?ml$/, yaml],
];
const ALL = [...PACKAGES, ...TOOLS];

export function isPackageManifest(path: string): boolean {
  return PACKAGES.some(([name]) => name.test(path));
}

/** Why a manifest cannot be used. Undefined for a sound one, and for any other file. */
export function manifestFault(tree: SourceTree, path: string): string | undefined {
  const [name, check] = ALL.find(([each]) => each.test(path)) ?? [];
  if (check === undefined || !tree.has(path)) return undefined;
  const fault = derive(tree, `manifest fault ${ALL.findIndex(([each]) => each === name)}`, path, (text) => {
    try {
      return check(text) ?? "";
    } catch (error) {
      if (error instanceof RangeError) return "nested too deeply";
      throw error;
    }
  });
  if (fault !== undefined) return fault || undefined;
  const content = tree.read(path);
  return Buffer.isBuffer(content) ? undefined : content.reason;
}
