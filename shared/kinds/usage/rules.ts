import { PLUGIN_PACKAGE } from "../../api/languages/python/importable.js";
import { exceptions, rule } from "../../context/rule.js";
import { groupBy } from "../../core/collections.js";
import { escapeRegExp } from "../../core/quoting.js";
import type { Reference } from "../../documents/reference.js";
import { isWithin } from "../../files/paths.js";
import { documentsIn, fact, factOfFile } from "../../project/facts.js";
import { roleOf } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import type { Lack } from "../../project/usage/model.js";
import { isInCode, wordPattern } from "../../project/usage/words.js";
import type { Absence } from "../kind.js";
import { manifestAbove } from "../name/scope.js";
import { isMadeIn, MADE_BY_MACRO } from "./macros.js";
import { isDeclaredByPackage, PUBLISHED_EXCEPTIONS } from "./published.js";
import { isOwnerShown } from "./shown-owner.js";

/** A name that its owner lacks. */
export interface Missing extends Lack {
  name: string;
  /** Whether the page leaves it open that the owner is the project's. */
  isGuess: boolean;
}

/** `missing` is undefined where what is wrong is no name, but a module or a number of arguments. */
export interface Usage<R extends Reference = Reference, Detail = unknown> extends Absence<R, Detail> {
  missing: Missing | undefined;
}

/** Why a chain of names cannot be followed to its end. */
export const STOPS = {
  foreign: rule({
    id: "other-package",
    principle: "ours",
    reason: "it comes from a package that is not one of this project's",
    example: '`app.listen()`, after `import express from "express"` and `const app = express()`',
  }),
  passedOn: rule({
    id: "re-exported",
    principle: "ours",
    reason: "it belongs to something that the project only passes on from a dependency",
    example: '`port` in `defineConfig({ port: 80 })`, where the project has `export { defineConfig } from "vite"`',
  }),
  unbound: rule({
    id: "unbound-name",
    principle: "ours",
    reason:
      "it starts from a name that the page never binds, and that names no single package or export of the project",
    example: "`client.close()` on a page that never says what `client` is",
  }),
  missing: rule({
    id: "missing-owner",
    principle: "root-cause",
    reason: "what it is taken from or passed to was not found either",
    example: "`open` in `kit.Door.open()`, where `kit` has no `Door`",
  }),
  undeclared: rule({
    id: "no-declarations",
    principle: "unsupplied",
    reason: "its installed package has no declarations for that module, and no `@types` package is installed for it",
    example: '`import { pad } from "left-pad"`, where node_modules/left-pad holds only JavaScript',
  }),
  unreadable: rule({
    id: "unreadable-declarations",
    principle: "unsupplied",
    reason: "the declaration file of its installed module is absent, is larger than 4 MiB, or does not parse",
    example: '`import { Client } from "kit"`, where node_modules/kit/index.d.ts has 9 MB',
  }),
  type: rule({
    id: "unfollowed-type",
    principle: "unsupplied",
    reason:
      "it depends on a type or a signature that is not declared, is another package's, is wrapped, or cannot be followed",
    example: "`load().rows`, where `load` does not declare what it returns",
  }),
};

export const GUESSED_OWNER = rule({
  id: "guessed-owner",
  principle: "ours",
  reason: "the page does not show that its owner is the project's, and the line is not known to have been right once",
  example: "`Client.connect()` with no import of `Client`, where the project's `Client` never had `connect`",
});

export const UNLISTED_NAME = rule({
  id: "unlisted-name",
  principle: "unsupplied",
  reason: "its owner can have names that it does not declare, and this may be one of them",
  example: "`job.label`, where `Job` declares no `label` but a function sets `each.label = …`",
});

const STAND_IN =
  /^(?:(?:whatever|something|anything|[fF]oo|xyz|[xyzXYZ]|FILE|MODULE|CLASS|METHOD|(?:Icon|Component)(?:Name|\d)|(?:[hH]andler|[mM]ethod|[fF]unc(?:tion)?)_?[nN]ame)$|(?:[mM]y|[yY]our|[sS]ome)[_A-Z]|\w*(?:Xxx|XXX|xxx|Xyz)$|(?:MY|YOUR|SOME)_|new_?(?:[oO]ption|[fF]eature|[pP]aram)$)/;
/** Rust macros that write modules from an interface file, under names that the file gives. */
const MAKES_MODULES = /\b(?:generate|bindgen|include_proto)!\s*[({]/;
const AUGMENTS = /\bdeclare (?:module|global)\b/;

const augmentingPart = factOfFile("augmentation", (facts, path) => {
  const text = facts.textOf(path);
  const start = text.search(AUGMENTS);
  return start === -1 ? "" : text.slice(start);
});

/** For each interface that code or a document reopens in a `declare module`, the texts that do. */
const augmentations = fact((facts) => {
  const documents = documentsIn(facts.tree);
  const reopened = [...facts.filesMentioning("declare"), ...documents].flatMap((path) => {
    const text = augmentingPart(facts, path);
    return (text.match(/(?<=\binterface )\w+/g) ?? []).map((name) => ({ name, text }));
  });
  return groupBy(reopened, ({ name }) => name);
});

/** Whether a text gives something this name: by an assignment, a definition, or a string as plugins register them. */
function supplies(text: string, name: string): boolean {
  const word = escapeRegExp(name);
  return new RegExp(
    `\\.${word}\\s*=(?!=)|["']${word}["']|\\b(?:def|fn|func|function)\\b[^\\n]{0,60}\\b${word}\\s*[(<]`,
  ).test(text);
}

/** Whether its line also has a dotted name with a gap, as `kit.{name}.run` is for `kit.sample.run`. */
function fillsPattern({ line }: Reference, { facts, document }: Setting): boolean {
  return /`[\w.]+\.[{<]\w+[}>][\w.]*`/.test(facts.linesOfPage(document)[line - 1] ?? "");
}

const TO_ADD = /\badd(?:ing)? (?:support for )?an? new\b[^.]{0,60}\b(?:e\.g\.|such as|like|say|for example)(.{0,200})/i;

/** Whether a line above says "to add a new type, such as `Name`". */
function isExampleToAdd({ reference, missing, present: { facts, document } }: Usage): boolean {
  const name = missing?.name ?? (reference.form === "import" ? /\w+$/.exec(reference.module)?.[0] : undefined);
  if (!name) return false;
  const word = new RegExp(wordPattern(name).source, "i");
  const above = facts.linesOfPage(document).slice(0, reference.line);
  return above.some((line) => word.test(TO_ADD.exec(line)?.[1] ?? ""));
}

function isOfOtherExample({ missing, present: { facts, document } }: Usage): boolean {
  const isApart = (file: string): boolean =>
    roleOf(file) === "example" && !isWithin(document.path ?? "", manifestAbove(facts, file)?.folder ?? "");
  return missing !== undefined && !facts.tree.installed && missing.files.length > 0 && missing.files.every(isApart);
}

/** A Python decorator that is given a name can add it to any module. */
function isRegisteredOnPage({ missing, evidence, present: { facts, document } }: Usage): boolean {
  if (evidence || !missing?.files.some((file) => facts.code.familyOf(file) === "python")) return false;
  return new RegExp(`@[\\w.]*register\\w*\\(\\s*["']${escapeRegExp(missing.name)}["']`).test(facts.pageOf(document));
}

/** The exceptions for any name that its owner lacks: an import, a member or a key. */
export const NAME_EXCEPTIONS = [
  {
    ...GUESSED_OWNER,
    applies: ({ reference, missing, evidence, present }: Usage) =>
      missing?.isGuess === true && !evidence?.wasDocumented && !isOwnerShown(reference, present),
  },
  ...exceptions<Usage>([
    {
      id: "stand-in-name",
      principle: "asserted",
      reason: "it stands for a name of the reader's choice, and the project is not known to have had it",
      example: "`render(page, my_new_option=True)`",
      applies: ({ reference, missing, evidence, present }) =>
        !evidence &&
        (STAND_IN.test(missing?.name ?? "") || (missing !== undefined && fillsPattern(reference, present))),
    },
    {
      id: "example-to-add",
      principle: "asserted",
      reason: "the page gives it as an example of what one might add, and the project is not known to have had it",
      example: '`Glaze.CELADON`, after "To add a new glaze, such as celadon"',
      applies: (each) => !each.evidence && isExampleToAdd(each),
    },
    {
      id: "package-of-example",
      principle: "ours",
      reason:
        "only an example elsewhere in the repository has a package of that name, so the page may mean the reader's",
      example: '`shop.Order` after `import "demo/shop"`, where examples/basic/go.mod declares the module `demo`',
      applies: (each) => !each.evidence && isOfOtherExample(each),
    },
    {
      id: "augmented-type",
      principle: "unsupplied",
      reason: "a `declare module` or `declare global` block adds to its owner's type",
      example: '`request.user`, where a page shows `declare module "kit" { interface Request { … } }`',
      applies({ missing, evidence, present }) {
        if (missing === undefined || missing.certainty === "sealed") return false;
        const reopened = (missing.types ?? []).flatMap((type) => augmentations(present.facts).get(type) ?? []);
        const needsWord = evidence !== undefined || present.facts.tree.installed !== undefined;
        return reopened.some(({ text }) => !needsWord || wordPattern(missing.name).test(text));
      },
    },
    {
      id: "plugin-namespace",
      principle: "unsupplied",
      reason: "it is in a Python namespace package for plugins, which other distributions fill",
      example: "`from kit.plugins import glaze`, where kit/plugins/ has no `__init__.py`",
      applies: ({ missing, evidence }) =>
        !evidence && missing?.files.length === 0 && PLUGIN_PACKAGE.test(missing.label),
    },
  ]),
  {
    ...MADE_BY_MACRO,
    applies: ({ missing, evidence, present: { facts, document } }: Usage) =>
      missing !== undefined &&
      !missing.owner &&
      (missing.files.some((file) => isMadeIn(facts, file, missing.name)) ||
        (!evidence && MAKES_MODULES.test(facts.pageOf(document)))),
  },
  ...PUBLISHED_EXCEPTIONS,
  { ...UNLISTED_NAME, applies: isRegisteredOnPage },
  {
    ...UNLISTED_NAME,
    applies({ missing, evidence, present: { facts, document } }: Usage) {
      if (!missing || missing.certainty === "sealed" || missing.isInput || evidence?.wasDocumented) return false;
      if (supplies(facts.pageOf(document), missing.name)) return true;
      return !evidence && !isDeclaredByPackage(facts, missing) && isInCode(facts, missing.name);
    },
  },
];
