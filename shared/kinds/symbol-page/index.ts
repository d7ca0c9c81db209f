import type { Document, Written } from "../../documents/model.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import type { Setting } from "../../project/setting.js";
import { lookUp } from "../../project/usage/evaluate.js";
import { foundBy } from "../../project/usage/model.js";
import { rootImported } from "../../project/usage/roots.js";
import type { Absence, Kind } from "../kind.js";
import { LINK_BROKEN } from "../link/index.js";
import { OTHER_VERSION_PAGE } from "../site/lookup.js";
import { lackMessage, outcomeOf, unfollowed } from "../usage/absence.js";
import { isMadeIn, MADE_BY_MACRO } from "../usage/macros.js";
import type { Missing } from "../usage/rules.js";

/** A URL of a symbol on docs.rs or pkg.go.dev. */
interface SymbolPage extends Written<"symbol-page", "link"> {
  family: "rust" | "go";
  module: string;
  names: string[];
  isPinned: boolean;
}

declare module "../../documents/reference.js" {
  interface Forms {
    "symbol-page": SymbolPage;
  }
}

/** Sources: docs.rs/about/redirections, rustdoc's names of files, and pkg.go.dev/about. A macro's page is left out. */
const DOCS_RS =
  /^https?:\/\/docs\.rs\/(?!crate\/)([\w-]+)\/([^/]+)\/(\w+)\/((?:\w+\/)*)(?:(?:struct|enum|trait|fn|type|constant|static|union)\.(\w+)\.html|index\.html)?(?:\?[^#]*)?(?:#(?:(?:method|tymethod|variant|structfield)\.(\w+)$)?.*)?$/;
const PKG_GO_DEV =
  /^https?:\/\/pkg\.go\.dev\/([\w./-]+?)(?:@([^/?#]+)([\w./-]*?))?\/?(?:\?[^#]*)?#([A-Z]\w*(?:\.[A-Z]\w*)?)$/;
const LONGEST = 400;

function symbolAt(url: string): Pick<SymbolPage, "family" | "module" | "names" | "isPinned"> | undefined {
  const [, crate, version, module = "", modules = "", item, member] = DOCS_RS.exec(url) ?? [];
  if (crate?.replaceAll("-", "_") === module) {
    const names = [...modules.split("/"), item, item && member].flatMap((name) => name || []);
    return { family: "rust", module, names, isPinned: version !== "latest" && version !== "*" };
  }
  const [, path, release = "latest", inner = "", symbol = ""] = PKG_GO_DEV.exec(url) ?? [];
  if (path === undefined) return undefined;
  return {
    family: "go",
    module: path + inner,
    names: symbol.split("."),
    isPinned: !/^(?:latest|main|master)$/.test(release),
  };
}

function find({ links }: Document): SymbolPage[] {
  return links.flatMap(({ destination: text, line, column }): SymbolPage[] => {
    const symbol = text.length < LONGEST ? symbolAt(text) : undefined;
    return symbol?.names.length ? [{ form: "symbol-page", kind: "link", text, line, column, ...symbol }] : [];
  });
}

function test({ family, module, names, isPinned }: SymbolPage, setting: Setting): Outcome<Missing> {
  if (isPinned) return unknown(OTHER_VERSION_PAGE);
  let owner = rootImported(setting, family, module);
  let outcome: Outcome<Missing> = holds(`the project offers ${module}`);
  for (const name of names) {
    if (owner.values.length === 0) return unfollowed(owner);
    const lookup = lookUp(setting.facts, owner.values, name);
    outcome = outcomeOf(setting.facts, lookup, { name, owner });
    if (outcome.state !== "holds") break;
    owner = { ...owner, values: foundBy(lookup) };
  }
  return outcome;
}

export const symbolPageKind = {
  form: "symbol-page",
  reports: LINK_BROKEN,
  find,
  test,
  cases: (absence) => [absence],
  exceptions: [
    {
      ...MADE_BY_MACRO,
      applies: ({ absent: { detail }, present }) =>
        !detail.owner && detail.files.some((file) => isMadeIn(present.facts, file, detail.name)),
    },
  ],
  describe: ({ absent, evidence }) => ({ message: lackMessage(absent.detail, evidence, undefined) }),
} satisfies Kind<SymbolPage, Missing, Absence<SymbolPage, Missing>>;
