import type { Argv } from "yargs";
import type { Helper } from "./declare.js";
import { declareFlags, newParser, section } from "./help.js";
import type { HelperGroup } from "./umbrella.js";

export function umbrellaHelp(groups: HelperGroup[]): string {
  const width = Math.max(...groups.flatMap(({ helpers }) => helpers.map(({ name }) => name.length)));
  const row = ({ name, summary }: Pick<Helper, "name" | "summary">): [string, string] => [name.padEnd(width), summary];
  const completion = { name: "completion", summary: "Print the completion script for bash or zsh" };
  const parts = [
    "Usage: driftkit <command> [arguments]",
    "Say exactly what changed in the code that a document describes.",
    ...groups.map(({ title, helpers }) => section(`${title}:`, helpers.map(row))),
    section("Shell:", [row(completion)]),
    "Example:\n  driftkit detect-changes . --from v1.0.0 | driftkit build-change-manifest build",
    "driftkit <command> --help gives a command's flags, an example and its exit codes.",
  ];
  return `${parts.join("\n\n")}\n`;
}

/** What a parser would print. With a callback, yargs hands its output over. */
function outputOf(parser: Argv, argv: string[]): Promise<string> {
  return new Promise((resolve) => {
    parser.parse(argv, {}, (_error, _argv, output) => resolve(`${output}\n`));
  });
}

export function completionScript(): Promise<string> {
  return outputOf(newParser("driftkit").completion("completion"), ["completion"]);
}

function declareHelper(parser: Argv, { commands }: Helper): void {
  for (const { name, summary, parameters } of commands) {
    if (name === undefined) declareFlags(parser, parameters);
    else parser.command(name, summary, (inner) => declareFlags(inner, parameters));
  }
}

export async function completions(groups: HelperGroup[], words: string[]): Promise<string> {
  const parser = newParser("driftkit").completion("completion");
  for (const helper of groups.flatMap(({ helpers }) => helpers)) {
    parser.command(helper.name, helper.summary, (inner) => declareHelper(inner, helper));
  }
  // The shell passes the whole line, the program's name first.
  return `${(await parser.getCompletion(words.slice(1))).join("\n")}\n`;
}
