import { usageError } from "../core/errors.js";
import { type Helper, type HelperGroup, UMBRELLA } from "./declare.js";
import { EXIT_CODES } from "./exit-codes.js";
import { reportFailure, runHelper, VERSION } from "./run.js";
import { STDOUT, writeAll } from "./streams.js";

/** Groups of helpers, each helper by its name. */
export type Catalogue = Record<string, Record<string, () => Promise<{ helper: Helper }>>>;

export function loadGroups(catalogue: Catalogue): Promise<HelperGroup[]> {
  return Promise.all(
    Object.entries(catalogue).map(async ([title, loaders]) => ({
      title,
      helpers: await Promise.all(Object.values(loaders).map(async (load) => (await load()).helper)),
    })),
  );
}

async function ownOutput(catalogue: Catalogue, [word = "--help", ...rest]: string[]): Promise<string> {
  if (word === "--version") return `${VERSION}\n`;
  const { completionScript, completions, umbrellaHelp } = await import("./umbrella-help.js");
  if (word === "completion") return completionScript();
  if (word === "--get-yargs-completions") return completions(await loadGroups(catalogue), rest);
  if (["--help", "-h", "help"].includes(word)) return umbrellaHelp(await loadGroups(catalogue));
  throw usageError(`unknown command "${word}"`, "driftkit --help lists the commands.");
}

/** Runs `driftkit <helper> …` exactly as `<helper> …`. */
export async function runUmbrella(catalogue: Catalogue, argv: string[]): Promise<number> {
  const words = argv[0] === "help" && argv[1] ? [...argv.slice(1), "--help"] : argv;
  const [name = "", ...rest] = words;
  const loaders = new Map(Object.values(catalogue).flatMap((group) => Object.entries(group)));
  const { helper } = (await (loaders.get(name) ?? loaders.get(UMBRELLA))?.()) ?? {};
  if (helper && loaders.has(name)) return runHelper(helper, rest);
  if (helper?.commands.some((command) => command.name === name)) return runHelper(helper, words);
  try {
    writeAll(STDOUT, await ownOutput(catalogue, argv));
    return 0;
  } catch (error) {
    return reportFailure(error, EXIT_CODES.gate);
  }
}
