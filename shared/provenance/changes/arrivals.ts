import { uniqueBy } from "../../core/collections.js";
import { type Located, Locator } from "../../structure/surface/locate.js";
import { readText } from "../../trees/tree.js";
import type { OldSymbol } from "./baseline.js";
import type { Sides } from "./comparison.js";

/** The lost symbols' own files, those with new exports, and changed files that mention a lost name. */
function filesToSearch(lost: OldSymbol[], { baseline, survey, history, surfaces }: Sides): Set<string> {
  const { tree } = survey.project;
  const names = new Set(lost.map(({ path }) => path[0]));
  const mentionsLost = (file: string): boolean => {
    const words = readText(tree, file)?.match(/[\w$]+/g);
    return words?.some((word) => names.has(word)) ?? false;
  };
  const changed = tree.paths.filter(
    (file) => survey.isSource(file) && (baseline.isPartial || !history.isUnchanged(file)),
  );
  return new Set([
    ...lost.flatMap(({ file }) => history.pathNow(file) ?? []),
    ...[...surfaces.fresh].map(({ definition }) => definition.file),
    ...changed.filter(mentionsLost),
  ]);
}

/** The symbols that the baseline lacked, and that a lost one may have become. */
export async function arrivalsFor(lost: OldSymbol[], sides: Sides): Promise<Located[]> {
  const { baseline, survey, history } = sides;
  const locator = new Locator(survey.project);
  const oldPaths = new Map([...history.renamed].map(([old, now]) => [now, old]));
  const depths = new Set(lost.map(({ path }) => path.length));
  const arrival = async (file: string, path: string[]): Promise<Located | undefined> =>
    (await baseline.declared(oldPaths.get(file) ?? file, path)) ? undefined : locator.declared(file, path);
  const perFile = [...filesToSearch(lost, sides)].map(async (file) => {
    const declarations = (await survey.project.parsed(file))?.declarations ?? [];
    const paths = declarations.flatMap(({ name, members }) => [
      [name],
      ...members.map((member) => [name, member.name]),
    ]);
    const comparable = paths.filter(({ length }) => depths.has(length));
    return Promise.all(uniqueBy(comparable, String).map((path) => arrival(file, path)));
  });
  return (await Promise.all(perFile)).flat().filter((located) => located !== undefined);
}
