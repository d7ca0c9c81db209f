import { PLATFORM_VARIABLE } from "../../conventions/products.js";
import { countWhere, entriesAt, groupBy } from "../../core/collections.js";
import { looseName, partsOf } from "../../core/spelling.js";
import { folderOf, nameOf } from "../../files/paths.js";
import { tomlOrUndefined } from "../../files/toml.js";
import { commandTrees } from "../../project/commands/index.js";
import { chainOf, chainsBelow, flagsOf } from "../../project/commands/model.js";
import { factOfFile, type ProjectFacts } from "../../project/facts.js";
import { pathsNamed } from "../../project/folders.js";
import { filesWithMost } from "../../project/mentions.js";
import { ownNames } from "../../project/programs.js";
import { isProduct, roleOf } from "../../project/roles.js";
import type { KeyedType } from "../../project/settings/model.js";
import { isSchema, topKeysOfSchema } from "../../project/settings/schemas.js";
import { fieldsOf, isOwnCode, typesIn } from "../../project/settings/types.js";
import { ownTools } from "../../project/tools.js";
import { pathsWithin } from "../../structure/file-facts.js";
import { variablesIn } from "../env/readers.js";
import { exportFamilies } from "./exports.js";
import type { ListReference } from "./find.js";
import type { MemberSet, Sought } from "./model.js";

/** Pasted help is that of the command that it names. Any other list may be of any command. */
function chainsFor(facts: ProjectFacts, words: string[] | undefined) {
  return [...commandTrees(facts)].flatMap(([name, program]) => {
    const at = words?.findIndex((word) => nameOf(word) === name) ?? -1;
    const chains = words && at >= 0 ? [chainOf(program, words.slice(at + 1))] : chainsBelow([program]);
    return chains.map((chain) => ({ chain, shown: [name, ...chain.slice(1).map((each) => each.name)].join(" ") }));
  });
}

function flagSets(facts: ProjectFacts, { command, topics, entries }: ListReference): MemberSet[] {
  const listed = new Set(entries.flat());
  const sets = chainsFor(facts, command).map(({ chain, shown }) => {
    const own = new Set(chain.at(-1)?.flags);
    const members = flagsOf(chain).map((flag) => ({
      names: [
        ...flag.names.toSorted((a, b) => Number(b.startsWith("--")) - Number(a.startsWith("--"))),
        ...flag.variants,
      ],
      isOptional:
        flag.isHidden ||
        flag.isDeprecated ||
        flag.isBuiltIn ||
        !own.has(flag) ||
        flag.names.some((name) => /^--?(?:help|(?:cli-)?version)$/.test(name)),
      isInternal: flag.names.some((name) => name.startsWith("--no-") && listed.has(name.replace("no-", ""))),
    }));
    const named = chain.slice(1).map(({ name }) => topics.includes(name));
    const headed = named.at(-1) ? countWhere(named, Boolean) : 0;
    return { label: `the flags of \`${shown}\``, members, fewest: 3, headed };
  });
  const isAnyHeaded = sets.some(({ headed }) => headed > 0);
  return sets.map((set) => ({ ...set, isDoubtful: isAnyHeaded && set.headed === 0 }));
}

function commandSets(facts: ProjectFacts, { command }: ListReference): MemberSet[] {
  return chainsFor(facts, command).map(({ chain, shown }) => ({
    label: `the subcommands of \`${shown}\``,
    members: (chain.at(-1)?.commands ?? []).map(({ name, aliases, isHidden, isDeprecated, isBuiltIn }) => ({
      names: [name, ...aliases],
      isOptional: isHidden || isDeprecated || isBuiltIn || /^(?:help|version|completions?)$/.test(name),
    })),
    fewest: 3,
  }));
}

function toolSets({ facts }: Sought): MemberSet[] {
  const { tools } = ownTools(facts);
  const setOf = (label: string, some: typeof tools): MemberSet => ({
    label,
    members: some.map(({ name, isHidden }) => ({ names: [name], isOptional: isHidden })),
    fewest: 3,
  });
  const byFile = [...groupBy(tools, ({ path }) => path)].map(([path, some]) => setOf(`the MCP tools of ${path}`, some));
  // With many files, each is a part of one server, and a list may draw its borders elsewhere.
  return [setOf("the MCP tools", tools), ...byFile.map((set) => ({ ...set, isDoubtful: byFile.length > 3 }))];
}

const OF_OPTIONS = /option|setting|config|param|prop|\bkey|field/i;
const OPTIONS = /(?:Options|Opts|Config|Configuration|Settings|Params|Props)(?:Schema)?$/;

/** Many types share their keys with a table or a payload, so the words above a list must name the type. */
function isCaptioned(facts: ProjectFacts, { name }: KeyedType, caption: string): boolean {
  const [outer = ""] = name.split(".");
  if (outer !== name && !OPTIONS.test(outer)) return false;
  const words = (caption.match(/\w+/g) ?? []).map(looseName);
  const phrases = words.flatMap((_, at) => [1, 2, 3].map((length) => words.slice(at, at + length).join("")));
  const says = (phrase: string): boolean =>
    !ownNames(facts).map(looseName).includes(phrase) && (phrases.includes(phrase) || phrases.includes(`${phrase}s`));
  const last = name.split(".").at(-1) ?? "";
  const stem = looseName(last.replace(OPTIONS, ""));
  return says(looseName(last)) || (stem !== "" && says(stem) && OF_OPTIONS.test(caption));
}

/** A list of all the keys that hold one type of the project's, such as its providers, has no place for the other keys. */
function soleListedType({ fields }: KeyedType, has: Sought["has"]): string | undefined {
  const listed = new Set(fields.filter(({ keys, name }) => has(name) || keys.some(has)).map(({ type }) => type?.name));
  const [only = ""] = listed;
  return listed.size === 1 && /^[A-Z][a-z]+[A-Z]/.test(only) ? only : undefined;
}

function membersOfType(facts: ProjectFacts, file: string, type: KeyedType, has: Sought["has"]): MemberSet["members"] {
  const sole = soleListedType(type, has);
  return fieldsOf(facts, { file, type }).fields.map(({ keys, name, type: own, isHidden, isDocumented }, index) => ({
    names: [...keys, name],
    isInternal: type.isLocal || !isDocumented,
    isOptional:
      isHidden ||
      (sole !== undefined && own?.name !== sole) ||
      index >= type.fields.length ||
      (type.sort === "enum" && /^(?:other|custom)$/i.test(name)) ||
      keys.some((key) => /^(?:unknown|unspecified|\$.*)$/i.test(key)),
  }));
}

function typeSets({ facts, caption, files, has }: Sought): MemberSet[] {
  return files.filter(isOwnCode).flatMap((file) =>
    typesIn(facts, file)
      .filter(({ fields }) => fields.some(({ keys, name }) => has(name) || keys.some(has)))
      .map((type) => ({
        isDoubtful: !isCaptioned(facts, type, caption),
        hasLookalikes: true,
        label: `the ${type.sort === "enum" ? "members" : "keys"} of \`${type.name}\` in ${file}`,
        members: membersOfType(facts, file, type, has),
        fewest: 4,
      })),
  );
}

function schemaSets({ facts, caption, files }: Sought): MemberSet[] {
  return files.filter(isSchema).map((file) => ({
    label: `the keys in ${file}`,
    members: topKeysOfSchema(facts, file).map(([key, isOptional]) => ({ names: [key], isOptional })),
    fewest: 4,
    isDoubtful: !OF_OPTIONS.test(caption),
  }));
}

/** The variables with the list's prefix, in the files that read the listed ones. */
function variableSets({ facts, names }: Sought): MemberSet[] {
  const variables = names.filter((name) => /^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(name));
  const [most = []] = [...groupBy(variables, (name) => name.split("_", 1)[0]).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (most.length < 3) return [];
  const parts = most[0]?.split("_") ?? [];
  const prefixes = parts.map((_, index) => `${parts.slice(0, index + 1).join("_")}_`);
  const prefix = prefixes.findLast((each) => most.every((name) => name.startsWith(each))) ?? "";
  const files = filesWithMost(facts, most, 0).filter(isOwnCode);
  const read = new Set(files.flatMap((file) => variablesIn(facts, file).read));
  // What the program sets itself, as for a process that it starts, is not the reader's to set.
  const isSetByCode = (name: string): boolean =>
    !variables.includes(name) &&
    facts.filesMentioning(name).some((file) => isOwnCode(file) && variablesIn(facts, file).written.includes(name));
  const members = [...new Set([...read, ...variables])]
    .filter((name) => variables.includes(name) || name.startsWith(prefix))
    .map((name) => ({
      names: [name],
      isInternal: isSetByCode(name),
      isOptional:
        !read.has(name) ||
        /^[^_]+__|(?:^|_)(?:TEST(?:ING|S)?|INTERNAL|DEV|DEBUG|LEGACY|EXPERIMENTAL)(?:_|$)/.test(name),
    }));
  return [
    {
      label: `the \`${prefix}*\` variables that the code reads`,
      members,
      fewest: 4,
      isDoubtful: PLATFORM_VARIABLE.test(prefix),
    },
  ];
}

const featuresIn = factOfFile("cargo features", (facts, path): [string, string[]][] => {
  const features = entriesAt(tomlOrUndefined(facts.textOf(path)), "features");
  return features.map(([name, on]) => [name, [on].flat().map(String)]);
});

/** A feature is not missed where it only groups others, serves a listed one, or is off in a list of default ones. */
function featureSets({ facts, files, has }: Sought): MemberSet[] {
  return files
    .filter((file) => nameOf(file) === "Cargo.toml" && isProduct(file))
    .map((file) => {
      const features = new Map(featuresIn(facts, file));
      const enabledBy = (roots: string[]): Set<string> => {
        const found = new Set(roots);
        for (const name of found) for (const next of features.get(name) ?? []) found.add(next);
        return found;
      };
      const listed = [...features.keys()].filter(has);
      const isGroup = (on: string[]): boolean => on.length > 0 && on.every((each) => features.has(each));
      const serving = enabledBy(listed.filter((name) => !isGroup(features.get(name) ?? []) && name !== "default"));
      const byDefault = enabledBy(["default"]);
      const isOfDefaults = listed.every((name) => byDefault.has(name));
      const isAside = (name: string, on: string[]): boolean =>
        isGroup(on) || serving.has(name) || (isOfDefaults && !byDefault.has(name));
      const members = [...features].map(([name, on]) => ({
        names: [name],
        isOptional:
          !has(name) && (isAside(name, on) || /^_|^default$|test|bench|internal|unstable|nightly|docs?rs/.test(name)),
      }));
      return { label: `the features in ${file}`, members, fewest: 3 };
    });
}

const ASIDE_FILE =
  /^[._]|^mock[-_]|^(?:index|mod|lib|main|doc|readme|types?|utils?|conftest|license|fixtures?|helpers?|entrypoint|package)\.|\.d\.ts$|_test\.\w+$/i;

/** Such as `.ts` or `.test.ts`. */
const endingOf = (name: string): string => /(?:\.(?:test|spec))?\.\w+$/.exec(name)?.[0] ?? "";
const stemOf = (path: string): string => path.replace(/\.\w+$/, "");

function fileSets({ facts, names }: Sought): MemberSet[] {
  const files = names.filter((name) => /^[\w.-]+\.[a-z]{1,5}$/.test(name));
  if (files.length < 4) return [];
  const starts = new Set(files.map((name) => partsOf(name)[0]));
  const endings = new Set(files.map(endingOf));
  const found = groupBy(
    files.flatMap((name) => pathsNamed(facts.tree, name)),
    folderOf,
  );
  return [...found]
    .filter(
      ([folder, { length }]) =>
        folder !== "" && length >= 4 && !/(?:^|\/)(?:testdata|_*fixtures?_*)\//.test(`${folder}/`),
    )
    .map(([folder, listed]) => ({
      label: `the files in ${folder}`,
      members: pathsWithin(facts.tree, folder)
        .filter((path) => folderOf(path) === folder)
        .map((path) => ({
          names: [nameOf(path)],
          isOptional:
            ASIDE_FILE.test(nameOf(path)) ||
            (starts.size === 1 && !starts.has(partsOf(nameOf(path))[0])) ||
            !endings.has(endingOf(nameOf(path))) ||
            (!listed.includes(path) && listed.some((each) => stemOf(each) === stemOf(path))) ||
            !listed.some((each) => roleOf(each) === roleOf(path)),
        })),
      fewest: 4,
    }));
}

/** The sets that a list may be of. */
export function setsFor(facts: ProjectFacts, list: ListReference): MemberSet[] {
  const { entries, command } = list;
  if (entries.filter(([first]) => first?.startsWith("-")).length * 2 > entries.length) return flagSets(facts, list);
  if (command !== undefined) return commandSets(facts, list);
  const all = new Set(entries.flat());
  const lastNames = entries.flatMap((names) => names.slice(-1));
  const files = filesWithMost(facts, lastNames, 0.75);
  const sought: Sought = {
    facts,
    caption: list.caption,
    names: [...all],
    files: files.slice(0, 30),
    has: (name) => all.has(name),
  };
  const isInCode = lastNames.filter((name) => facts.filesMentioning(name).length > 0).length * 2 > lastNames.length;
  // Tools are often functions too, and those need not be exported.
  const isOfTools = isInCode && countWhere(ownTools(facts).tools, ({ name }) => all.has(name)) >= entries.length * 0.75;
  if (isOfTools) return toolSets(sought);
  const ofCode = isInCode ? [typeSets, schemaSets, exportFamilies, variableSets, featureSets] : [];
  const mayBeCommands = isInCode && lastNames.every((name) => /^[a-z][a-z\d:-]*$/.test(name));
  return [...(mayBeCommands ? commandSets(facts, list) : []), ...[...ofCode, fileSets].flatMap((sets) => sets(sought))];
}
