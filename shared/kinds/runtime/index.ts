import { sortBy, valueAt } from "../../core/collections.js";
import { parseJsonOrUndefined } from "../../files/json.js";
import { folderOf, foldersAbove, joinPath } from "../../files/paths.js";
import { tomlOrUndefined } from "../../project/programs.js";
import type { Setting } from "../../project/setting.js";
import { VALUE_CHANGED } from "../default/index.js";
import { HOLDS, type Judge, unknown, unnamed } from "../unnamed.js";
import type { Runtime, RuntimeReference } from "./find.js";
import { findRuntimes } from "./find.js";

interface Least {
  manifest: string;
  version: string;
}

function inToml(...keys: string[]): (text: string) => unknown {
  return (text) => {
    const manifest = tomlOrUndefined(text);
    return keys.map((key) => valueAt(manifest, key.split("."))).find((value) => typeof value === "string");
  };
}

const inSetup = (text: string): unknown => /^[^#\n]*?python_requires *= *["']?([^"'\n]+)/m.exec(text)?.[1];

/** Each manifest of a runtime, with the range of versions in it. */
const RANGES: Record<Runtime, Record<string, (text: string) => unknown>> = {
  Python: {
    "pyproject.toml": inToml("project.requires-python", "tool.poetry.dependencies.python"),
    "setup.cfg": inSetup,
    "setup.py": inSetup,
  },
  "Node.js": { "package.json": (text) => valueAt(parseJsonOrUndefined(text), ["engines", "node"]) },
  Go: { "go.mod": (text) => /^go +([\d.]+)/m.exec(text)?.[1] },
  Rust: { "Cargo.toml": inToml("package.rust-version", "workspace.package.rust-version") },
};

function lowerBoundOf(range: unknown): string | undefined {
  if (typeof range !== "string") return undefined;
  const bounds = [...range.matchAll(/(<=?|!=)? ?v?(\d+(?:\.\d+)*)/g)].flatMap(([, upper, version]) =>
    upper ? [] : (version ?? []),
  );
  const part = (index: number) => (version: string) => Number(version.split(".")[index] ?? 0);
  return sortBy(bounds, part(0), part(1))[0];
}

/** From the nearest manifest above the document that says anything. A package's own pages look no higher. */
function leastOf(runtime: Runtime, { facts, document }: Setting): Least | undefined {
  for (const folder of foldersAbove(document.path ?? "")) {
    for (const [name, rangeIn] of Object.entries(RANGES[runtime])) {
      const manifest = joinPath(folder, name);
      if (!facts.tree.has(manifest)) continue;
      const version = facts.project.derive(`least-${runtime}`, manifest, (text) => lowerBoundOf(rangeIn(text)) ?? "");
      if (version) return { manifest, version };
      if (name === "package.json" && folder === folderOf(document.path ?? "")) return undefined;
    }
  }
  return undefined;
}

/** As far as the document is precise: "18" agrees with 18.17. A patch is not compared. */
function agrees(written: string, version: string): boolean {
  const parts = version.split(".");
  return written.split(".", 2).every((part, index) => Number(part) === Number(parts[index] ?? 0));
}

const runtimeJudge: Judge<RuntimeReference, Least> = {
  test({ runtime, text }, setting) {
    const least = leastOf(runtime, setting);
    if (least === undefined) return unknown("no manifest above the document gives a least version");
    if (agrees(text, least.version)) return HOLDS;
    return { state: "absent", isClosed: false, trace: { atWriting: true }, detail: least };
  },

  conclude({ runtime, text }, { detail: { manifest, version } }, evidence) {
    if (!evidence?.wasDocumented) return undefined;
    return {
      message: `${manifest} asks for ${runtime} ${version} or later, not ${text} (changed ${evidence.when})`,
      subject: runtime,
      suggestion: version,
    };
  },
};

export const runtimeKind = {
  form: "runtime" as const,
  reports: VALUE_CHANGED,
  find: findRuntimes,
  ...unnamed(runtimeJudge),
};
