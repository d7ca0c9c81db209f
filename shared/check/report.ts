import { remember, sortBy, uniqueBy } from "../core/collections.js";
import { type Ignored, isIgnored } from "../documents/model.js";
import { globMatcher } from "../files/globs.js";
import { isDocument } from "../formats/index.js";
import { documentInTree, isRead } from "../references/documents.js";
import type { Config } from "./config.js";
import type { Context } from "./context/context.js";
import type { Draft } from "./context/draft.js";
import type { Finding } from "./findings.js";
import { RULES } from "./rules/index.js";

/** Runs the rules, and applies the project's settings and ignore comments to what they find. */

export interface Reported {
  finding: Finding;
  draft: Draft;
}

function matcherOf(written: string | string[] | undefined): (text: string) => boolean {
  if (written === undefined) return () => true;
  const list = [written].flat();
  const matches = globMatcher(list);
  return (text) => list.includes(text) || matches(text);
}

function ignoredByConfig({ ignore = [] }: Config): (reported: Reported) => boolean {
  const items = ignore.map(({ docs, subject, code }) => ({
    isFile: matcherOf(docs),
    isSubject: matcherOf(subject),
    isCode: matcherOf(code),
  }));
  return ({ finding: { file, subject, code } }) =>
    items.some(({ isFile, isSubject, isCode }) => isFile(file) && isSubject(subject) && isCode(code));
}

function ignoredByComment({ judged, workspace }: Context): (reported: Reported) => boolean {
  const { disk } = workspace.project;
  const comments = new Map(judged.map(({ file, ignored }) => [file, ignored]));
  const read = (file: string): Ignored[] => {
    const document = isDocument(file) && disk.has(file) ? documentInTree(disk, file) : undefined;
    return document && isRead(document) ? document.ignored : [];
  };
  return (reported) => {
    const { code, file, line, column } = reported.finding;
    const at = line === null ? { line: 1, column: 1 } : { line, column: column ?? Number.POSITIVE_INFINITY };
    const ignored = remember(comments, file, () => read(file));
    return isIgnored(ignored, at, code);
  };
}

function runRules(context: Context, { rules = {} }: Config): Reported[] {
  return RULES.flatMap((rule) => {
    const { code } = rule;
    return rule.find(context).flatMap((draft) => {
      const severity = rules[code] ?? rule.severity;
      if (severity === "off") return [];
      const { message, file, subject, source, line = null, column = null, fix = rule.clear } = draft;
      const { before = null, after = null, suggestion = null } = draft;
      const finding = { code, severity, message, file, line, column, subject, before, after, suggestion, fix };
      return { finding: { ...finding, ...(source && { source }) }, draft };
    });
  });
}

/** In order of file and line. A subject that stands twice on one line is there twice. */
export function report(context: Context, config: Config): Reported[] {
  const ignores = [ignoredByConfig(config), ignoredByComment(context)];
  return sortBy(
    runRules(context, config).filter(
      (each) => context.reading.isAskedFor(each.finding.file) && !ignores.some((covers) => covers(each)),
    ),
    ({ finding }) => finding.file,
    ({ finding }) => finding.line ?? 0,
    ({ finding }) => finding.column ?? 0,
    ({ finding }) => finding.subject,
  );
}

export function distinctFindings(reported: readonly Reported[]): Finding[] {
  return uniqueBy(
    reported.map(({ finding }) => finding),
    ({ code, file, line, subject }) => JSON.stringify([code, file, line, subject]),
  );
}
