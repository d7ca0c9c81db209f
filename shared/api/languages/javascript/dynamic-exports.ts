import { doubtAbout, type FileStructure, isParsed, type Unparsed } from "../../../structure/model.js";

/** Each way to write an export whose name is plain to see. */
const PLAIN_EXPORT =
  /^(?:(?:module\.)?exports\.[\w$]+ *= *)+|^module\.exports *= *\{|^Object\.defineProperty\(exports, *["']|\bexports\.[\w$]+\b(?! *=)/gm;
const ASSIGNED_VALUE = /^export *=|^module\.exports *=/m;

/** Whether a module is one value, as with `module.exports = f` and `export = f`, whose properties can be imported. */
export function isOneValue({ source }: FileStructure): boolean {
  return ASSIGNED_VALUE.test(source);
}

/** Whether a module may have names that its text does not list. In doubt it may. */
export function hasDynamicExports(result: FileStructure | Unparsed): boolean {
  if (!isParsed(result) || doubtAbout(result) !== undefined) return true;
  const { source, exports } = result;
  if (/^export *=/m.test(source)) return true;
  // An ES module that is compiled to CommonJS may also replace the object of its exports.
  if (/^export\b/m.test(source)) return /^module\.exports *= *\{[^}]*\.\.\./m.test(source);
  // A script declares globals or ambient modules, or sets its exports in some way of its own.
  if (exports.length === 0) return true;
  const literal = /^module\.exports *= *\{.*/ms.exec(source)?.[0] ?? "";
  return /\bexports\b/.test(source.replace(PLAIN_EXPORT, "")) || /[{,]\s*(?:\.\.\.|\[)/.test(literal);
}
