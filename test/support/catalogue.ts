import { commandLine } from "../../shared/cli/schema.js";
import { loadGroups } from "../../shared/cli/umbrella.js";
import { CATALOGUE } from "../../shared/commands/catalogue.js";

export const GROUPS = await loadGroups(CATALOGUE);
export const HELPERS = GROUPS.flatMap(({ helpers }) => helpers);
/** Every command, with the words that call it: `hash-content compare`. */
export const COMMANDS = HELPERS.flatMap((helper) =>
  helper.commands.map((command) => ({ helper, command, line: commandLine(helper, command) })),
);
