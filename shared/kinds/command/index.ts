import { isStandIn } from "../../context/illustrations.js";
import { exceptions, rule } from "../../context/rule.js";
import { invocationOf, type Program } from "../../conventions/launchers.js";
import { looseName } from "../../core/spelling.js";
import { commandsIn, type ShellCommand } from "../../documents/commands.js";
import type { Written } from "../../documents/model.js";
import { holds, unknown } from "../../evidence/model.js";
import { codeOf } from "../../project/code-text.js";
import { commandTreeOf } from "../../project/commands/index.js";
import { nearestTo, placeAfter, titleOf } from "../../project/commands/line.js";
import { type Command, commandsBelow, subcommandOf } from "../../project/commands/model.js";
import { hasParserTrace } from "../../project/commands/syntax/index.js";
import { type ProjectFacts, search } from "../../project/facts.js";
import { roleOf } from "../../project/roles.js";
import type { Absence, Kind } from "../kind.js";
import { OTHER_EDITION } from "../other-edition.js";
import { didYouMean } from "../suggestion.js";

interface CommandReference extends Written<"command", "command"> {
  program: Program;
  /** The words between the program and this one. */
  before: string[];
  /** Whether its line reads as a sentence, or as the program's output. */
  isProse: boolean;
}

declare module "../../documents/reference.js" {
  interface Forms {
    command: CommandReference;
  }
}

interface Detail {
  chain: Command[];
  nearest: string | undefined;
}

type Case = Absence<CommandReference, Detail>;

const WORD = /^[a-z][a-z\d]*(?:[-_:][a-z\d]+)*$/;
const MOST_WORDS = 6;
const DEEPEST = 3;
/** Programs of every machine, whose words are not worth keeping. */
const COMMON =
  /^(?:git|cd|cp|mv|rm|ls|cat|echo|mkdir|curl|brew|apt(?:-get)?|docker|pip3?|go|(?:cargo-)?(?:add|i|install)|make|export|source)$/;
const SENTENCE = /^(?:is|are|was|has|have|can|will|does|needs|uses|and|or|the|an?|to|of|with|for|in|on|by|not|v\d+)$/;
const PLACEHOLDER = /^(?:(?:sub-?|my|your|new-?)?(?:command|cmd)s?\d?|args?|options?)$/;

function wordsAfter({ words }: ShellCommand): CommandReference[] {
  const invocation = invocationOf(words.map(({ text }) => text));
  if (!invocation || invocation.program.by === "source" || COMMON.test(invocation.program.name)) return [];
  const rest = words.slice(invocation.start, invocation.start + MOST_WORDS);
  const texts = rest.map(({ text }) => text);
  const hasFlag = texts.some((text) => text.startsWith("-"));
  return rest
    .flatMap((word, index): CommandReference[] => {
      const isProse =
        !hasFlag &&
        (SENTENCE.test(word.text) ||
          /^v?\d+\.\d/.test(texts[index + 1] ?? "") ||
          (/^[a-z]+s$/.test(word.text) && texts.slice(index + 1).some((text) => SENTENCE.test(text))));
      const context = { program: invocation.program, before: texts.slice(0, index), isProse };
      return WORD.test(word.text) ? [{ form: "command", kind: "command", ...word, ...context }] : [];
    })
    .slice(0, DEEPEST);
}

const NO_SUBCOMMAND = rule({
  id: "no-subcommand",
  principle: "same-use",
  reason: "it does not stand where a known parser of the project expects a subcommand",
  example: "`kiln vase`, where `kiln` takes the name of a file",
});

const OPEN_COMMANDS = rule({
  id: "open-commands",
  principle: "unsupplied",
  reason:
    "the program may get it in a way that is not followed, such as from a plugin or another parser of the project",
  example: "`kiln glaze`, where the code calls `load_plugins(cli)`",
});

const COMPARED = /(?:[=!]= ?|\bcase |\bin [([{](?:"[^"]*", ?)*|\b(?:includes|Some)\()$/;

/** Files that compare something with the word, and also read the arguments. */
const comparers = search("word comparer", (facts, path, word) => {
  const { code, strings } = roleOf(path) === "code" ? codeOf(facts, path) : { code: "", strings: [] };
  const isCompared = (start: number): boolean => COMPARED.test(code.slice(Math.max(0, start - 80), start));
  return (
    /\bargv\b|os\.Args|env::args/.test(code) && strings.some(({ value, start }) => value === word && isCompared(start))
  );
});

/** In Rust, a subcommand is named by a variant of an enum. */
const VARIANT = /^[ \t]+([A-Z]\w*) ?[,({]/gm;

function namesCommand(facts: ProjectFacts, path: string, word: string): boolean {
  if (roleOf(path) !== "code") return false;
  const { bare, strings } = codeOf(facts, path);
  const variants = path.endsWith(".rs") && /\bSubcommand\b/.test(bare) ? [...bare.matchAll(VARIANT)] : [];
  return (
    strings.some(({ value }) => value.split(" ", 1)[0] === word) ||
    variants.some(([, name = ""]) => looseName(name) === looseName(word))
  );
}

const namers = search("word namer", namesCommand);

/** The commands of the whole program that have a subcommand of that name. */
function ownersOf({ reference, absent }: Case): Command[] {
  return absent.detail.chain
    .slice(0, 1)
    .flatMap(commandsBelow)
    .filter((each) => subcommandOf(each, reference.text));
}

/** A file that declares commands, has the name and is no part of the tree may register it in a way that was missed. */
function mayBeRegistered(each: Case): boolean {
  const {
    reference,
    absent,
    present: { facts },
  } = each;
  const files = namers.all(facts, reference.text);
  const known = new Set(
    absent.detail.chain
      .slice(0, 1)
      .flatMap(commandsBelow)
      .map(({ path }) => path),
  );
  return ownersOf(each).length === 0 && files.some((path) => !known.has(path) && hasParserTrace(facts, path));
}

export const commandKind = {
  form: "command",
  reports: {
    code: "command-missing",
    kind: "command",
    severity: "error",
    means: "A command line names a subcommand that the project's program does not have.",
    clear: "Use the subcommand that took its place, or remove the text.",
    example: {
      given: "The subcommand `spin` became `weave`.",
      wrong: { text: "```sh\nloom spin\n```" },
      mended: { text: "```sh\nloom weave\n```" },
    },
  } as const,
  find: (document) => commandsIn(document).flatMap(wordsAfter),
  test({ text, program, before }, { facts, document }) {
    const tree = commandTreeOf(facts, program, document.path);
    const place = tree && placeAfter(tree, before);
    if (!place?.awaitsCommand) return unknown(NO_SUBCOMMAND);
    const { chain, command } = place;
    const found = subcommandOf(command, text);
    if (found) return holds(`${found.path} declares it`);
    if (command.commands.length === 0 || command.takesPositionals) return unknown(NO_SUBCOMMAND);
    const names = command.commands.flatMap(({ name, isHidden }) => (isHidden ? [] : name));
    const isClosed = command.hasAllCommands;
    if (!isClosed && namers.any(facts, text)) return unknown(OPEN_COMMANDS);
    const detail = { chain, nearest: nearestTo(text, names) };
    return {
      state: "absent",
      isClosed,
      whyOpen: OPEN_COMMANDS,
      trace: { words: [text], had: (before, path) => namesCommand(before, path, text) },
      detail,
    };
  },
  cases: (absence) => [absence],
  exceptions: [
    OTHER_EDITION,
    {
      ...OPEN_COMMANDS,
      applies: mayBeRegistered,
    },
    ...exceptions<Case>([
      {
        id: "command-in-prose",
        principle: "asserted",
        reason: "its line is a sentence or output, or it stands for any subcommand",
        example: "`kiln is ready`, or `kiln subcommand --help`",
        applies: ({ reference: { text, isProse }, evidence }) =>
          !evidence && (isProse || PLACEHOLDER.test(text) || isStandIn(text)),
      },
      {
        id: "command-read-by-hand",
        principle: "unsupplied",
        reason: "the code looks for the word among its arguments, apart from the parser",
        example: '`kiln help`, where the code has `if sys.argv[1] == "help"`',
        applies: ({ reference, present }) => comparers.any(present.facts, reference.text),
      },
    ]),
  ],
  describe(each) {
    const {
      reference,
      absent: { detail },
      evidence,
    } = each;
    const [{ text }, owners] = [reference, ownersOf(each)];
    const note = evidence
      ? ` (removed ${evidence.when})`
      : owners.length === 1
        ? `, though \`${owners[0]?.name}\` has`
        : "";
    return didYouMean(`${titleOf(detail.chain)} has no subcommand \`${text}\`${note}`, reference, detail.nearest);
  },
} satisfies Kind<CommandReference, Detail, Case>;
