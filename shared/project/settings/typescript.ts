import type { Span } from "../../files/text.js";
import type { KeyedType, TypeUse } from "./model.js";
import { hasDocComment, type Source, saysHidden } from "./source.js";

const INTERFACE = /\binterface (\w+)(?:<[^{]{0,200}?>)?(?:\s+extends ([^{]{1,300}))?\s*\{/g;
const ALIAS = /\btype (\w+)(?:<[^=]{0,200}>)? =\s*((?:\w+ & ){0,9})\{/g;
const ENUM = /\benum (\w+) \{/g;
const UNION = /\btype (\w+) =((?:\s*(?:\|\s*)?["'][\w.:/-]+["']){3,200})(?!\s*[|"'])/g;
const SCHEMA = /\bconst (\w+)(?::[^=\n]{1,99})? =\s*(?=z\s*\.\w*[oO]bject\(|\w+\s*\.extend\()/g;
const EXPORT =
  /\bexport (?:(?:declare |default )?(?:const enum|interface|type|enum|const) (\w+)|(?:type )?\{([^{}]*)\})/g;
const MEMBER = /^(?:readonly )?(?:["']([^"'\n]+)["']|([\w$]+))\??\s*(:\s*|[(<]|$)/;
const PRIMITIVE = /^(?:undefined|null|boolean|string|number|true|false|["'].*)$/;
/** Source: zod's "Defining schemas" page. These leave an object's keys as they are. */
const KEEPS_KEYS =
  /^(?:optional|nullable|nullish|default|prefault|describe|meta|strict|strip|partial|required|readonly|refine|superRefine|check|array|min|max|transform)$/;
const DEEPEST = 12;

class Reader {
  readonly types: KeyedType[] = [];

  constructor(private readonly source: Source) {}

  /** `read` gives the type of a member's value. */
  record(name: string, opener: number, bases: string[], read: (value: Span, name: string) => TypeUse | undefined) {
    const { source } = this;
    const type: KeyedType = { name, sort: "record", fields: [], bases, isLoadable: true, isOpen: false };
    this.types.push(type);
    const members: Span[] = [];
    for (const piece of source.pieces(opener, ";,\n")) {
      const last = members.at(-1);
      const goesOn = /^(?:[|&?:]|\.\w)/.test(source.codeAt(piece)) || (last && /[:|&]\s*$/.test(source.codeAt(last)));
      if (last && goesOn) last.end = piece.end;
      else members.push(piece);
    }
    for (const { start, end } of members) {
      const [head, quoted, plain, mark = ""] = MEMBER.exec(source.code.slice(start, end).trimEnd()) ?? [];
      const key = quoted ?? plain;
      if (head === undefined || key === undefined) type.isOpen = true;
      else if (!/[(<]/.test(mark)) {
        const isShallow = name.split(".").length < DEEPEST;
        const use = isShallow ? read({ start: start + head.length, end }, `${name}.${key}`) : undefined;
        const notes = source.notesAt(start);
        const isHidden = /^[_$]/.test(key) || saysHidden(notes);
        type.fields.push({ keys: [key], name: key, type: use, isHidden, isDocumented: hasDocComment(notes) });
      }
    }
    return type;
  }

  readonly typeAt = ({ start, end }: Span, name: string): TypeUse | undefined => {
    const { bare } = this.source;
    const brace = bare.slice(start, end).indexOf("{");
    const inPlace = brace < 0 ? "" : `#${bare.slice(this.source.closerOf(start + brace) + 1, end)}`;
    const written = (bare.slice(start, brace < 0 ? end : start + brace) + inPlace).replace(/\breadonly |\s|\[\]/g, "");
    const [only = "", other] = written.split("|").filter((each) => each !== "" && !PRIMITIVE.test(each));
    const [, around = "", inner] = /^((?:(?:Array|Partial|Readonly)<|Record<string,)*)(#|[A-Z]\w*)>*$/.exec(only) ?? [];
    if (inner === undefined || other !== undefined) return undefined;
    if (inner === "#") this.record(name, start + brace, [], this.typeAt);
    return { name: inner === "#" ? name : inner, maps: around.split("Record<").length - 1 };
  };

  /** Whether all the calls that follow an offset leave the keys alone. */
  private keepsKeys(from: number): boolean {
    const call = /\s*\.(\w+)\(/y;
    for (call.lastIndex = from; ; call.lastIndex = this.source.closerOf(call.lastIndex - 1) + 1) {
      const method = call.exec(this.source.bare)?.[1];
      if (method === undefined || !KEEPS_KEYS.test(method)) return method === undefined;
    }
  }

  readonly schemaAt = ({ start, end }: Pick<Span, "start" | "end">, name: string, depth = 0): TypeUse | undefined => {
    const { source } = this;
    const head = source.bare.slice(start, Math.min(end, start + 200));
    const [whole = "", owner = "", call = ""] = /^(\w+)(?:\s*\.(\w+)\()?/.exec(head) ?? [];
    if (owner === "" || depth > DEEPEST) return undefined;
    if (owner !== "z" && call !== "extend")
      return head[owner.length] !== "(" && this.keepsKeys(start + owner.length) ? { name: owner, maps: 0 } : undefined;
    const opener = start + whole.length - 1;
    const [given, isKept] = [source.pieces(opener, ","), this.keepsKeys(source.closerOf(opener) + 1)];
    const value = call === "record" ? given.at(-1) : given[0];
    if (value === undefined) return undefined;
    if (/^(?:object|strictObject|looseObject|extend)$/.test(call) && source.bare[value.start] === "{") {
      const type = this.record(name, value.start, call === "extend" ? [owner] : [], this.schemaAt);
      type.isOpen ||= !isKept || call === "looseObject";
      return { name, maps: 0 };
    }
    const inner = isKept && /^(?:array|optional|nullable|record)$/.test(call) && this.schemaAt(value, name, depth + 1);
    return inner ? { ...inner, maps: inner.maps + Number(call === "record") } : undefined;
  };

  choice(name: string, members: { keys: string[]; offset: number }[]): void {
    const fields = members.map(({ keys, offset }) => ({
      keys,
      name: keys.at(-1) ?? "",
      isHidden: saysHidden(this.source.notesAt(offset)),
      isDocumented: hasDocComment(this.source.notesAt(offset)),
    }));
    this.types.push({ name, sort: "enum", fields, bases: [], isLoadable: false, isOpen: false });
  }
}

export function typescriptTypes(source: Source): KeyedType[] {
  const [reader, { bare, code }] = [new Reader(source), source];
  for (const { 0: whole, 1: name = "", 2: bases = "", index } of [
    ...bare.matchAll(INTERFACE),
    ...bare.matchAll(ALIAS),
  ]) {
    const opener = index + whole.length - 1;
    const parents = bases.split(/[,&]/).flatMap((each) => each.trim() || []);
    const type = reader.record(name, opener, parents, reader.typeAt);
    type.isOpen ||= /^\s*[|&]/.test(bare.slice(source.closerOf(opener) + 1, source.closerOf(opener) + 40));
  }
  for (const { 0: whole, 1: name = "", index } of bare.matchAll(SCHEMA))
    reader.schemaAt({ start: index + whole.length, end: bare.length }, name);
  for (const { 0: whole, 1: name = "", index } of bare.matchAll(ENUM)) {
    const members = source.pieces(index + whole.length - 1, ",").map((piece) => {
      const [, member = "", value] = /^(\w*)(?: = ["']([^"']+))?/.exec(source.codeAt(piece)) ?? [];
      return { keys: value === undefined ? [member] : [value, member], offset: piece.start };
    });
    reader.choice(name, members);
  }
  for (const { 0: whole, 1: name = "", index } of code.matchAll(UNION)) {
    const values = [...whole.matchAll(/["']([^"']+)["']/g)];
    reader.choice(
      name,
      values.map(({ 1: value = "", index: at }) => ({ keys: [value], offset: index + at })),
    );
  }
  const exports = [...bare.matchAll(EXPORT)].flatMap(([, one, several = ""]) => one ?? several.match(/\w+/g) ?? []);
  const exported = new Set(exports);
  return reader.types.map((type) => ({ ...type, isLocal: !exported.has(type.name.split(".")[0] ?? "") }));
}
