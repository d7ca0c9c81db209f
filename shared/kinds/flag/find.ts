import { invocationOf, type Program } from "../../conventions/launchers.js";
import { groupBy, uniqueBy } from "../../core/collections.js";
import { commandsIn, type Word } from "../../documents/commands.js";
import {
  type CodeSpan,
  type Document,
  type Example,
  positionIn,
  type TextBlock,
  type Written,
} from "../../documents/model.js";

export interface FlagReference extends Written<"flag", "flag"> {
  /** What it is given to. For one that stands alone, whatever the rest of the page gives it to. */
  programs: Program[];
  /** The words between the program and its first option. */
  subcommands: string[];
  /** All the words between the program and the flag. Undefined where they are too many. */
  before?: string[] | undefined;
  isAlone: boolean;
}

declare module "../../documents/reference.js" {
  interface Forms {
    flag: FlagReference;
  }
}

/** A usage text puts brackets around a flag. */
const FLAG = /^([[(]*)(--?[a-z][\w-]*(?:\.[\w-]+)*)(?=$|[=[\])])/i;
const MOST_BEFORE = 40;
const FLAGS = /(?<![\w-])--[a-z][\w-]*(?:\.[\w-]+)*/gi;
/** Every parser has these without being told. */
const BUILT_IN = /^(?:--?(?:help|version)|-h)$/;
const ARGS_ARRAY = /\bcommand["']?\s*[:=]\s*["']([^"'\n]+)["'],?\s*["']?args["']?\s*[:=]\s*\[([^\][]*)\]/dg;
const LINKED = /(?<=\[)--[a-z][\w-]*(?=\](?:\[|\((?!https?:)))/gi;
const USAGE = /^ *(?:usage:\s+(\S.*)|[$>] (.+) (?:--help|-h)$)/gim;
const LISTED = /(?<![\w-])--[a-z][\w-]*(?:\.[\w-]+)*|(?<=\[|^[ │]{1,10})-[a-z](?![\w-])/gi;
const HELP_ROW = /^[ │]{1,10}(?:-\w,? +)?--\S+(?:(?:,| \/) --\S+)*/gm;

/** `isListed` is for the flags of a help text, none of which is the value of the one before. */
function flagsAfter(words: readonly Word[], isListed = false): FlagReference[] {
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
  return rest.flatMap(({ text: word, line, column }, index) => {
    const [, brackets = "", text] = FLAG.exec(word) ?? [];
    const count = isListed ? rest.findIndex((each) => /^[[(]*-/.test(each.text)) : index;
    const before = count > MOST_BEFORE ? undefined : texts.slice(invocation.start, invocation.start + count);
    const place = { line, column: column + brackets.length };
    return text ? { form: "flag", kind: "flag", text, ...place, ...context, before, isAlone: false } : [];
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

/** A flag that is a link's whole text needs no backticks to be code. */
function linkedFlags(block: TextBlock): CodeSpan[] {
  return [...block.text.matchAll(LINKED)]
    .filter(({ index }) => block.prose[index] !== "§")
    .map(({ 0: text, index }) => ({ text, ...positionIn(block, index), start: index, end: index + text.length }));
}

function inSpans(block: TextBlock, given: Map<string, FlagReference[]>): FlagReference[] {
  return [...block.spans, ...linkedFlags(block)].flatMap(({ text, line, column, start, link }) => {
    if (!/^(?:-\w(?: \S+)?[,/| ]+)?--[a-z]/i.test(text) || /^https?:/.test(link ?? "")) return [];
    const owner = /([\w.-]+)`?['’]s `+$/.exec(
      block.text.slice(Math.max(0, start - 40), start + 1).replace(/[^`]$/, ""),
    )?.[1];
    return [...text.matchAll(FLAGS)].map(({ 0: flag, index }): FlagReference => {
      const programs: Program[] = owner
        ? [{ by: "command", name: owner.toLowerCase() }]
        : (given.get(flag) ?? []).flatMap((each) => each.programs);
      const place = { line, column: column + index };
      return { form: "flag", kind: "flag", text: flag, ...place, programs, subcommands: [], isAlone: true };
    });
  });
}

/** A word has lost its quotes, so the flag in it may start further along the line. */
function placed(document: Document, flag: FlagReference): FlagReference {
  const index = document.lines[flag.line - 1]?.indexOf(flag.text, flag.column - 1) ?? -1;
  return index === -1 ? flag : { ...flag, column: index + 1 };
}

export function findFlags(document: Document): FlagReference[] {
  const given = uniqueBy(
    [
      ...commandsIn(document)
        .flatMap(({ words }) => (words[0]?.text.startsWith("-") ? [] : flagsAfter(words)))
        .map((flag) => placed(document, flag)),
      ...document.examples.flatMap((example) => [...inArgsArrays(example), ...inHelp(example)]),
    ],
    ({ line, column }) => `${line}:${column}`,
  );
  const uses = uniqueBy(given, ({ text, programs }) => `${text} ${programs[0]?.name}`);
  const byText = groupBy(uses, ({ text }) => text);
  const alone = document.blocks.flatMap((block) => inSpans(block, byText));
  return [...given, ...alone].filter(({ text }) => !BUILT_IN.test(text) && !/[-_]$/.test(text));
}
