import { remember } from "../../core/collections.js";
import type { Evidence } from "../../evidence/model.js";
import { fact, type ProjectFacts } from "../../project/facts.js";
import { roleOf } from "../../project/roles.js";
import { HOLDS, type Judge, unknown, unnamed } from "../unnamed.js";
import type { DefaultReference } from "./find.js";
import { findDefaults } from "./find.js";
import { readingsOf } from "./literals.js";
import { type DefaultSite, defaultsIn, optionKey } from "./sites.js";

type Site = DefaultSite & { path: string };

/** A name that more files hold is too common to say which default is meant. */
const MOST_FILES = 60;
const isCode = (path: string): boolean => roleOf(path) === "code";

function wordsFor(option: string): string[] {
  const name = option.replace(/^-+/, "").split(".").findLast(Boolean) ?? "";
  return [name, `default_${name}`, `${name}_default`];
}

const sites = fact(() => new Map<string, Site[]>());

function sitesOf(facts: ProjectFacts, option: string): Site[] {
  return remember(sites(facts), option, () => {
    const words = wordsFor(option);
    const name = optionKey(words[0] ?? "");
    const paths = [...new Set(words.flatMap((word) => facts.filesMentioning(word)))].filter(isCode);
    if (paths.length > MOST_FILES) return [];
    return paths.flatMap((path) =>
      defaultsIn(facts, path).flatMap((site) => (site.name === name ? { ...site, path } : [])),
    );
  });
}

function agrees(written: string, { literal }: Site): boolean {
  const readings = readingsOf(written, false);
  return readingsOf(literal, true).some((reading) => readings.includes(reading));
}

/** A value such as `true` stands somewhere in any version of a page, so the option must have been there too. */
function isWrittenSince(option: string, { facts }: Evidence, path: string | undefined): boolean {
  return path !== undefined && facts.tree.has(path) && !facts.textOf(path).includes(option);
}

const defaultJudge: Judge<DefaultReference, undefined> = {
  test({ option, text }, { facts }) {
    if (readingsOf(text, false).length === 0) return unknown("it is not a plain literal");
    const all = sitesOf(facts, option);
    if (all.length === 0) return unknown("no literal default was found in the code");
    if (all.some((site) => agrees(text, site))) return HOLDS;
    const trace = { words: wordsFor(option), within: isCode, atWriting: true };
    return { state: "absent", isClosed: false, trace, detail: undefined };
  },

  /** The very place that agreed must have another literal. If it has gone, the default may only have moved. */
  conclude({ option, text }, _, evidence, { facts, document }) {
    if (!evidence?.wasDocumented || isWrittenSince(option, evidence, document.path)) return undefined;
    const before = sitesOf(evidence.facts, option);
    const isAt = (site: Site) => (other: Site) => other.path === site.path && other.place === site.place;
    const changed = sitesOf(facts, option).find((site) => {
      const earlier = before.filter(isAt(site));
      return earlier.some((each) => agrees(text, each)) && !earlier.some(({ literal }) => literal === site.literal);
    });
    // Zero and -1 often stand for "not set", with the real default applied later.
    if (changed === undefined || /^(?:0|-1)$/.test(changed.literal)) return undefined;
    return {
      message: `the default of \`${option}\` is ${changed.literal} in ${changed.path}, not ${text} (changed ${evidence.when})`,
      subject: option,
      suggestion: changed.literal,
    };
  },
};

export const VALUE_CHANGED = {
  code: "value-changed",
  kind: "value",
  severity: "error",
  means: "A default or a least version differs from the one in the code or the manifest.",
  clear: "Write the value that the project has.",
} as const;

export const defaultKind = {
  form: "default" as const,
  reports: VALUE_CHANGED,
  find: findDefaults,
  ...unnamed(defaultJudge),
};
