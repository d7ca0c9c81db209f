/** Tells whether a stated type and an annotation can mean the same. Only built-in types are compared. */

const SORTS: Record<string, string> = {
  text: "str string",
  number: "int integer float number",
  truth: "bool boolean",
  list: "list array readonlyarray",
  map: "dict",
};
const SORT_OF = new Map(Object.entries(SORTS).flatMap(([sort, names]) => names.split(" ").map((name) => [name, sort])));
const NOTHING = /^(?:none|null|undefined|optional|required|)$/;

/** Undefined where a part is anything else. */
function sortsOf(type: string): string[] | undefined {
  if (type.length > 200) return undefined;
  let text = type.toLowerCase().replace(/^(?:\w+\.)?(?:optional|union)\[(.*)\]$/, "$1");
  text = text.replace(/(?<=\w)(?:\[[^[\]]+\]|\.?<[^<>]+>)/g, "").replace(/\w+\[\]/g, "array");
  const parts = text.split(/\||,| or /).map((part) => part.trim().replace(/^[?`]+|[=?`]+$/g, ""));
  const sorts = parts.filter((part) => !NOTHING.test(part)).map((part) => SORT_OF.get(part));
  return sorts.length > 0 && sorts.every((sort) => sort !== undefined) ? sorts : undefined;
}

/** Undefined where that cannot be told. */
export function typesAgree(stated: string, annotation: string): boolean | undefined {
  if (stated === annotation) return true;
  const [said, declared] = [sortsOf(stated), sortsOf(annotation)];
  return said && declared && said.some((sort) => declared.includes(sort));
}
