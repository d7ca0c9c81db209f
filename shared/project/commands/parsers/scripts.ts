/** The smaller parsers of JavaScript: cac, citty and Node's own `parseArgs`. */
import { NEUTRAL_METHODS } from "../../../conventions/parsers.js";
import type { Command } from "../model.js";
import {
  Closure,
  commandOf,
  forced,
  Handle,
  type Host,
  isSet,
  type Library,
  Outside,
  open,
  tableOf,
  textOf,
  type Value,
} from "../values.js";
import { addAliases, addBuiltIn, addCommand, addFlag, dashed, mark, newCommand } from "./build.js";
import { commandFrom, flagFrom, pushFlag } from "./commander.js";
import { addKeyed, spellingsOf } from "./yargs.js";

function cacHandle(command: Command, host: Host, isDefault = false): Handle {
  const handle: Handle = new Handle({
    command,
    call(method, { items: [first, second, settings], path }) {
      if (method === "command") {
        const child = commandFrom("cac", first, path);
        const isRoot = /^(?:$|[<[])/.test(textOf(first) ?? "?");
        command.takesPositionals ||= isRoot;
        if (!isRoot) addCommand(command, child);
        if (settings !== undefined) child.hasAllFlags = false;
        return cacHandle(isRoot ? command : child, host, isRoot);
      }
      if (method === "option") {
        const flag = flagFrom(first, path);
        pushFlag(command, flag && { ...flag, variants: spellingsOf(flag.names), isInherited: !isDefault });
      } else if (method === "help") addBuiltIn(command, ["-h", "--help"], true);
      else if (method === "version" && second !== undefined) pushFlag(command, flagFrom(second, path));
      else if (method === "version") addBuiltIn(command, ["-v", "--version"], true);
      else if (method === "alias") addAliases(command, [first]);
      else if (method === "parse") host.run(command);
      else if (!NEUTRAL_METHODS.cac.test(method)) open(command);
      return method === "parse" ? null : handle;
    },
  });
  return handle;
}

export const cac: Library = ({ name }, { items, path }, host) =>
  /^cac(?:\.(?:cac|CAC))?$/.test(name) ? cacHandle(newCommand("cac", textOf(items[0]) ?? "", path), host) : undefined;

function cittyCommand(definition: Value, path: string, host: Host): Handle {
  const command = newCommand("citty", "", path);
  const table = tableOf(definition);
  const [flags, commands] = [tableOf(table?.get("args")), tableOf(table?.get("subCommands"))];
  for (const [key, value] of flags?.fields ?? []) {
    if (tableOf(value)?.get("type") === "positional") command.takesPositionals = true;
    else addKeyed(command, key, value, path);
  }
  for (const [name, value] of commands?.fields ?? []) {
    const given = forced(value);
    const child = commandOf(given instanceof Closure ? host.invoke(given, []) : given);
    addCommand(command, { ...(child ?? { ...newCommand("citty", "", path), hasAllFlags: false }), name });
  }
  const meta = tableOf(table?.get("meta"));
  mark(command, meta);
  if (isSet(meta, "alias")) addAliases(command, [meta?.get("alias")].flat());
  addBuiltIn(command, ["-h", "--help"]);
  addBuiltIn(command, ["-v", "--version"]);
  const isUnread = (key: string): boolean => isSet(table, key) && (tableOf(table?.get(key))?.isPartial ?? true);
  if ((table?.isPartial ?? true) || ["args", "subCommands"].some(isUnread) || isSet(table, "default")) open(command);
  return new Handle({ command, call: () => open(command) });
}

export const citty: Library = ({ name }, { items: [first], path }, host) => {
  if (name === "citty.defineCommand") return cittyCommand(first, path, host);
  const command = name === "citty.runMain" && commandOf(first);
  if (command) host.run(command);
  return command ? null : undefined;
};

export const parseArgs: Library = ({ name }, { items: [first], path }, host) => {
  if (!/^(?:node:)?util\.parseArgs$/.test(name)) return undefined;
  const [command, settings] = [newCommand("parseArgs", "", path), tableOf(first)];
  const options = tableOf(settings?.get("options"));
  for (const [key, value] of options?.fields ?? []) {
    const option = tableOf(value);
    const short = isSet(option, "short") || option === undefined ? [dashed(textOf(option?.get("short")))] : [];
    addFlag(command, [...short, `--${key}`], path, {
      takesValue: option?.get("type") !== "boolean",
      variants: isSet(settings, "allowNegative") ? [`--no-${key}`] : [],
    });
  }
  // It has no subcommands: a program that has them picks its own from the words.
  command.takesPositionals = true;
  command.handsOn = !isSet(settings, "allowPositionals");
  const isStrict = settings?.holderOf("strict") === undefined || settings.get("strict") === true;
  if (!isStrict || (options?.isPartial ?? true) || settings?.isPartial) open(command);
  host.run(command);
  return new Outside("parsed");
};
