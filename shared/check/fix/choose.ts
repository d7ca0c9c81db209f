import { DriftkitError } from "../../core/errors.js";
import type { Replacement } from "../../kinds/kind.js";
import type { Verdict } from "../../references/verdicts.js";

type Broken = Extract<Verdict, { verdict: "broken" }>;

export interface FixChoices {
  /** Also take each "did you mean" that has one candidate. */
  unsafe?: boolean | undefined;
  /** Each is `OLD=NEW`. With any, only the broken references to an OLD are mended. */
  rename?: readonly string[] | undefined;
}

export function readRenames({ rename = [] }: FixChoices): Map<string, string> {
  return new Map(
    rename.map((pair) => {
      const [, old, by] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
      if (old !== undefined && by !== undefined) return [old, by];
      throw new DriftkitError(
        "usage",
        `--rename is "${pair}", but must be OLD=NEW`,
        "For example: --rename isEmpty=hasNoItems",
      );
    }),
  );
}

/** A link is also known by its path alone, and by its anchor. */
function renamed({ reference }: Broken, renames: ReadonlyMap<string, string>): Replacement | undefined {
  const { form, line, column, text: whole } = reference;
  // A number of arguments has its callee's name for its text, which is a reference of its own.
  if (form === "argument" && reference.keys === undefined) return undefined;
  const parts = form === "link" ? [whole, reference.path, `#${reference.anchor}`, reference.anchor] : [whole];
  const text = parts.find((part) => renames.has(part) && whole.includes(part));
  const by = text && renames.get(text);
  if (text === undefined || by === undefined) return undefined;
  const isRename = form === "name" || form === "member" || (form === "import" && reference.names.length > 0);
  return { line, column: column + whole.lastIndexOf(text), text, by, isRename };
}

/** The edit to make for a broken reference, if the user's choices give one. */
export function editFor(
  verdict: Broken,
  { unsafe }: FixChoices,
  renames: ReadonlyMap<string, string>,
): Replacement | undefined {
  if (renames.size > 0) return renamed(verdict, renames);
  return verdict.replacement ?? (unsafe ? verdict.guess : undefined);
}
