import type { Field, KeyedType, TypeUse } from "./model.js";
import { hasDocComment, type Source, saysHidden } from "./source.js";

const CLASS = /^class (\w+)(?:\(([^)]{0,300})\))?:[ \t]*\n/gm;
const MODEL = /^(?:\w+\.)?(?:BaseModel|BaseSettings|TypedDict|Struct|NamedTuple)$/;
/** Source: pydantic's "Models" and "Validators" pages. Such a model keeps other keys, or sees them before its fields do. */
const TAKES_MORE = /\bextra\W{1,9}(?:Extra\.)?allow|mode ?= ?["'](?:before|wrap)|\bpre ?= ?True|def __init__|AliasPath/;

function useOf(written: string, maps = 0): TypeUse | undefined {
  const plain = written.replace(/\|None$|^None\||["']/g, "");
  const wrapped = /^(?:\w+\.)?(?:Optional|[Ll]ist|Sequence|NotRequired|Required)\[(.*)\]$/.exec(plain)?.[1];
  const mapped = /^(?:\w+\.)?(?:[Dd]ict|Mapping)\[\w+,(.*)\]$/.exec(plain)?.[1];
  if (wrapped ?? mapped) return useOf(wrapped ?? mapped ?? "", maps + Number(wrapped === undefined));
  return /^[A-Z]\w*$/.test(plain) ? { name: plain, maps } : undefined;
}

function fieldsIn(source: Source, start: number, end: number, isEnum: boolean): Field[] {
  const body = source.bare.slice(start, end);
  const indent = /^[ \t]+(?=\S)/m.exec(body)?.[0] ?? " ";
  const statements = [...body.matchAll(new RegExp(`^${indent}(?=[\\w@])`, "gm"))].map(({ index }) => start + index);
  return statements.flatMap((at, index): Field[] => {
    const next = statements[index + 1] ?? end;
    const code = source.code.slice(at, next).trim();
    const [, name, written = ""] = (isEnum ? /^(\w+) ?= ?(.*)/ : /^(\w+): ?([^=\n]{1,300})/).exec(code) ?? [];
    if (name === undefined || name === "model_config" || written.includes("ClassVar")) return [];
    const named = isEnum ? written : (code.match(/alias ?= ?(?:AliasChoices\([^)]*|["'][^"']*["'])/g) ?? []).join();
    const aliases = [...named.matchAll(/["']([\w.$-]+)["']/g)].map(([, alias = ""]) => alias);
    const notes = source.notesAt(at + indent.length) + source.text.slice(at, next).replace(/^\s*#.*/gm, "");
    const isHidden = name.startsWith("_") || /init ?= ?False|exclude ?= ?True/.test(code) || saysHidden(notes);
    return [
      {
        keys: [...aliases, name],
        name,
        type: useOf(written.replace(/\s/g, "")),
        isHidden,
        isDocumented: hasDocComment(notes),
      },
    ];
  });
}

export function pythonTypes(source: Source): KeyedType[] {
  const nextStatement = /^[^\s)\]}"']/gm;
  return [...source.bare.matchAll(CLASS)].map(({ 0: whole, 1: name = "", 2: listed = "", index }) => {
    nextStatement.lastIndex = index + whole.length;
    const end = nextStatement.exec(source.bare)?.index ?? source.bare.length;
    const parents = listed.split(",").flatMap((each) => (each.includes("=") ? [] : each.trim() || []));
    const isEnum = parents.some((each) => /(?:Enum|Flag)$/.test(each));
    const isData = /^@(?:\w+\.)*(?:dataclass|define|frozen)\b/m.test(source.notesAt(index));
    const code = source.code.slice(index, end);
    return {
      name,
      sort: isEnum ? "enum" : "record",
      fields: fieldsIn(source, index + whole.length, end, isEnum),
      bases: isEnum ? [] : parents.filter((each) => !MODEL.test(each)),
      isLoadable: isData || parents.length > 0,
      isLocal: name.startsWith("_"),
      isOpen: TAKES_MORE.test(code),
      // A dataclass is filled by hand-written code, and a base class may generate aliases.
      isLoose:
        isData || /alias_generator|rename ?=|BaseSettings/.test(code) || !parents.some((each) => MODEL.test(each)),
    };
  });
}
