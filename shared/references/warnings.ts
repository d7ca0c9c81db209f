import type { Reference } from "../documents/reference.js";
import type { Base } from "../evidence/base.js";
import type { Holds } from "../evidence/model.js";
import { deprecationOf } from "../kinds/deprecated/find.js";
import { NAME_DEPRECATED, passageOf, warningAbout } from "../kinds/deprecated/index.js";
import { kindOf } from "../kinds/index.js";
import type { Breakage } from "../kinds/kind.js";
import { factOfPage, type Setting } from "../project/setting.js";

/** What there is to say against a reference that holds. */
export interface Caveat {
  /** `wasBroken` says that the document deserved it at `from` already. */
  warning?: Breakage & { code: string; wasBroken: boolean };
  /** The rule by which there is no warning, though the code gives cause. */
  rule?: string;
}

/** Gives each reference that holds its caveat. Asked in a document's order, it warns once for each name and passage. */
export function caveats(base: Base | undefined): (reference: Reference, outcome: Holds, setting: Setting) => Caveat {
  const warnedIn = factOfPage(() => new Set<string>());
  return (reference, outcome, setting) => {
    const deprecation = deprecationOf(reference, outcome, setting);
    if (deprecation === undefined) return {};
    const result = warningAbout(deprecation, reference, setting);
    if ("id" in result) return { rule: result.id };
    const key = `${passageOf(reference, setting)} ${deprecation.name}`;
    if (warnedIn(setting).has(key)) return {};
    warnedIn(setting).add(key);
    const holdsIn = (earlier: Setting): boolean => {
      const then = kindOf(reference).test(reference, earlier);
      return then.state === "holds" && deprecationOf(reference, then, earlier) === undefined;
    };
    const { document } = setting;
    const wasBroken =
      base?.hadReference(document, reference) === true && !base.evidenceFor({ document, reference, holdsIn });
    return { warning: { ...result, code: NAME_DEPRECATED.code, wasBroken } };
  };
}
