import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { PROJECT } from "./executables.js";

const ajv = new Ajv2020({ allErrors: true, allowUnionTypes: true, validateFormats: false });

/** How a value departs from the published output schema of a command, such as `hash-content compare`. */
export function schemaErrors(command: string, value: unknown) {
  const file = `${command.replaceAll(" ", ".")}.output.json`;
  if (!ajv.getSchema(file)) ajv.addSchema(JSON.parse(readFileSync(join(PROJECT, "schemas", file), "utf8")), file);
  return ajv.validate(file, value) ? [] : ajv.errors;
}
