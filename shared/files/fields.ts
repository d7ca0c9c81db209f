import * as z from "zod/mini";

/** Fields that people and models spell in several ways, and the shapes that most outputs share. */

export const strings = z.array(z.string());
export const nullableString = z.nullable(z.string());
export const optionalString = z.nullish(z.string());
export const count = z.int();
export const nullableCount = z.nullable(z.int());
export const someText = z.string().check(z.minLength(1));

export function optionalList<S extends z.ZodMiniType>(item: S) {
  return z.nullish(z.array(item));
}

/** An object with one field of the given schema for each key. */
export function fieldsFor<const K extends string, S extends z.ZodMiniType>(keys: readonly K[], schema: S) {
  return recordOf(keys, () => schema);
}

export function recordOf<const K extends string, V>(keys: readonly K[], value: (key: K) => V): Record<K, V> {
  // Object.fromEntries forgets the keys' type.
  return Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<K, V>;
}

/** A line as written: `22`, `"22"`, `"L22"`, or anything else, which `lineNumber` reads as no line. */
export const writtenLine = z.nullish(z.union([z.number(), z.string()]));

/** The line that a value names, or null. Of a range (`"22-30"`) it is the first. */
export function lineNumber(written: unknown): number | null {
  const digits = /^\s*L?(\d+)(?:\s*[-–]\s*L?\d+)?\s*$/i.exec(String(written))?.[1];
  return digits !== undefined && Number(digits) > 0 ? Number(digits) : null;
}
