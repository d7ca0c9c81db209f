import { type Rule, rule } from "../../context/rule.js";
import { PACKAGE_MANIFESTS } from "../../conventions/manifests.js";
import type { Opening } from "../../documents/listings.js";
import { foldersAbove, joinPath } from "../../files/paths.js";
import { isBundle } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { pathsWithin } from "../../structure/file-facts.js";

const LICENCES = ["LICENSE", "LICENSE.txt", "LICENSE.md", "COPYING"];
/** Beside a `src` folder with TypeScript, the compiler wrote these. */
const BUILT_DECLARATIONS = /^((?:.*\/)?)(?:lib|build|out)\/.*\.d\.[cm]?ts$/;

export const COPIED_CODE = rule({
  id: "copied-code",
  principle: "ours",
  reason:
    "its file is a bundle or a compiler's declarations, or lies in a folder that has a licence of its own and is no package of the project",
  example: "A `@param` in lib/gas/burner.js, beside lib/gas/LICENSE",
  applies({ present: { facts, document } }: { present: Setting }) {
    const { path = "" } = document;
    const has = (folder: string, names: string[]) => names.some((name) => facts.tree.has(joinPath(folder, name)));
    const home = foldersAbove(path).find((folder) => has(folder, [...LICENCES, ...PACKAGE_MANIFESTS]));
    const [, owner] = BUILT_DECLARATIONS.exec(path) ?? [];
    if (owner !== undefined && pathsWithin(facts.tree, `${owner}src`).some((each) => each.endsWith(".ts"))) return true;
    return (!!home && !has(home, PACKAGE_MANIFESTS)) || isBundle(path, facts.textOf(path));
  },
});

export const OPENINGS: Record<Opening, Rule> = {
  rest: rule({
    id: "listed-for-rest",
    principle: "unsupplied",
    reason: "the function takes further arguments, which may include it",
    example: "`:param door:`, above `def cool(**options)`",
  }),
  destructured: rule({
    id: "listed-for-pattern",
    principle: "unsupplied",
    reason: "a parameter is destructured or has `_` for a name, so the comment may call it anything",
    example: "`@param options`, above `function feed({ grams })`",
  }),
  decorated: rule({
    id: "listed-for-decorator",
    principle: "unsupplied",
    reason: "a decorator may add it",
    example: "`retries: How often.`, under `@with_retries`",
  }),
  inherited: rule({
    id: "listed-for-base",
    principle: "unsupplied",
    reason: "a base that is declared elsewhere may have it",
    example: "`@property size`, above `class Pen extends Shelter`",
  }),
  dynamic: rule({
    id: "listed-for-run-time",
    principle: "unsupplied",
    reason: "the code takes or sets names that it does not declare",
    example: "`@param bird`, above a function that reads `arguments`",
  }),
  part: rule({
    id: "listed-as-part",
    principle: "same-use",
    reason: "it may be a part of something that the declaration has, such as a key of its options",
    example: "`@param grams`, above a function that reads `options.grams`",
  }),
  unnamed: rule({
    id: "listed-without-name",
    principle: "distinctive",
    reason: "it reads as the start of a description, and no name",
    example: "`@param {string} The bird to send`",
  }),
};

export const NOT_COMPARABLE = rule({
  id: "stated-loosely",
  principle: "same-use",
  reason: "the declaration has no plain literal or built-in type to compare it with",
  example: '"Defaults to 30", for `timeout=None`',
});

export const COMMENT_PROSE = rule({
  id: "comment-prose",
  principle: "distinctive",
  reason: "it stands in the prose of a doc comment, which is full of local, private and foreign names",
  example: "/** Calls `flush` on the stream. */",
});

export const OTHER_SIGNATURES = rule({
  id: "listed-for-other-code",
  principle: "ours",
  reason:
    "many lists in its file name what their declarations lack, so they probably describe the code that the file wraps",
  example: "Generated Rust bindings, whose comments list the parameters of the C++ functions",
});
