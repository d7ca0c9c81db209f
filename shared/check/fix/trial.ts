import { countWhere, groupBy } from "../../core/collections.js";
import type { Verdict } from "../../references/verdicts.js";
import type { Mend } from "./edits.js";

interface Line {
  file: string;
  line: number;
}

function keyOf({ file, line }: Line): string {
  return `${file}:${line}`;
}

function lineOf({ document, reference }: Verdict): Line {
  return { file: document.file, line: reference.line };
}

/** The lines that some mends make worse, or fail to mend. An edit never adds or removes a line. */
function linesHarmed(before: readonly Verdict[], after: readonly Verdict[], mends: readonly Mend[]): Line[] {
  const earlier = groupBy(before, (each) => keyOf(lineOf(each)));
  const later = groupBy(after, (each) => keyOf(lineOf(each)));
  const edits = groupBy(
    mends.flatMap((mend) => mend.edits),
    keyOf,
  );
  return [...new Map([...earlier, ...later])].flatMap(([key, [first]]) => {
    const [was = [], is = []] = [earlier.get(key), later.get(key)];
    const isEdited = ({ reference: { column, text } }: Verdict): boolean =>
      edits.get(key)?.some((edit) => edit.column >= column && edit.column < column + text.length) ?? false;
    const unmended = was
      .filter((each) => each.verdict === "broken" && !isEdited(each))
      .map((each) => each.reference.text);
    const isPlace = ({ reference: { kind } }: Verdict): boolean => kind === "link" || kind === "path";
    const shouldHold = countWhere(was, (each) => isPlace(each) && (each.verdict === "holds" || isEdited(each)));
    const isHarmed =
      is.some((each) => each.verdict === "broken" && !unmended.includes(each.reference.text)) ||
      countWhere(is, (each) => isPlace(each) && each.verdict === "holds") < shouldHold;
    return isHarmed ? lineOf(first) : [];
  });
}

/**
 * Gives an obstacle to each mend after which a line would have a new error, or a link or path would not hold.
 * `judgeWith` gives the verdicts on the documents as some mends would leave them.
 */
export async function tryOut(
  mends: readonly Mend[],
  before: readonly Verdict[],
  judgeWith: (mends: readonly Mend[]) => Promise<Verdict[]>,
): Promise<void> {
  const tried = mends.filter(({ obstacle }) => obstacle === undefined);
  const harmed = tried.length === 0 ? [] : linesHarmed(before, await judgeWith(tried), tried);
  if (harmed.length === 0) return;
  for (const place of harmed) {
    const suspects = [
      tried.filter(({ edits }) => edits.some((edit) => keyOf(edit) === keyOf(place))),
      tried.filter(({ edits }) => edits.some(({ file }) => file === place.file)),
      tried,
    ];
    for (const mend of suspects.find(({ length }) => length > 0) ?? [])
      mend.obstacle ??= `${keyOf(place)} would be wrong afterwards`;
  }
  await tryOut(mends, before, judgeWith);
}
