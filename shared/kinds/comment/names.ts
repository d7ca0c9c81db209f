import { exceptions } from "../../context/rule.js";
import { isStandardOwner } from "../../conventions/standard-names.js";
import type { OutsideName } from "../../documents/listings.js";
import type { Written } from "../../documents/model.js";
import { holds } from "../../evidence/model.js";
import { codeOf } from "../../project/code-text.js";
import { isDependency } from "../../project/dependencies.js";
import { factOfFile, type ProjectFacts, search } from "../../project/facts.js";
import { isProduct } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import type { Absence, Kind } from "../kind.js";
import { NAME_MISSING } from "../name/index.js";
import { didYouMean } from "../suggestion.js";
import { test as testSymbol } from "../symbol/resolve.js";
import { lendersAt } from "../usage/elsewhere.js";
import { isMadeIn, MADE_BY_MACRO } from "../usage/macros.js";
import { COPIED_CODE } from "./rules.js";

/** A name that a doc comment links to or gives as a type. It holds while any of the project's code has the word. */

type NameInComment = Written<"commentName", "name"> & OutsideName;

declare module "../../documents/reference.js" {
  interface Forms {
    commentName: NameInComment;
  }
}

function asWord(name: string): string {
  return `(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`;
}

const inCode = factOfFile("word in code", (facts, path, name) =>
  facts.project.ask("word in code", path, name, () => new RegExp(asWord(name)).test(codeOf(facts, path).code)),
);
const users = search("name in comment", (facts, path, name) => isProduct(path) && inCode(facts, path, name));

function declares(facts: ProjectFacts, name: string): boolean {
  const keyword = String.raw`\b(?:class|def|func(?: \([^()]*\))?|function|fn|type|interface|enum|struct|trait|const|var) `;
  const member = String.raw`^[ \t]+(?:(?:pub|public|static|readonly|async) )*`;
  const pattern = new RegExp(`${keyword}${asWord(name)}|${member}${asWord(name)}(?:\\??: |\\(.*\\{$)`, "m");
  return users.all(facts, name).some((path) => pattern.test(codeOf(facts, path).bare));
}

/** Whether a path starts at another package, at one of its types, or at a type that has members from one. */
function isFromElsewhere({ facts, document }: Setting, root: string | undefined): boolean {
  if (root === undefined) return false;
  // A capital starts a class, which may share its name with a package.
  if (/^[a-z]/.test(root)) return isStandardOwner(root) || isDependency(facts, root);
  if (root !== "Self" && users.any(facts, root) && !declares(facts, root)) return true;
  return document.path !== undefined && lendersAt(facts, document.path, root).length > 0;
}

/** Whether the whole path of the link that it ends is found missing, which says more. */
function endsMissingPath({ reference: { line, text }, present }: Absence<NameInComment>): boolean {
  return present.document.references.some((each) => {
    const isItsPath = each.form === "symbol" && each.line === line && each.text.endsWith(`.${text}`);
    const outcome = isItsPath ? testSymbol(each, present) : undefined;
    return outcome?.state === "absent" && outcome.isClosed;
  });
}

export const commentNameKind = {
  form: "commentName",
  reports: NAME_MISSING,
  find: ({ outsideNames = [] }) => outsideNames.map((name) => ({ form: "commentName", kind: "name", ...name })),
  test({ text, isOurs }, { facts }) {
    if (users.any(facts, text)) return holds("the project's code has it");
    return { state: "absent", isClosed: isOurs, trace: isOurs ? undefined : { words: [text] }, detail: undefined };
  },
  cases: (absence) => [absence],
  exceptions: [
    COPIED_CODE,
    {
      ...MADE_BY_MACRO,
      applies: ({ reference, present: { facts, document } }) =>
        document.path !== undefined && isMadeIn(facts, document.path, reference.text),
    },
    ...exceptions<Absence<NameInComment>>([
      {
        id: "end-of-broken-link",
        principle: "root-cause",
        reason: "it is the last name of a link whose whole path is reported",
        example: "`fire` in :func:`kiln.ovens.fire`, where `kiln.ovens` has no `fire`",
        applies: endsMissingPath,
      },
      {
        id: "link-to-dependency",
        principle: "ours",
        reason: "the project's code used it but never declared it, or it is reached from another package",
        example: "`{@link AbortSignal}`, after the last use of that class went",
        applies: ({ reference: { isOurs, text, root }, evidence, present }) =>
          isFromElsewhere(present, root) || (!isOurs && !(evidence && declares(evidence.facts, text))),
      },
    ]),
  ],
  describe({ reference, evidence }) {
    const { use, text, instead } = reference;
    const said = { link: "links to", type: "gives the type", subject: "starts with", parameter: "names" }[use];
    const when = evidence ? ` (removed ${evidence.when})` : "";
    return didYouMean(
      `the comment ${said} \`${text}\`, which the project's code does not have${when}`,
      reference,
      instead,
    );
  },
} satisfies Kind<NameInComment, undefined, Absence<NameInComment>>;
