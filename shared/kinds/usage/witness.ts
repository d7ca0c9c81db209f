import { rule } from "../../context/rule.js";
import { nameOf } from "../../documents/examples/bindings.js";
import type { ArgumentReference, MemberReference } from "../../documents/examples/chain.js";
import { openerBefore, textBefore } from "../../project/brackets.js";
import { codeOf } from "../../project/code-text.js";
import { type ProjectFacts, search } from "../../project/facts.js";
import { offsetsOf } from "../../project/name-sites.js";
import { roleOf } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";

/** The project's code and tests run, so what they write is right even where the declarations seem to forbid it. Its examples may not run. */

export const WRITTEN_IN_CODE = rule({
  id: "written-in-code",
  principle: "unsupplied",
  reason: "the project's own code or tests write the same",
  example: "`kit.session`, which `kit` does not declare, but tests/test_login.py uses",
});

/** Empty for a file that is not known to run. */
function runningCode(facts: ProjectFacts, path: string): string {
  const runs =
    /^(?:code|test)$/.test(roleOf(path)) && !/fixture|testdata|snapshot|template|compile.fail|\/ui\//.test(path);
  return runs ? codeOf(facts, path).bare : "";
}

const writers = search("dotted use", (facts, path, dotted) => {
  const code = runningCode(facts, path);
  return [...offsetsOf(code, dotted)].some((at) => code[at - 1] !== ".");
});

/** The dotted name before the bracket that lies so many brackets around an offset, unless that declares the name. */
function calleeAt(code: string, offset: number, depth: number): string | undefined {
  const opener = openerBefore(code, offset);
  if (opener === -1) return undefined;
  if (depth > 1) return calleeAt(code, opener, depth - 1);
  const [, keyword, name] =
    /(\b(?:def|function|fn|func|class|struct|interface) +)?([\w$.:]+) ?$/.exec(textBefore(code, opener)) ?? [];
  return keyword ? undefined : name;
}

const passers = search("passed key", (facts, path, question) => {
  const [callee = "", depth, key = ""] = question.split(" ");
  const isCallee = (written = ""): boolean => (callee.startsWith(".") ? written.endsWith(callee) : written === callee);
  const code = runningCode(facts, path);
  // Between round brackets, a colon gives a parameter its type.
  const isKey = (at: number): boolean =>
    /[({,]\s*$/.test(textBefore(code, at)) &&
    (code[openerBefore(code, at)] === "(" ? /^ ?=[^=]/ : /^:[^:]/).test(
      code.slice(at + key.length, at + key.length + 3),
    );
  return [...offsetsOf(code, key)].some((at) => isKey(at) && isCallee(calleeAt(code, at, Number(depth))));
});

/** Whether the code takes the member from an owner that is spelt as on the page. */
export function isMemberInCode({ text, line, column }: MemberReference, { facts, document }: Setting): boolean {
  const before = facts.linesOfPage(document)[line - 1]?.slice(0, column - 1) ?? "";
  const [owner] = /(?<![\w$.:])[\w$]+(?:(?:\.|::)[\w$]+)*(?:\.|::)$/.exec(before.slice(-200)) ?? [];
  return owner !== undefined && !facts.tree.installed && writers.any(facts, owner + text);
}

/** Whether the code passes the key, as deep in its options, to a function or to a method of the callee's name. */
export function isKeyInCode({ callee, keys = [], position }: ArgumentReference, { facts }: Setting): boolean {
  if (keys.length === 0 || facts.tree.installed) return false;
  const [name, depth] = [nameOf(callee), keys.length + Number(position !== undefined)];
  const isMethod = callee.steps.some((step) => typeof step === "string");
  const module = "module" in callee.root ? /\w*$/.exec(callee.root.module)?.[0] : callee.root.name;
  const spellings = isMethod ? [`.${name}`] : [name, `${module}.${name}`];
  return spellings.some((each) => passers.any(facts, `${each} ${depth} ${keys.at(-1)}`));
}
