import { ruleNamed } from "../context/rule.js";
import { formatOf } from "../formats/index.js";
import { COMMENT_PROSE } from "../kinds/comment/rules.js";
import { listedIn } from "../references/comments.js";

/** The references on a line of a source file that a run keeps no verdict for, since the file's own text settles them. */
export function settledOn(file: string, content: string, line: number) {
  const document = formatOf(file).parse(content);
  const listed = listedIn(document).filter((each) => each.line === line && !each.breakage);
  const covers = (each: { line: number; lastLine: number }): boolean => each.line <= line && line <= each.lastLine;
  const isProse = document.containers.some(covers) && !document.examples.some(covers);
  const spans = [...(isProse ? (document.lines[line - 1] ?? "") : "").matchAll(/(?<=`)[^`\s][^`]*(?=`)/g)].filter(
    ({ index, input }) => (input.slice(0, index).match(/`+/g)?.length ?? 0) % 2 === 1,
  );
  const prose = spans.map(({ 0: text, index }) => ({
    column: index + 1,
    kind: "name",
    text,
    owner: "",
    excuse: COMMENT_PROSE.id,
  }));
  return [...listed, ...prose].map(({ column, kind, text, owner, excuse }) => {
    const rule = ruleNamed(excuse ?? "");
    return rule
      ? { column, kind, text, verdict: "unknown" as const, rule: rule.id, reason: rule.reason }
      : { column, kind, text, verdict: "holds" as const, rule: null, reason: `the declaration of ${owner} agrees` };
  });
}
