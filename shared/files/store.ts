import type * as z from "zod/mini";
import { isRecord, sortBy } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { type Input, readOptionalInput } from "./input.js";
import { formatJson, parseJson, refuseConflict } from "./json.js";
import { withLock } from "./lock.js";
import { lineEndOf, withLineEnds } from "./text.js";
import { validate } from "./validate.js";
import { rewrite, writeFiles } from "./write.js";

/** The folder of a project's own stores. */
export const STORE_FOLDER = ".driftkit";

export interface StoreFormat<S extends z.ZodMiniType> {
  version: number;
  /** The content, less `version`. */
  schema: S;
  /** Default: JSON indented by two. */
  format?: (content: z.output<S> & { version: number }) => string;
}

function corrupt(cause: string): DriftkitError {
  return new DriftkitError(
    "corrupt-store",
    cause,
    "It was left as it is. Restore it from git, or delete it to start again.",
  );
}

/** Checks the version and the shape of stored data. Data from a later release is refused, never guessed at. */
export function parseVersioned<S extends z.ZodMiniType>(
  value: unknown,
  name: string,
  { version, schema }: StoreFormat<S>,
): z.output<S> {
  const found = isRecord(value) ? value.version : undefined;
  if (typeof found === "number" && found > version) {
    const message = `${name}: format version ${found} is newer than this driftkit reads (${version})`;
    throw new DriftkitError("newer-format", message, "Upgrade driftkit. The file was left as it is.");
  }
  if (found !== version)
    throw corrupt(`${name}: "version" is ${JSON.stringify(found) ?? "missing"}, expected ${version}`);
  try {
    return validate(schema, value, name);
  } catch (error) {
    throw error instanceof DriftkitError ? corrupt(error.message) : error;
  }
}

export function parseStoreJson(input: Input): unknown {
  try {
    return parseJson(input);
  } catch (error) {
    refuseConflict(input, "corrupt-store");
    throw error instanceof DriftkitError ? corrupt(error.message) : error;
  }
}

/** A JSON file of driftkit's own: versioned, written atomically, and safe under concurrent writers. */
export class Store<S extends z.ZodMiniType> {
  constructor(
    readonly path: string,
    private readonly format: StoreFormat<S>,
  ) {}

  /** Undefined only where the file does not exist. A corrupt one is an error. */
  read(): z.output<S> | undefined {
    return this.parse(readOptionalInput(this.path));
  }

  /** Changes the content as it is at this moment. No other writer comes between the read and the write. */
  update(change: (current: z.output<S> | undefined) => z.output<S> & object): void {
    withLock(this.path, () => {
      const input = readOptionalInput(this.path);
      const { version, format = formatJson } = this.format;
      const text = withLineEnds(format({ version, ...change(this.parse(input)) }), lineEndOf(input?.content ?? ""));
      if (text !== input?.content) writeFiles([rewrite(this.path, input, text)]);
    });
  }

  private parse(input: Input | undefined): z.output<S> | undefined {
    return input && parseVersioned(parseStoreJson(input), input.name, this.format);
  }
}

/** An object with its keys in order, so that a store diffs well. */
export function sortedRecord<V>(entries: Iterable<readonly [string, V]>): Record<string, V> {
  return Object.fromEntries(sortBy(entries, ([key]) => key));
}

/** A record's own value. A key such as `constructor` must not find the prototype's. */
export function own<V>(record: Readonly<Record<string, V>>, key: string): V | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}
