import { factOfFile, type ProjectFacts } from "../../project/facts.js";
import { saysHidden } from "../../project/settings/source.js";
import { isOwnCode } from "../../project/settings/types.js";
import { partsOf } from "../../project/spelling.js";
import type { MemberSet, Sought } from "./model.js";

const declaredIn = factOfFile("public names", ({ project }, path) => {
  const { declarations = [], source = "" } = project.parsed(path) ?? {};
  return declarations.flatMap(({ name, kind, visibility, owner, start, bodyStart }, index) => {
    const above = source.slice(Math.max(declarations[index - 1]?.end ?? 0, start - 1500), bodyStart);
    const docstring = path.endsWith(".py") ? source.slice(bodyStart, bodyStart + 300) : "";
    return visibility === "public" && owner === undefined
      ? { name, kind, isHidden: saysHidden(above + docstring) }
      : [];
  });
});

/** The words that all of some names start with, and those that they end with. */
function affixesOf(names: string[]): [string[], string[]] {
  const shared = ([first = [], ...others]: string[][]): string[] => {
    const end = first.findIndex((part, index) => others.some((other) => other[index] !== part));
    return first.slice(0, Math.max(0, end));
  };
  const parts = names.map(partsOf);
  return [shared(parts), shared(parts.map((each) => each.toReversed()))];
}

function isImportable({ packages, code }: ProjectFacts, file: string, name: string): boolean {
  const family = code.familyOf(file);
  return packages.entryPoints.some(
    (entry) =>
      !entry.isUnlisted &&
      code.familyOf(entry.file) === family &&
      file.startsWith(entry.root) &&
      code.declarationAmong(packages.imported(family, entry.specifier, [name]))?.file === file,
  );
}

/** A file's exports of one sort whose names start or end alike, such as each `isFull…` function. */
export function exportFamilies({ facts, names, files, has }: Sought): MemberSet[] {
  const mayBeFamily = [0, -1].some((end) => {
    const words = names.map(partsOf).flatMap((parts) => (parts.length > 1 ? (parts.at(end) ?? []) : []));
    return words.length - new Set(words).size >= 3;
  });
  return (mayBeFamily ? files.filter(isOwnCode).slice(0, 5) : []).flatMap((file) => {
    const declared = declaredIn(facts, file);
    const listed = declared.filter(({ name }) => has(name));
    const [start, end] = affixesOf(listed.map(({ name }) => name));
    if (listed.length < 4 || start.length + end.length === 0) return [];
    const family = declared.filter(({ name, kind }) => {
      const parts = partsOf(name);
      const isAlike =
        start.every((part, at) => parts[at] === part) && end.every((part, at) => parts.at(-1 - at) === part);
      return isAlike && listed.some((each) => each.kind === kind);
    });
    const members = [...new Map(family.map((each) => [each.name, each])).values()].map(({ name, isHidden }) => ({
      names: [name],
      isOptional: !has(name) && (isHidden || !isImportable(facts, file, name)),
    }));
    return { label: `the like-named exports of ${file}`, members, fewest: 4 };
  });
}
