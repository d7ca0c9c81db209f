import { AGENT_VOCABULARY } from "../../conventions/agents.js";
import { looseName } from "../../core/spelling.js";
import { nameOf } from "../../files/paths.js";
import { isDependency } from "../../project/dependencies.js";
import type { ProjectFacts } from "../../project/facts.js";
import { hasWord } from "../../project/name-sites.js";
import { ownNames } from "../../project/programs.js";
import type { Case } from "./case.js";
import type { NameReference } from "./find/model.js";
import { presenceOf } from "./presence.js";
import { isOwnModule } from "./scope.js";

const ABOUT_PARTNER = /(?:^|\/)(?:integrations?|ecosystem|third-party|partners)\/(?!index\.|readme\.)([^/.]+)\.mdx?$/i;
const NO_OWNER = /^(?:It|That|There|Here|Let|What|Who|Today|(?:Us|Call|Serv)er|Client)$/;
const SITE_NAME = /https?:\/\/(?:github\.com\/[\w-]+\/|(?:[\w-]+\.(?=[\w-]+\.\w))*)([\w-]+)/g;

function isFromProject({ reference: { module }, former, evidence, present }: Case): boolean {
  return (
    module === undefined || [present.facts, evidence.facts].some((facts) => isOwnModule(facts, module, former.file))
  );
}

/** A page on working with another tool is full of that tool's names. It means ours where their file is named for the tool. */
function isOfPartner({ reference: { module }, former, present: { document } }: Case): boolean {
  const partner = ABOUT_PARTNER.exec(document.file)?.[1];
  return partner !== undefined && module === undefined && !looseName(former.file).includes(looseName(partner));
}

/** The sentence, or the word before its dot, gives it to a package that the project depends on. */
function isOfDependency({ reference: { possessor, qualifier }, present }: Case): boolean {
  return [possessor, qualifier].some((word) => word && isDependency(present.facts, word));
}

/** "Jest's `fakeTimers`": the owner is a proper name that the project has never declared. */
function isOfNamedProduct(each: Case): boolean {
  const { possessor = "" } = each.reference;
  if (!/^[A-Z]/.test(possessor) || NO_OWNER.test(possessor) || isPlainlyOurs(each)) return false;
  const { facts } = each.present;
  // A project's name in prose may differ from that of any package, but its README starts with it.
  const title = facts.textOf("README.md").slice(0, 300);
  return (
    !hasWord(title, possessor) &&
    [facts, each.evidence.facts].every((state) => presenceOf(state, possessor) !== "declared")
  );
}

/** `OpenRouter` is a product where a dependency or a site on the page has that name, though a class was named for it. */
function isProductName({
  reference: { text, origin, use, noun, qualifier },
  present: { facts, document },
}: Case): boolean {
  if (origin !== "prose" || use !== "plain" || noun || qualifier !== undefined || !/^[A-Z][^_]*[a-z]/.test(text))
    return false;
  const sites = [...facts.pageOf(document).matchAll(SITE_NAME)].map(([, name = ""]) => looseName(name));
  const isOurs = ownNames(facts).some((own) => looseName(own) === looseName(text));
  return isDependency(facts, text) || (!isOurs && sites.includes(looseName(text)));
}

/** Whether it links to a web address that does not have the project's name. */
export function linksElsewhere({ url }: NameReference, facts: ProjectFacts): boolean {
  const parts = url?.split(/[/.#]/).map(looseName);
  return parts !== undefined && !ownNames(facts).some((own) => parts.includes(looseName(nameOf(own))));
}

function isOfAgent({ reference, former }: Case): boolean {
  return former.sort !== "symbol" && AGENT_VOCABULARY.has(reference.text);
}

/** Whether nothing in the text gives the name to another owner than the one that it had. */
export function isPlainlyOurs({ reference: { possessor, qualifier, module }, former, present }: Case): boolean {
  const owners = [
    former.trail.at(-2)?.name ?? former.trail.at(-1)?.owner ?? "",
    former.file,
    ...ownNames(present.facts),
  ];
  const isOurs = (word: string): boolean =>
    /^(?:self|this|cls)$/.test(word) ||
    (looseName(word) !== "" && owners.some((each) => looseName(each).includes(looseName(word))));
  return module !== undefined || [possessor, qualifier].every((word) => !word || isOurs(word));
}

export function isOfOtherProduct(each: Case): boolean {
  const signs = [isOfDependency, isOfPartner, isOfNamedProduct, isProductName, isOfAgent];
  return !isFromProject(each) || signs.some((test) => test(each));
}
