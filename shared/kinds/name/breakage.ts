import type { Declaration } from "../../structure/model.js";
import type { Breakage } from "../kind.js";
import { didYouMean } from "../suggestion.js";
import type { Case } from "./case.js";
import { declarationsAt, type FormerDeclaration } from "./former.js";
import { isPlainlyOurs } from "./other-product.js";
import { type Successor, successorOf } from "./successor.js";

const CONSTRUCTOR = /^(?:__init__|__new__|constructor|initialize|__construct)$/;

/** As a reader knows it: a constructor goes by its class's name. */
function titleOf(trail: readonly Declaration[]): string {
  const names = [trail[0]?.owner, ...trail.map(({ name }) => name)];
  return `\`${names.filter((name) => name !== undefined && !CONSTRUCTOR.test(name)).join(".")}\``;
}

function whatWent(name: string, { sort, trail, file }: FormerDeclaration): string {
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
export function breakageOf(each: Case): Breakage {
  const { reference, former, evidence, present } = each;
  const { text, line, column } = reference;
  const successor = successorOf(text, former, evidence, present.facts);
  const went = whatWent(text, former);
  const signatures = { before: former.trail.at(-1)?.signature, after: heirOf(each, successor)?.signature };
  if (!successor?.isCertain)
    return { ...didYouMean(`${went} (removed ${evidence.when})`, reference, successor?.name), ...signatures };
  const edit = { line, column, text, by: successor.name, isRename: true };
  return {
    message: `${went} (renamed ${evidence.when}); use \`${successor.name}\``,
    suggestion: successor.name,
    ...signatures,
    ...(isPlainlyOurs(each) ? { replacement: edit } : { guess: edit }),
  };
}
