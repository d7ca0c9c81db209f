import { invocationOf, type Program } from "../../conventions/launchers.js";
import { groupBy, uniqueBy } from "../../core/collections.js";
import { commandsIn, partOf, type ShellWord } from "../../documents/commands.js";
import { type Entry, listsIn } from "../../documents/lists.js";
import { type Document, type Example, positionIn, type TextBlock, type Written } from "../../documents/model.js";
import { OTHER_PRODUCT } from "../name/find/foreign.js";

export interface FlagReference extends Written<"flag", "flag"> {
  /** What it is given to. For one that stands alone, whatever the rest of the page gives it to. */
  programs: Program[];
  /** The words between the program and its first option. */
  subcommands: string[];
  /** All the words between the program and the flag. Undefined where they are too many. */
  before?: string[] | undefined;
  isAlone: boolean;
  /** For one that heads an entry of a list: a flag of each other entry. */
  peers?: string[] | undefined;
}

declare module "../../documents/reference.js" {
  interface Forms {
    flag: FlagReference;
  }
}

/** A usage text puts brackets around a flag. */
const FLAG = /^([[(]*)(--?[a-z][\w-]*(?:\.[\w-]+)*)(?=$|[=[\])])/i;
const MOST_BEFORE = 40;
const MOST_PEERS = 20;
const FLAGS = /(?<![\w-])--[a-z][\w-]*(?:\.[\w-]+)*/gi;
/** Every parser has these without being told. */
const BUILT_IN = /^(?:--?(?:help|version)|-h)$/;
const ARGS_ARRAY = /\bcommand["']?\s*[:=]\s*["']([^"'\n]+)["'],?\s*["']?args["']?\s*[:=]\s*\[([^\][]*)\]/dg;
const LONG_FLAG = /^--[a-z][\w-]*$/i;
const USAGE = /^ *(?:usage:\s+(\S.*)|[$>] (.+) (?:--help|-h)$)/gim;
/** A narrow column cuts a long flag short with an ellipsis. */
const LISTED = /(?<![\w-])--(?![\w-]*…)[a-z][\w-]*(?:\.[\w-]+)*|(?<=\[|^[ │]{1,10})-[a-z](?![\w-])/gi;
/** Not a line of a description that starts with a flag, and goes on as a sentence. */
const HELP_ROW = /^[ │]{1,10}(?:-\w,? +)?--\S+(?:(?:,| \/) --\S+)*(?!\S| [a-z]+[.,]? \w)/gm;

const placeOf = ({ line, column }: FlagReference): string => `${line}:${column}`;

/** `isListed` is for the flags of a help text, none of which is the value of the one before. */
function flagsAfter(words: readonly ShellWord[], isListed = false): FlagReference[] {
  const texts = words.map(({ text }) => text);
  const invocation = invocationOf(texts);
  if (invocation === undefined) return [];
  const end = texts.indexOf("--", invocation.start);
  const rest = words.slice(invocation.start, end === -1 ? undefined : end);
  const leading = rest.slice(0, 3).map(({ text }) => text);
  const firstOther = leading.findIndex((text) => !/^[a-z][\w:-]*$/.test(text));
  const context = {
    programs: [invocation.program],
    subcommands: firstOther === -1 ? leading : leading.slice(0, firstOther),
  };
  return rest.flatMap((word, index) => {
    const [, brackets = "", text] = FLAG.exec(word.text) ?? [];
    const count = isListed ? rest.findIndex((each) => /^[[(]*-/.test(each.text)) : index;
    const before = count > MOST_BEFORE ? undefined : texts.slice(invocation.start, invocation.start + count);
    const { line, column } = partOf(word, brackets.length);
    return text ? { form: "flag", kind: "flag", text, line, column, ...context, before, isAlone: false } : [];
  });
}

/** `"command": "npx", "args": […]`, as editors and agents are configured. */
function inArgsArrays(example: Example): FlagReference[] {
  return [...example.text.matchAll(ARGS_ARRAY)].flatMap(({ 1: command = "", 2: list = "", index, indices }) => {
    const start = (indices?.[2]?.[0] ?? 0) + 1;
    const items = [...list.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map((item) => ({
      text: item[1] ?? item[2] ?? "",
      ...positionIn(example, start + item.index),
    }));
    return flagsAfter([{ text: command, ...positionIn(example, index) }, ...items]);
  });
}

/** Each usage line, with the rows of flags from there to the next. */
function inHelp(example: Example): FlagReference[] {
  const usages = [...example.text.matchAll(USAGE)];
  return usages.flatMap((usage, index) => {
    const command = (usage[1] ?? usage[2] ?? "").split(/ +/, 6).map((text) => ({ text, line: 0, column: 0 }));
    const end = command.findIndex(({ text }) => /^[[<{(-]/.test(text) && text !== "-m");
    const from = index === 0 ? 0 : usage.index;
    const help = example.text.slice(from, usages[index + 1]?.index);
    const rows = [...help.matchAll(HELP_ROW)].map((row) => ({ text: row[0], start: from + row.index }));
    const flags = [{ text: usage[1] ? usage[0] : "", start: usage.index }, ...rows].flatMap(({ text, start }) =>
      [...text.matchAll(LISTED)].map((flag) => ({
        text: flag[0],
        ...positionIn(example, start + flag.index),
      })),
    );
    return flagsAfter([...(end === -1 ? command : command.slice(0, end)), ...flags], true);
  });
}

function inSpans(block: TextBlock, given: Map<string, FlagReference[]>): FlagReference[] {
  // A flag that is a link's whole text needs no backticks to be code.
  const linked = block.labels?.filter(({ text }) => LONG_FLAG.test(text)) ?? [];
  return [...block.spans, ...linked].flatMap(({ text, line, column, start, link }) => {
    if (!/^(?:-\w(?: \S+)?[,/| ]+)?--[a-z]/i.test(text)) return [];
    const excuse = /^https?:/.test(link ?? "") && { excuse: OTHER_PRODUCT.id };
    const owner = /([\w.-]+)`?['’]s `+$/.exec(
      block.text.slice(Math.max(0, start - 40), start + 1).replace(/[^`]$/, ""),
    )?.[1];
    return [...text.matchAll(FLAGS)].map(({ 0: flag, index }): FlagReference => {
      const programs: Program[] = owner
        ? [{ by: "command", name: owner.toLowerCase() }]
        : (given.get(flag) ?? []).flatMap((each) => each.programs);
      const place = { line, column: column + index };
      return { form: "flag", kind: "flag", text: flag, ...place, ...excuse, programs, subcommands: [], isAlone: true };
    });
  });
}

/** The entries of a list of flags, which need no backticks. */
function inLists(document: Document): FlagReference[] {
  return listsIn(document).flatMap(({ entries }) => {
    const flagOf = ({ names }: Entry): string => names.find((name) => name.startsWith("--")) ?? names[0] ?? "";
    return entries.flatMap((entry) => {
      const { 0: text, index = 0 } = /(?<![\w-])--[a-z][\w.-]*/i.exec(entry.text) ?? {};
      if (text === undefined || !entry.text.startsWith("-")) return [];
      const peers = entries
        .slice(0, MOST_PEERS)
        .filter((each) => each !== entry)
        .map(flagOf);
      const place = { line: entry.line, column: entry.column + index };
      return { form: "flag", kind: "flag", text, ...place, programs: [], subcommands: [], isAlone: true, peers };
    });
  });
}

export function findFlags(document: Document): FlagReference[] {
  const given = uniqueBy(
    [
      ...commandsIn(document).flatMap(({ words }) => (words[0]?.text.startsWith("-") ? [] : flagsAfter(words))),
      ...document.examples.flatMap((example) => [...inArgsArrays(example), ...inHelp(example)]),
    ],
    placeOf,
  );
  const uses = uniqueBy(given, ({ text, programs }) => `${text} ${programs[0]?.name}`);
  const byText = groupBy(uses, ({ text }) => text);
  const listed = new Map(inLists(document).map((each) => [placeOf(each), each]));
  const spanned = document.blocks
    .flatMap((block) => inSpans(block, byText))
    .map((each) => ({ ...each, peers: listed.get(placeOf(each))?.peers }));
  const alone = uniqueBy([...spanned, ...listed.values()], placeOf);
  return [...given, ...alone].filter(({ text }) => !BUILT_IN.test(text) && !/[-_]$/.test(text));
}
