import { groupBy, remember } from "../../core/collections.js";
import { looseName } from "../../core/spelling.js";
import { extensionOf, folderOf, nameOf } from "../../files/paths.js";
import { codeOf } from "../code-text.js";
import { fact, factOfFile, type ProjectFacts } from "../facts.js";
import { isOnSite, roleOf } from "../roles.js";
import { goTypes } from "./go.js";
import type { Field, KeyedType, Keys, TypeUse } from "./model.js";
import { pythonTypes } from "./python.js";
import { rustTypes } from "./rust.js";
import { Source } from "./source.js";
import { typescriptTypes } from "./typescript.js";

const READERS: [RegExp, (source: Source) => KeyedType[]][] = [
  [/^rs$/, rustTypes],
  [/^go$/, goTypes],
  [/^py$/, pythonTypes],
  [/^[cm]?[jt]sx?$/, typescriptTypes],
];

const readerOf = (path: string) => READERS.find(([pattern]) => pattern.test(extensionOf(path)))?.[1];

export function isOwnCode(path: string): boolean {
  return roleOf(path) === "code" && !isOnSite(path) && readerOf(path) !== undefined;
}

const known = fact(() => new Map<string, KeyedType[]>());

export const typesIn = factOfFile("keyed types", (facts, path): KeyedType[] => {
  const read = (): KeyedType[] => readerOf(path)?.(new Source(facts.textOf(path), codeOf(facts, path))) ?? [];
  return remember(
    known(facts),
    path,
    () => (facts.tree.has(path) && facts.project.derive("keyed-types", path, read)) || [],
  );
});

export interface PlacedType {
  file: string;
  type: KeyedType;
}

/** A file of generated declarations has thousands of types, and each is asked for by those that extend it. */
const byName = new WeakMap<KeyedType[], Map<string, KeyedType[]>>();

/** The one type that a name means in a file: its own, that of its folder, or the only one in its language. */
function typeNamed(facts: ProjectFacts, from: string, written: string): PlacedType | undefined {
  const declaredIn = (file: string, name: string): PlacedType[] => {
    const types = typesIn(facts, file);
    const named = remember(byName, types, () => groupBy(types, (type) => type.name)).get(name) ?? [];
    return named.map((type) => ({ file, type }));
  };
  const own = declaredIn(from, written);
  if (own.length > 0) return own.length === 1 ? own[0] : undefined;
  const [, qualifier, name] = /^(?:(\w+)\.)?(\w+)$/.exec(written) ?? [];
  const isGo = from.endsWith(".go");
  if (name === undefined || /^(?:[Ss]tring|bool|u?int\d*|any|PathBuf|Value)$/.test(name)) return undefined;
  const isInReach = (file: string): boolean =>
    qualifier ? nameOf(folderOf(file)) === qualifier : !isGo || folderOf(file) === folderOf(from);
  const found = facts
    .filesMentioning(name)
    .filter((file) => isOwnCode(file) && readerOf(file) === readerOf(from) && isInReach(file))
    .flatMap((file) => declaredIn(file, name));
  const near = found.filter(({ file }) => folderOf(file) === folderOf(from));
  return [near, found].find(({ length }) => length === 1)?.[0];
}

/** A type's fields with those of its bases, each with the file that declares it. */
export function fieldsOf(facts: ProjectFacts, placed: PlacedType) {
  const fields: (Field & { file: string })[] = [];
  const [queue, seen] = [[placed], new Set([placed.type])];
  let isOpen = false;
  for (const { file, type } of queue) {
    fields.push(...type.fields.map((field) => ({ ...field, file })));
    isOpen ||= type.isOpen || type.sort === "enum";
    for (const base of type.bases.map((name) => typeNamed(facts, file, name))) {
      if (base === undefined) isOpen = true;
      else if (!seen.has(base.type)) queue.push(base);
      if (base) seen.add(base.type);
    }
  }
  return { fields, isOpen };
}

function keysOfUse(facts: ProjectFacts, file: string, { name, maps }: TypeUse): Keys | undefined {
  const below = (): Keys | undefined => keysOfUse(facts, file, { name, maps: maps - 1 });
  if (maps > 0) return { owner: name, names: [], closed: "no", has: () => false, below };
  const placed = typeNamed(facts, file, name);
  return placed?.type.isLoadable && placed.type.sort === "record" ? keysOfType(facts, placed) : undefined;
}

const keysByType = fact(() => new WeakMap<KeyedType, Keys>());

export function keysOfType(facts: ProjectFacts, placed: PlacedType): Keys {
  return remember(keysByType(facts), placed.type, (): Keys => {
    const { file, type } = placed;
    const { fields, isOpen } = fieldsOf(facts, placed);
    const spell = (key: string): string => (type.isLoose ? looseName(key) : key);
    const byKey = new Map(fields.flatMap((field) => field.keys.map((key) => [spell(key), field] as const)));
    const inner = new Map<string, Keys | undefined>();
    const closed = /\.(?:rs|go)$/.test(file) ? "declared" : "assumed";
    return {
      owner: `\`${type.name}\` in ${file}`,
      names: fields.flatMap(({ keys }) => keys[0] ?? []),
      closed: isOpen || fields.length === 0 ? "no" : closed,
      has: (key) => byKey.has(spell(key)),
      below(key) {
        const field = byKey.get(spell(key));
        return remember(inner, key, () => field?.type && keysOfUse(facts, field.file, field.type));
      },
    };
  });
}
