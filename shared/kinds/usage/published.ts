import { exceptions } from "../../context/rule.js";
import { membersOf } from "../../documents/examples/bindings.js";
import type { Reference } from "../../documents/reference.js";
import type { Evidence, Present } from "../../evidence/model.js";
import { codeOf } from "../../project/code-text.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord } from "../../project/name-sites.js";
import { evaluate, lookUp } from "../../project/usage/evaluate.js";
import { foundBy, type Lack, lackOf, NO_NAME } from "../../project/usage/model.js";
import { scriptsBehind, usePattern } from "../../project/usage/run-time.js";
import { calleesOf } from "../../project/usage/signatures.js";
import { isDeclarationFile } from "../../structure/scope.js";

interface Case {
  reference: Reference;
  missing: (Lack & { name: string }) | undefined;
  evidence: Evidence | undefined;
  present: Present;
}

/** Whether the list that lacks a name is from an installed package's TypeScript. */
export function isDeclaredByPackage({ tree }: ProjectFacts, { files }: Lack): boolean {
  return tree.installed !== undefined && files.length > 0 && files.every((file) => /\.[cm]?tsx?$/.test(file));
}

/** The project's own declarations, where they are written by hand beside a script, may lag behind it too. */
function isInScriptBeside({ name, files }: Lack & { name: string }, facts: ProjectFacts): boolean {
  const scripts = files.flatMap((file) => (isDeclarationFile(file) ? file.replace(/\.d\.(\w?)ts$/, ".$1js") : []));
  return scripts.some((script) => hasWord(codeOf(facts, script).code, name));
}

function existsAtRunTime({ missing, evidence, present: { facts } }: Case): boolean {
  if (missing === undefined) return false;
  if (!isDeclaredByPackage(facts, missing)) return !evidence && !missing.owner && isInScriptBeside(missing, facts);
  const { name, files, isInput, owner } = missing;
  const pattern = usePattern(name, isInput ? "option" : owner ? "member" : "export");
  const behind = new Set(scriptsBehind(facts.tree.paths, files));
  // Any script may add to a prototype.
  const added = owner && !isInput ? `.prototype.${name} =` : undefined;
  return facts.tree.paths.some((path) => {
    if (!behind.has(path)) return added !== undefined && path.endsWith(".js") && facts.textOf(path).includes(added);
    return facts.textOf(path).includes(name) && pattern.test(codeOf(facts, path).code);
  });
}

/** Pages call a package, its namesake export and what either makes by one name. */
function isOfNamesake({ reference, missing, evidence, present }: Case): boolean {
  const { facts } = present;
  if (reference.form !== "member" || missing === undefined) return false;
  const { owner, isCarried, text } = reference;
  if (facts.tree.installed === undefined && (evidence || !isCarried)) return false;
  if ((!isCarried && "module" in owner.root) || owner.steps.length > membersOf(owner).length) return false;
  const { values } = evaluate(present, owner);
  const plain = (name: string): string =>
    name.replace(facts.tree.installed ? /.*\/|\W/g : /.*[/.]|\W/g, "").toLowerCase();
  const names = lackOf(lookUp(facts, values, NO_NAME))?.names ?? [];
  const namesakes = names
    .filter((name) => plain(name) === plain(missing.label) || /^(?:create|connect)/.test(name))
    .flatMap((name) => foundBy(lookUp(facts, values, name)));
  const made = [...values, ...namesakes].flatMap((each) => calleesOf(facts, each).flatMap(({ results }) => results));
  return [...namesakes, ...made].some((each) => {
    const lookup = lookUp(facts, [each], text);
    return lookup !== undefined && "found" in lookup;
  });
}

/** The exceptions for a name that a package does not declare. */
export const PUBLISHED_EXCEPTIONS = exceptions<Case>([
  {
    id: "undeclared-at-run-time",
    principle: "unsupplied",
    reason: "the package's declarations leave it out, but the JavaScript behind them has it",
    example: "`client.drain()`, where index.d.ts has no `drain` but index.js has `Client.prototype.drain = …`",
    applies: existsAtRunTime,
  },
  {
    id: "named-like-package",
    principle: "ours",
    reason:
      "its owner's import is not in the same example, and what the package makes or exports under that name has it",
    example: "`kit.listen()` in a fragment, where `kit()` returns a server that has `listen`",
    applies: isOfNamesake,
  },
]);
