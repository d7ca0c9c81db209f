import { isRecord, valueAt } from "../../core/collections.js";

/** The names of one sort that a manifest declares, with all that it includes. */
export interface TaskList {
  path: string;
  /** `*` stands for any text. */
  names: string[];
  /** Whether it may have further names, which only running something would show. */
  isOpen: boolean;
  packageName?: string | undefined;
}

export function entriesAt(value: unknown, ...path: string[]): [string, unknown][] {
  const table = valueAt(value, path);
  return isRecord(table) && !Array.isArray(table) ? Object.entries(table) : [];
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

export function matchesName(pattern: string, name: string): boolean {
  const parts = pattern.split("*");
  return parts.length === 1 ? pattern === name : name.startsWith(parts[0] ?? "") && name.endsWith(parts.at(-1) ?? "");
}
