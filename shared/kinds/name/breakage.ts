import type { Declaration } from "../../structure/model.js";
import type { Breakage } from "../kind.js";
import type { Case } from "./case.js";
import { isPlainlyOurs } from "./doubts.js";
import { declarationsAt, type Former } from "./former.js";
import type { Successor } from "./successor.js";

const CONSTRUCTOR = /^(?:__init__|__new__|constructor|initialize|__construct)$/;

/** As a reader knows it: a constructor goes by its class's name. */
function titleOf(trail: readonly Declaration[]): string {
  const names = [trail[0]?.owner, ...trail.map(({ name }) => name)];
  return `\`${names.filter((name) => name !== undefined && !CONSTRUCTOR.test(name)).join(".")}\``;
}

function whatWent(name: string, { sort, trail, file }: Former): string {
  if (sort === "parameter") return `${titleOf(trail)} no longer takes \`${name}\``;
  if (sort !== "symbol") return `${file} no longer has \`${name}\``;
  if (trail.length > 1) return `${titleOf(trail.slice(0, -1))} no longer has \`${name}\``;
  return `${file} no longer declares ${titleOf(trail)}`;
}

/** The declaration that stands where the old one stood. */
function heirOf(
  { former: { sort, file, trail }, present }: Case,
  successor: Successor | undefined,
): Declaration | undefined {
  const names = trail.map(({ name }) => name);
  if (sort === "parameter") return declarationsAt(present.facts, file, names)[0];
  return successor && sort === "symbol"
    ? declarationsAt(present.facts, file, names.with(-1, successor.name))[0]
    : undefined;
}

/** Says what a name was, when it went and what took its place. */
export function breakageOf(each: Case, successor: Successor | undefined): Breakage {
  const { reference, former, evidence } = each;
  const { text, line, column } = reference;
  const went = whatWent(text, former);
  const signatures = { before: former.trail.at(-1)?.signature, after: heirOf(each, successor)?.signature };
  if (successor === undefined) return { message: `${went} (removed ${evidence.when})`, ...signatures };
  const { name, isCertain } = successor;
  return {
    message: `${went} (${isCertain ? "renamed" : "removed"} ${evidence.when}); ${isCertain ? `use \`${name}\`` : `did you mean \`${name}\`?`}`,
    suggestion: name,
    ...signatures,
    replacement: isCertain && isPlainlyOurs(each) ? { line, column, text, by: name, isRename: true } : undefined,
  };
}
