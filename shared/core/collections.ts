/** Orders by code point on every locale. `<` alone compares UTF-16 units, which misplaces astral characters. */
export function byCodePoint(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
  }
  return a.length - b.length;
}

/** Sorted by code point, without duplicates. */
export function sortedSet(values: Iterable<string>): string[] {
  const distinct = [...new Set(values)];
  // The built-in order is far quicker, and differs only where there is an astral character.
  return distinct.sort(/[\ud800-\udfff]/.test(distinct.join("")) ? byCodePoint : undefined);
}

/** A sorted copy, ordered by the first key and then by each further one. */
export function sortBy<T>(values: Iterable<T>, ...keys: ((value: T) => string | number)[]): T[] {
  return [...values].sort((left, right) => {
    for (const key of keys) {
      const [a, b] = [key(left), key(right)];
      const order = typeof a === "number" && typeof b === "number" ? a - b : byCodePoint(String(a), String(b));
      if (order !== 0) return order;
    }
    return 0;
  });
}

export function groupBy<T, K>(values: Iterable<T>, key: (value: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const value of values) {
    const name = key(value);
    const group = groups.get(name);
    if (group) group.push(value);
    else groups.set(name, [value]);
  }
  return groups;
}

/** The first value for each key, in the order given. */
export function uniqueBy<T>(values: Iterable<T>, key: (value: T) => string): T[] {
  return [...groupBy(values, key).values()].map(([first]) => first);
}

export function countWhere<T>(values: readonly T[], test: (value: T) => boolean): number {
  return values.reduce((count, value) => count + Number(test(value)), 0);
}

/** The cached value for a key, computed on first use. Undefined is a value like any other. */
export function remember<K, V>(
  cache: { has(key: K): boolean; get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  compute: () => V,
): V {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as V;
  const value = compute();
  cache.set(key, value);
  return value;
}

/** A function that computes its value at the first call. */
export function once<T>(compute: () => T): () => T {
  let known: { value: T } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Like `Promise.all` over `map`, with at most `limit` calls under way. */
export async function mapBounded<T, R>(
  values: readonly T[],
  limit: number,
  transform: (value: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const queue = values.entries();
  const work = async (): Promise<void> => {
    for (const [index, value] of queue) results[index] = await transform(value);
  };
  await Promise.all(Array.from({ length: Math.min(limit, values.length) }, work));
  return results;
}

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

export function entriesAt(value: unknown, ...path: string[]): [string, unknown][] {
  const table = valueAt(value, path);
  return isRecord(table) ? Object.entries(table) : [];
}

export function keysAt(value: unknown, ...path: string[]): string[] {
  return entriesAt(value, ...path).map(([key]) => key);
}

/** A list, or a single value in its place. */
export function itemsAt(value: unknown, ...path: string[]): unknown[] {
  return [valueAt(value, path) ?? []].flat();
}

export function stringsAt(value: unknown, ...path: string[]): string[] {
  return itemsAt(value, ...path).filter((each) => typeof each === "string");
}
