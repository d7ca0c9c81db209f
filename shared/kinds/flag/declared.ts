import { codeOf } from "../../project/code-text.js";
import { commandTreeOf } from "../../project/commands/index.js";
import { flagFor, nearestTo, placeAfter, titleOf } from "../../project/commands/line.js";
import { commandsBelow, flagNamed, flagsOf } from "../../project/commands/model.js";
import { factOfFile, search } from "../../project/facts.js";
import { roleOf } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import type { FlagReference } from "./find.js";

/** What a closed parser says of a flag that it does not take. */
export interface Refusal {
  /** The program and its subcommands. */
  title: string;
  /** The other commands that take it. */
  owners: string[];
  nearest: string | undefined;
  /** Whether the code has it as a string of its own, and so may take it out of the arguments before the parser sees them. */
  isReadByHand: boolean;
}

const hasString = (facts: Setting["facts"], path: string, text: string): boolean =>
  roleOf(path) === "code" && codeOf(facts, path).strings.some(({ value }) => value === text || value === `${text}=`);
const holders = search("flag string", hasString);
const holds = factOfFile("short flag string", hasString);

/** The file that declares a flag, or the parser's refusal. Undefined where the program's tree does not settle it. */
export function askParser(reference: FlagReference, { facts, document }: Setting): string | Refusal | undefined {
  const { text, programs, before, isAlone } = reference;
  const tree = !isAlone && programs[0] && commandTreeOf(facts, programs[0], document.path);
  const place = tree && before && placeAfter(tree, before);
  if (!tree || !place) return undefined;
  const { chain, command } = place;
  const flag = flagFor(chain, text);
  if (flag) return flag.path;
  const isLong = text.startsWith("--") || command.parser === "flag";
  // `-abc` may be three flags, or one with its value. Text often leaves out the subcommand, or puts a flag before it.
  const isBelow = commandsBelow(command).some(({ flags }) => flagNamed(flags, text));
  if (!command.hasAllFlags || (!isLong && text.length > 2) || isBelow) return undefined;
  const owners = commandsBelow(tree).filter(({ flags }) => flagNamed(flags, text));
  const isString = (): boolean =>
    isLong ? holders.any(facts, text) : chain.some(({ path }) => holds(facts, path, text));
  const names = flagsOf(chain).flatMap((each) => (each.isHidden ? [] : each.names));
  return {
    title: titleOf(chain),
    owners: owners.map(({ name }) => name),
    nearest: nearestTo(text, names),
    isReadByHand: owners.length === 0 && isString(),
  };
}
