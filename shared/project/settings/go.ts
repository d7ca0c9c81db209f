import type { KeyedType, TypeUse } from "./model.js";
import { type Source, saysHidden } from "./source.js";

const DECLARATION = /^(?:type |\t)([A-Za-z]\w*) struct ?\{/gm;
const TAG = /\b(?:json|yaml|toml|mapstructure|koanf):"([^"]*)"/g;
const DEEPEST = 12;

function useOf(written: string, inPlace: string): TypeUse | undefined {
  const [, around = "", name] = /^((?:\*|\[\]|map\[\w+\]){0,9})([\w.]+)/.exec(written) ?? [];
  if (name === undefined) return undefined;
  return { name: name === "struct" ? inPlace : name, maps: around.split("map[").length - 1 };
}

/** Which library loads it is not known, so the key of any tag counts, and in any case as in `encoding/json`. */
function structAt(source: Source, name: string, opener: number, custom: Set<string>): KeyedType[] {
  const isOpen = custom.has(name);
  const type: KeyedType = { name, sort: "record", fields: [], bases: [], isLoadable: false, isOpen, isLoose: true };
  type.isLocal = /^[a-z]/.test(name);
  const inner: KeyedType[] = [];
  for (const piece of source.pieces(opener, "\n;")) {
    const code = source.codeAt(piece).trim();
    const tags = [...(/`[^`]*`$/.exec(code)?.[0] ?? "").matchAll(TAG)].map(([, tag = ""]) => tag);
    const keys = tags.map((tag) => tag.split(",")[0] ?? "").filter((key) => key !== "" && key !== "-");
    const [, names, written = ""] = /^(\w+(?:, ?\w+)*)\s+([^`\s][^\n]*)/.exec(code) ?? [];
    const use = useOf(names === undefined ? code : written, `${name}.${names}`);
    type.isLoadable ||= tags.length > 0;
    if (tags.some((tag) => /,(?:inline|squash|remain)/.test(tag)) || (names === undefined && keys.length === 0)) {
      if (use?.maps === 0) type.bases.push(use.name);
      else type.isOpen = true;
      continue;
    }
    if (use?.name === `${name}.${names}` && name.split(".").length < DEEPEST)
      inner.push(...structAt(source, use.name, source.bare.indexOf("{", piece.start), custom));
    const notes = source.notesAt(piece.start);
    const isHidden = (tags.length > 0 && keys.length === 0) || saysHidden(notes);
    const isDocumented = /(?:^|\s)\/\//.test(notes);
    for (const each of (names ?? use?.name ?? "").split(/, ?/).filter((each) => /^[A-Z]/.test(each) || keys.length > 0))
      type.fields.push({
        keys: keys.length > 0 ? [...new Set(keys)] : [each],
        name: each,
        type: use,
        isHidden,
        isDocumented,
      });
  }
  return [type, ...inner];
}

export function goTypes(source: Source): KeyedType[] {
  const custom = new Set([...source.bare.matchAll(/^func \(\w+ \*?(\w+)\) Unmarshal/gm)].map(([, name = ""]) => name));
  let done = 0;
  return [...source.bare.matchAll(DECLARATION)].flatMap(({ 0: whole, 1: name = "", index }) => {
    if (index < done) return [];
    done = source.closerOf(index + whole.length - 1);
    return structAt(source, name, index + whole.length - 1, custom);
  });
}
