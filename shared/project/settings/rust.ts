import { partsOf, upperFirst } from "../../core/spelling.js";
import type { Field, KeyedType, TypeUse } from "./model.js";
import { hasDocComment, type Source, saysHidden } from "./source.js";

const DECLARATION = /\b(struct|enum) (\w+)(?:<[^{;]{0,200}>)?\s*\{/g;
const WRAPPER = /^(?:\w+::)*(?:Option|Vec|Box|Arc|Rc|\w*Set)<(.*)>$/;
const MAP = /^(?:\w+::)*\w*Map<[\w:]+,(.*)>$/;

/** Source: serde's "Container attributes" page, under `rename_all`. */
function renamed(name: string, style: string | undefined): string {
  const parts = partsOf(name).map((part) => part.toLowerCase());
  if (style === undefined) return name;
  if (style === "lowercase") return name.toLowerCase();
  if (style === "UPPERCASE") return name.toUpperCase();
  if (style === "PascalCase") return parts.map(upperFirst).join("");
  if (style === "camelCase") return parts.map((part, index) => (index ? upperFirst(part) : part)).join("");
  const joined = parts.join(/kebab/i.test(style) ? "-" : "_");
  return style.startsWith("SCREAMING") ? joined.toUpperCase() : joined;
}

function attributeIn(attributes: string, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*(?:\\([^)]{0,99}?\\bdeserialize\\s*)?=\\s*"([^"]*)"`).exec(attributes)?.[1];
}

function useOf(written: string, maps = 0): TypeUse | undefined {
  const [wrapped, mapped] = [WRAPPER.exec(written)?.[1], MAP.exec(written)?.[1]];
  if (wrapped ?? mapped) return useOf(wrapped ?? mapped ?? "", maps + Number(wrapped === undefined));
  const name = /^(?:(?:crate|super|self)::(?:\w+::)*)?([A-Z]\w*)$/.exec(written)?.[1];
  return name === undefined ? undefined : { name, maps };
}

function serdeIn(attributes: string): string {
  return (attributes.match(/\bserde\s*\([^\]]{0,600}/g) ?? []).join(" ");
}

function addField(type: KeyedType, source: Source, { start, end }: { start: number; end: number }, style?: string) {
  let at = start;
  while (source.bare.startsWith("#[", at)) {
    at = source.closerOf(at + 1) + 1;
    while (/\s/.test(source.bare.charAt(at))) at++;
  }
  const attributes = source.code.slice(start, at);
  const serde = serdeIn(attributes);
  const [, visibility, name, written = ""] =
    /^(pub\b(?:\([^)]*\))?\s*)?(?:r#)?(\w+)(?:\s*:([\s\S]{0,300}))?/.exec(source.code.slice(at, end)) ?? [];
  if (name === undefined || /\bskip(?:_deserializing)?\s*[,)]/.test(serde)) return;
  const use = /\b(?:deserialize_)?with\s*=|serde_as/.test(attributes) ? undefined : useOf(written.replace(/\s/g, ""));
  if (/\bflatten\s*[,)]/.test(serde)) {
    if (use?.maps === 0) type.bases.push(use.name);
    else type.isOpen = true;
    return;
  }
  const aliases = [...serde.matchAll(/\balias\s*=\s*"([^"]*)"/g)].map(([, alias = ""]) => alias);
  const isPrivate = type.sort === "record" && !type.isLoadable && visibility?.trim() !== "pub";
  const notes = source.notesAt(start) + source.text.slice(start, at);
  const field: Field = {
    keys: [attributeIn(serde, "rename") ?? renamed(name, style), ...aliases],
    name,
    type: use,
    isHidden: isPrivate || saysHidden(notes),
    isDocumented: hasDocComment(notes),
  };
  type.fields.push(field);
}

export function rustTypes(source: Source): KeyedType[] {
  return [...source.bare.matchAll(DECLARATION)].map(({ 0: whole, 1: keyword, 2: name = "", index }) => {
    const from = Math.max(0, index - 1500);
    const before = source.bare.slice(from, index);
    const attributes = source.code.slice(
      from + Math.max(...[..."{};"].map((end) => before.lastIndexOf(end))) + 1,
      index,
    );
    const serde = serdeIn(attributes);
    const type: KeyedType = {
      name,
      sort: keyword === "enum" ? "enum" : "record",
      fields: [],
      bases: [],
      isLoadable: /\bDeserialize\b/.test(attributes),
      isLocal: !/\bpub\s+$/.test(before.slice(-20)),
      isOpen: /\b(?:transparent|from|try_from|remote|tag)\b/.test(serde),
    };
    const style = attributeIn(serde, "rename_all");
    for (const piece of source.pieces(index + whole.length - 1, ",")) addField(type, source, piece, style);
    return type;
  });
}
