import { NEUTRAL_METHODS } from "../../../conventions/parsers.js";
import type { Command, Flag } from "../model.js";
import {
  type Call,
  commandOf,
  forced,
  Handle,
  type Host,
  isSet,
  type Library,
  listOf,
  open,
  tableOf,
  textOf,
  type Value,
} from "../values.js";
import { addAliases, addBuiltIn, addBuiltInCommand, addCommand, mark, newCommand, newFlag } from "./build.js";

/** Reads `-o, --output <file>`, as commander and cac write a flag. */
export function flagFrom(value: Value, path: string): Flag | undefined {
  const text = textOf(value);
  const names = text?.replace(/[<[].*|\.\*/gs, "").match(/-[^\s,|]+/g);
  if (text === undefined || !names) return undefined;
  const takesValue = /\[|\.\.\./.test(text) ? undefined : text.includes("<");
  return newFlag(names, path, { takesValue, isInherited: true });
}

export function pushFlag(command: Command, flag: Flag | undefined): void {
  if (flag) command.flags.push(flag);
  else command.hasAllFlags = false;
}

/** Reads `sieve <bin>`. */
export function commandFrom(parser: string, value: Value, path: string): Command {
  const [name = "", ...operands] = textOf(value)?.trim().split(/\s+/) ?? [];
  return { ...newCommand(parser, name, path), takesPositionals: operands.length > 0 };
}

function optionOf({ items, path }: Call): Handle | undefined {
  const flag = flagFrom(items[0], path);
  if (flag === undefined) return undefined;
  const handle: Handle = new Handle({
    flag,
    call(method, call) {
      if (method === "hideHelp") flag.isHidden = call.items[0] !== false;
      return handle;
    },
  });
  return handle;
}

function attach(parent: Command, child: Command | undefined, settings: Value): void {
  addCommand(parent, child);
  if (child) mark(child, tableOf(settings));
  if (isSet(tableOf(settings), "isDefault") || child?.name === "*") open(parent);
}

function configure(command: Command, method: string, { items, path }: Call, host: Host): void {
  const [first, second] = items;
  const given = forced(first);
  if (/^(?:option|requiredOption|helpOption)$/.test(method))
    given === false || pushFlag(command, flagFrom(first, path));
  else if (/^add(?:Help)?Option$/.test(method))
    pushFlag(command, given instanceof Handle ? given.parts.flag : undefined);
  else if (method === "version") pushFlag(command, flagFrom(items.length > 1 ? second : "-V, --version", path));
  else if (/^(?:arguments?|addArgument)$/.test(method)) command.takesPositionals = true;
  else if (method === "addCommand") attach(command, commandOf(first), second);
  else if (method === "name") command.name = items.length > 0 ? (textOf(first) ?? "") : command.name;
  else if (/^alias(?:es)?$/.test(method)) addAliases(command, items.flatMap(listOf));
  else if (/^parse(?:Async)?$/.test(method)) host.run(command);
  else if (method === "allowUnknownOption") command.hasAllFlags &&= given === false;
  else if (method === "passThroughOptions") command.handsOn = true;
  else if (method === "allowExcessArguments") command.takesPositionals ||= given !== false;
  // A command with an action of its own gets the words that name no subcommand.
  else if (method === "action")
    host.afterwards(() =>
      Object.assign(command, { hasAllCommands: command.hasAllCommands && command.commands.length === 0 }),
    );
  else if (/^(?:addH|h)elpCommand$/.test(method)) command.hasAllCommands &&= typeof given === "boolean";
  else if (method === "on") command.hasAllCommands &&= textOf(first)?.startsWith("command:") === false;
  else if (!NEUTRAL_METHODS.commander.test(method)) open(command);
}

function handleOf(command: Command, host: Host): Handle {
  addBuiltIn(command, ["-h", "--help"]);
  host.afterwards(() => command.commands.length > 0 && addBuiltInCommand(command, "help"));
  const handle: Handle = new Handle({
    command,
    call(method, call) {
      const [first, second, third] = call.items;
      if (method === "createOption") return optionOf(call);
      if (/^(?:opts|getOptionValue)/.test(method)) return null;
      if (method !== "command") {
        configure(command, method, call, host);
        return method === "parseAsync" ? null : handle;
      }
      const child = commandFrom("commander", first, call.path);
      // With a description, it is a program of its own, and the chain goes on with the parent.
      const isExecutable = call.items.length > 1 && tableOf(second) === undefined;
      attach(command, child, isExecutable ? third : second);
      return isExecutable ? (open(child) ?? handle) : handleOf(child, host);
    },
  });
  return handle;
}

export const commander: Library = ({ name }, call, host) => {
  const member = /^(?:commander|@commander-js\/extra-typings)\.(.+)$/.exec(name)?.[1];
  if (member === undefined) return undefined;
  const make = (given: Value): Handle => handleOf(commandFrom("commander", given, call.path), host);
  if (member === "Command" || member === "createCommand") return make(call.items[0]);
  if (member === "Option" || member === "createOption") return optionOf(call);
  if (/^[A-Z]|^createArgument$/.test(member)) return undefined;
  const program = host.shared("commander", () => make(""));
  return member === "program" ? program : program.parts.call(member.replace(/^program\./, ""), call);
};
