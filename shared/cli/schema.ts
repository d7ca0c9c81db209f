import * as z from "zod/mini";
import { usageError } from "../core/errors.js";
import type { Command, Helper } from "./declare.js";

export type Direction = "input" | "output";

export function commandLine(helper: Helper, command: Command | undefined): string {
  return command?.name ? `${helper.name} ${command.name}` : helper.name;
}

/** Objects are left open, since a later release may add keys. */
export function jsonSchema(schema: z.ZodMiniType, title: string): object {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema: node }) => {
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
    },
  });
  return { $schema, title, ...rest };
}

/** The JSON Schema of a command's stdout or stdin. Without a subcommand it covers all of the helper's. */
export function schemaOf(helper: Helper, command: Command | undefined, direction: Direction): object {
  const name = commandLine(helper, command);
  const schemas = [...new Set((command ? [command] : helper.commands).flatMap((each) => each[direction] ?? []))];
  const [only, ...others] = schemas;
  if (only === undefined) throw usageError(`${name} reads no JSON from stdin`, "Use --schema for its output.");
  return jsonSchema(others.length > 0 ? z.union(schemas) : only, `${name} ${direction}`);
}
