import { NEUTRAL_METHODS } from "../../../conventions/parsers.js";
import { type Command, commandsBelow, flagNamed } from "../model.js";
import {
  type Call,
  Closure,
  forced,
  Handle,
  type Host,
  isSet,
  itemsOf,
  type Library,
  listOf,
  open,
  type Table,
  tableOf,
  textOf,
  type Value,
} from "../values.js";
import { addAliases, addBuiltIn, addCommand, addFlag, dashed, mark, newCommand } from "./build.js";
import { commandFrom } from "./commander.js";

/** The spellings that yargs, cac and citty all take: either case, and each after `no-`. */
export function spellingsOf(names: readonly string[]): string[] {
  return names
    .map((name) => name.replace(/^--?(?:no-)?/, ""))
    .flatMap((name) => [
      name,
      name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()),
      name.replace(/(?<=.)[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
    ])
    .flatMap((name) => [`--${name}`, `--no-${name}`]);
}

/** Declares a flag from a key and an object such as `{ type: "string", alias: "o" }`. */
export function addKeyed(command: Command, key: string | undefined, value: Value, path: string): void {
  const settings = tableOf(value);
  const names = [key, ...itemsOf(settings, "alias").map(textOf)].map(dashed);
  const type = textOf(settings?.get("type"));
  const flag = addFlag(command, names, path, {
    takesValue: type === "boolean" || type === "count" ? false : type === "string" || type === "number" || undefined,
    isInherited: settings?.get("global") !== false,
  });
  flag.variants = spellingsOf(flag.names);
  if (value !== null && (settings?.isPartial ?? true)) command.hasAllFlags = false;
  mark(flag, settings);
}

function addAll(command: Command, value: Value, path: string): void {
  const table = tableOf(value);
  for (const [key, settings] of table?.fields ?? []) addKeyed(command, key, settings, path);
  if (table?.isPartial ?? true) command.hasAllFlags = false;
}

function addSubcommand(parent: Command, call: Call, host: Host): void {
  const module: Table | undefined = tableOf(call.items[0]);
  const keys = ["command", "describe", "builder"];
  const [usage, description, builder] = (module ? keys.map((key) => module.get(key)) : call.items).map(forced);
  const [first, ...aliases] = [...listOf(usage), ...itemsOf(module, "aliases")];
  const child = commandFrom("yargs", first, call.path);
  addAliases(
    child,
    aliases.map((each) => textOf(each)?.split(" ")[0]),
  );
  child.isHidden = description === false;
  mark(child, module);
  // An operand may be given as a flag too.
  for (const operand of textOf(first)?.match(/(?<=[<[|])[\w-]+/g) ?? [])
    addFlag(child, [`--${operand}`], call.path, { isBuiltIn: true, variants: spellingsOf([operand]) });
  if (builder instanceof Closure) host.invoke(builder, [handleOf(child, host)]);
  else if (module ? isSet(module, "builder") || module.isPartial : call.items.length > 2)
    addAll(child, builder, call.path);
  if (![child.name, ...child.aliases].some((name) => name === "*" || name === "$0")) addCommand(parent, child);
  else {
    parent.flags.push(...child.flags.map((flag) => ({ ...flag, isInherited: false })));
    parent.takesPositionals ||= child.takesPositionals;
    parent.hasAllFlags &&= child.hasAllFlags;
    parent.hasAllCommands = false;
  }
}

function addAlias(command: Command, { items: [key, aliases], path }: Call): void {
  const names = [key, ...listOf(aliases)].map((each) => dashed(textOf(each)));
  const flag = names.map((name) => flagNamed(command.flags, name ?? "")).find(Boolean) ?? addFlag(command, names, path);
  if (names.includes(undefined)) command.hasAllFlags = false;
  flag.names = [...new Set([...flag.names, ...names.flatMap((name) => name ?? [])])];
  Object.assign(flag, { variants: spellingsOf(flag.names), isInherited: true });
}

const NAMES_KEYS =
  /^(?:boolean|string|number|array|count|choices|default|describe|demandOption|nargs|coerce|requiresArg|normalize|help|version)$/;

function handleOf(command: Command, host: Host, onStrict?: () => void): Handle {
  const handle: Handle = new Handle({
    command,
    call(method, call) {
      const { items, path } = call;
      const [first, second = null] = items;
      if (/^options?$/.test(method) && textOf(first) === undefined) addAll(command, first, path);
      else if (/^(?:options?|positional)$/.test(method))
        addKeyed(command, textOf(first), items.length > 1 ? items[1] : second, path);
      else if (/^commands?$/.test(method)) addSubcommand(command, call, host);
      else if (method === "alias") addAlias(command, call);
      else if (/^strict(?:Options)?$/.test(method)) first === false ? open(command) : onStrict?.();
      else if (method === "usage") items.length > 1 && open(command);
      else if (NAMES_KEYS.test(method)) {
        const isValue = items.length === 0 || first === false || (method === "version" && items.length === 1);
        for (const name of isValue ? [] : listOf(first).map(textOf))
          if (!flagNamed(command.flags, `--${name}`)) addKeyed(command, name, null, path);
      } else if (/^parse(?:Sync|Async)?$/.test(method)) return null;
      else if (method !== "strictCommands" && method !== "" && !NEUTRAL_METHODS.yargs.test(method)) open(command);
      return handle;
    },
  });
  return handle;
}

export const yargs: Library = ({ name }, call, host) => {
  const [isOurs, method = ""] = /^yargs(?:\/yargs)?(?:\.(\w+))?$/.exec(name) ?? [];
  if (!isOurs) return undefined;
  const make = (): Handle => {
    const command = newCommand("yargs", "", call.path);
    let isStrict = false;
    addBuiltIn(command, ["--help"], true);
    addBuiltIn(command, ["--version"], true);
    host.run(command);
    // Unless it is strict, yargs hands the program every flag and word, declared or not.
    host.afterwards(() => isStrict || commandsBelow(command).map(open));
    return handleOf(command, host, () => {
      isStrict = true;
    });
  };
  return method === "" ? make() : host.shared("yargs", make).parts.call(method, call);
};
