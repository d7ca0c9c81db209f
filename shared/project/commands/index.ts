import type { Program } from "../../conventions/launchers.js";
import { fact, type ProjectFacts } from "../facts.js";
import type { Command } from "./model.js";

/** The project's programs whose parser is understood, by the name that runs each. No parser is read yet. */
export const commandTrees = fact((): ReadonlyMap<string, Command> => new Map());

/** The tree of what a command line runs. Undefined for another project's program, or a parser that is not understood. */
export function commandTreeOf(facts: ProjectFacts, program: Program, _documentPath = ""): Command | undefined {
  return commandTrees(facts).get(program.name);
}
