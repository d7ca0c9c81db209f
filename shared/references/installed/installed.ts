import type { Rule } from "../../context/rule.js";
import { groupBy, remember } from "../../core/collections.js";
import { chainOf } from "../../documents/examples/chain.js";
import type { Reference } from "../../documents/reference.js";
import { Dependencies, type Dependency } from "../../evidence/installed/dependencies.js";
import { INSTALLED_EXCEPTIONS } from "../../evidence/installed/exceptions.js";
import { OTHER_VERSION } from "../../evidence/installed/other-version.js";
import { isRepinned } from "../../evidence/installed/pins.js";
import { STOPS } from "../../kinds/usage/rules.js";
import { ProjectFacts } from "../../project/facts.js";
import type { JudgedDocument } from "../../project/setting.js";
import { Project } from "../../structure/project.js";
import { type Package, titleOf } from "../../trees/installed/layout.js";
import { isOpenToPackages } from "../brief.js";
import { baseOf, type Judgement, type Ruling, ruledOut, type Verdict, type VerdictOptions } from "../verdicts.js";
import { rulingsIn } from "./package-verdicts.js";

/** Asks the installed packages about what a document takes from them. The kinds and their tests are the usual ones. */

interface Asked extends Dependency {
  /** The verdicts that the package may better. */
  verdicts: Set<Verdict>;
}

/** Undefined for a reference that starts at no import. */
function importOf(reference: Reference): { family: string; module: string } | undefined {
  if (reference.form === "import") return reference;
  if (reference.form !== "member" && reference.form !== "argument") return undefined;
  const { family, root } = chainOf(reference);
  return "module" in root ? { family, module: root.module } : undefined;
}

/** In `from google import genai`, only the name tells which Python package is meant. */
function specifierOf(reference: Reference, { family, module }: { family: string; module: string }): string {
  if (family !== "python") return module;
  if (reference.form === "import") return [module, ...reference.names].join(".");
  const steps = reference.form === "member" || reference.form === "argument" ? chainOf(reference).steps : [];
  const names = steps.map((step) => (typeof step === "object" && "member" in step ? step.member : ""));
  return [module, ...names].join(".").replace(/\.(?:\..*)?$/, "");
}

/** What stands for a reference of a document that says nothing of the project itself. */
export function foreignVerdicts(document: JudgedDocument): Verdict[] {
  return document.references
    .filter(({ form }) => form === "import" || form === "member" || form === "argument")
    .map((reference) => ({ document, reference, ...ruledOut(importOf(reference) ? STOPS.foreign : STOPS.unbound) }));
}

function isStopped(verdict: Verdict, { id }: Rule): boolean {
  return verdict.verdict === "unknown" && verdict.rule === id;
}

/** Says which packages to ask about which verdicts. A name that a page never binds may be of any package that it imports. */
function questionsIn(verdicts: readonly Verdict[], dependencies: Dependencies) {
  const [asked, obstacles] = [new Map<string, Asked>(), new Map<Verdict, Rule>()];
  const open = verdicts.filter(isOpenToPackages);
  for (const [{ path }, own] of groupBy(open, ({ document }) => document)) {
    const packages = new Set<Asked>();
    for (const verdict of own) {
      const imported = importOf(verdict.reference);
      const dependency =
        path && imported && dependencies.importedBy(path, imported.family, specifierOf(verdict.reference, imported));
      if (!dependency) continue;
      if ("id" in dependency) obstacles.set(verdict, dependency);
      else {
        const key = JSON.stringify(dependency.found);
        const each = remember(asked, key, () => ({ ...dependency, verdicts: new Set<Verdict>() }));
        packages.add(each);
        each.verdicts.add(verdict);
      }
    }
    const unbound = packages.size > 0 ? own.filter((each) => isStopped(each, STOPS.unbound)) : [];
    for (const each of packages) for (const verdict of unbound) each.verdicts.add(verdict);
  }
  return { asked: [...asked.values()], obstacles };
}

/** Of what several packages say of one name, anything that holds comes first. */
const PRECEDENCE = ["holds", "broken", "unknown"];

function isBetter(ruling: Ruling, other: Ruling | undefined): boolean {
  return other === undefined || PRECEDENCE.indexOf(ruling.verdict) < PRECEDENCE.indexOf(other.verdict);
}

/** The same verdicts, with those about an installed package's API given by that package. */
export async function withInstalled(
  verdicts: Verdict[],
  options: VerdictOptions,
): Promise<Pick<Judgement, "verdicts" | "notes">> {
  const { source, extractor, allowOutside = false } = options;
  if (source.disk.installed) return { verdicts, notes: [] };
  const facts = new ProjectFacts(new Project(source.disk, extractor));
  const dependencies = new Dependencies(source.disk, facts, allowOutside);
  const { asked, obstacles } = questionsIn(verdicts, dependencies);
  const better = new Map<Verdict, Ruling>([...obstacles].map(([verdict, rule]) => [verdict, ruledOut(rule)]));
  const base = asked.length > 0 ? baseOf(facts, options) : undefined;
  const notes = new Set<string>();
  const repinned = new Map<string, boolean>();
  const wasBroken = ({ document, reference }: Verdict, { name, family, specifier }: Package): boolean => {
    if (!base?.hadReference(document, reference)) return false;
    const dependency = dependencies.importedBy(document.path ?? "", family, specifier);
    const from = (dependency && "found" in dependency && dependency.manifest) || (document.path ?? "");
    return !remember(repinned, `${from} ${name}`, () => isRepinned(base.tree, facts.tree, from, name));
  };
  const inProject = (verdict: Verdict, ruling: Ruling, found: Package): Ruling => {
    if (ruling.verdict === "unknown") return ruledOut({ id: ruling.rule, reason: ruling.reason });
    // Its places are the package's, and mean nothing in the project.
    const plain = { verdict: "holds", reason: ruling.verdict === "holds" ? ruling.reason : "" } as const;
    const fault = ruling.verdict === "holds" ? ruling.warning : ruling;
    if (fault === undefined) return { ...plain, ...("rule" in ruling && { rule: ruling.rule }) };
    const owner = ruling.verdict === "broken" ? ruling.absent.owner : undefined;
    const isBroken = ruling.verdict === "broken";
    const mismatch = {
      document: verdict.document,
      reference: verdict.reference,
      facts,
      found,
      owner,
      isBroken,
      dependencies,
    };
    const exception = [OTHER_VERSION, ...INSTALLED_EXCEPTIONS].find(({ applies }) => applies(mismatch));
    if (isBroken && exception === OTHER_VERSION)
      notes.add(
        `${verdict.document.file} says that it is for another version than the installed ${titleOf(found)}, so what differs is not reported`,
      );
    if (ruling.verdict === "broken")
      return exception ? ruledOut(exception) : { ...ruling, absent: {}, wasBroken: wasBroken(verdict, found) };
    if (exception || !ruling.warning) return { ...plain, ...(exception && { rule: exception.id }) };
    return { ...plain, warning: { ...ruling.warning, wasBroken: wasBroken(verdict, found) } };
  };
  for (const each of asked) {
    const pages = [...groupBy([...each.verdicts], ({ document }) => document)];
    const documents = pages.map(([page, own]) => ({ ...page, references: own.map(({ reference }) => reference) }));
    const all = await rulingsIn(each, documents, facts, options);
    for (const [index, [, own]] of pages.entries())
      for (const [at, ruling] of all[index] ?? []) {
        const verdict = own[at];
        const settled = verdict && inProject(verdict, ruling, each.found);
        if (settled && isBetter(settled, better.get(verdict))) better.set(verdict, settled);
      }
  }
  const settled = verdicts.map((each) => {
    const ruling = better.get(each);
    return ruling ? { document: each.document, reference: each.reference, ...ruling } : each;
  });
  return { verdicts: settled, notes: [...notes] };
}
