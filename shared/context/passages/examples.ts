import type { Example } from "../../documents/model.js";
import { excuseOfLabel, labelsNew } from "./labels.js";
import { LABELLED_OLD, REMOVED_LINE, SAID_PLANNED, SAMPLE_OUTPUT } from "./rules.js";
import { excuseOfWhatFollows } from "./sentences.js";

const OUTPUT_LANGUAGE = /^(?:output|out|stdout|stderr|logs?|traceback|pytb|stacktrace|ansi|result)$/;
const DATA_LANGUAGE = /^(?:|text|txt|plain|plaintext|none|json[c5l]?|yaml|xml|csv|http)$/;
const SHELL_LANGUAGE = /^(?:sh|bash|zsh|shell|console|shell-?session|sh-session|terminal)$/;
const INTRODUCES_OUTPUT =
  /\b(?:consider an?|outputs?|prints?|printed|produces?|results?|responses?|responds?|returns?|logs|displays?|yields?|(?:will|should|['’]ll|might|may) (?:see|get|show)|errors?(?: messages?)?|warning|traceback|fails? with)\b[^.`]{0,50}$/i;
const LOG_LINE =
  /^(?:Traceback \(most recent|[ \t]+at \S.*:\d+:\d+\)?$|\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d|\[?(?:DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b[\]: ]|=== RUN |(?:Uncaught )?\w*(?:Error|Exception)(?: \[\w+\])?: |panic: |error(?:\[E\d+\])?: |npm (?:ERR|WARN))/m;
/** What no program prints, though a block with no language may follow a word such as "response". */
const STATEMENT = /^(?:from [\w.]+ import |(?:async )?def \w+\(|@[\w.]+\(|import \{|const \w+ = )/m;
const HELP = /^[ \t]*(?:usage|options|flags)(?::| of |$)/im;
const PROMPT = /^\s*(?:\([\w.-]+\) )?(?:[\w.-]+@[\w.:~/-]+ ?)?(?:[$❯➜%]|>>>|In \[\d+\]:|PS[^>]*>) /;
const CONTINUATION = /^\s*(?:\.\.\.:?|>)(?: |$)/;
/** What argument parsers print for a word that they do not know. */
const REFUSAL =
  /^\s*(?:[\w-]+: )?(?:error: )?(?:found argument|(?:unknown|unexpected|unrecogni[sz]ed|no such) (?:argument|option|flag|(?:sub)?command))/i;
const COMMENT = /(?:^|\s)(?:\/\/+|#+|\/\*+|<!--|--) (.*)/;
const FAILS =
  /\[!code (?:--|error)\]|@ts-expect-error|\b(?:no longer|deprecated|was removed|removed in|does(?: not|n't) exist|type ?error|typo|misspel(?:t|led))\b/i;
const TO_COME =
  /\b(?:coming soon|not (?:yet )?implemented)\b|^\W*(?:planned|future)\s*(?:$|[:)])|\((?:planned|future)\b/i;

type Excuses = (string | undefined)[];

function isOutput({ language, info, titles, text, lead, line }: Example, previous: Example | undefined): boolean {
  if (HELP.test(text)) return false;
  if (OUTPUT_LANGUAGE.test(language) || titles.some((title) => /^(?:\w+ )?(?:output|result|response)$/i.test(title)))
    return true;
  const isData = DATA_LANGUAGE.test(language);
  if (!isData && !SHELL_LANGUAGE.test(language)) return false;
  if (text.split("\n").some((each) => PROMPT.test(each))) return false;
  if (LOG_LINE.test(text)) return true;
  if (language === "" && STATEMENT.test(text)) return false;
  const followsExample = previous !== undefined && previous.lastLine < line && previous.lead === lead;
  if (followsExample)
    return isData && !DATA_LANGUAGE.test(previous.language) && !/^(?:yaml|xml)$/.test(language) && info === language;
  const words = lead?.text.slice(-120) ?? "";
  return isData ? INTRODUCES_OUTPUT.test(words) : /^\W*(?:(?:example|sample|expected) )?output\W*$/i.test(words);
}

function excuseOfWhole({ info, titles, lead }: Example, previous: Example | undefined): string | undefined {
  const own = /\bcompile_fail\b/.test(info) ? LABELLED_OLD : titles.map(excuseOfLabel).find(Boolean);
  if (own || lead === undefined || previous?.lead === lead) return own;
  return (lead.text.length < 80 ? excuseOfLabel(lead.prose) : undefined) ?? excuseOfWhatFollows(lead);
}

/** In a session, what is neither a prompt's line nor its continuation, and a line that is shown to be refused. A command's help is a claim. */
function outputLines(lines: readonly string[], { language }: Example): Excuses {
  const mayBeSession = DATA_LANGUAGE.test(language) || SHELL_LANGUAGE.test(language) || /^i?py/.test(language);
  if (!mayBeSession && !/^\$ \w/.test(lines[0] ?? "")) return [];
  let [command, continues]: [string | undefined, boolean] = [undefined, false];
  return lines.map((line, index) => {
    const isInput: boolean = continues || PROMPT.test(line) || CONTINUATION.test(line);
    if (PROMPT.test(line)) command = line;
    continues = isInput && /[\\|&]$/.test(line.trimEnd());
    if (isInput && REFUSAL.test(lines[index + 1] ?? "")) return LABELLED_OLD;
    return isInput || command === undefined || /\s(?:--help|-h|help)\b/.test(command) ? undefined : SAMPLE_OUTPUT;
  });
}

function removedLines(lines: readonly string[], { language, info }: Example): Excuses {
  const isDiff =
    /^(?:u?diff|patch)/.test(language) ||
    /\bdiff\b/.test(info) ||
    (lines.some((line) => line.startsWith("+ ")) && !/^(?:md|markdown|ya?ml)$/.test(language));
  return isDiff ? lines.map((line) => (/^\s?-/.test(line) ? REMOVED_LINE : undefined)) : [];
}

/** A comment such as "Before" covers the lines up to one such as "After", or to the next comment that follows a gap. */
function labelledLines(lines: readonly string[]): Excuses {
  let [covering, ofNextLine]: Excuses = [];
  return lines.map((line, index) => {
    const match = COMMENT.exec(line);
    const comment = match?.[1] ?? "";
    const label = excuseOfLabel(comment);
    const own = label ?? (FAILS.test(comment) ? LABELLED_OLD : TO_COME.test(comment) ? SAID_PLANNED : undefined);
    const standsAlone = match !== null && line.slice(0, match.index).trim() === "";
    const excuse = own ?? ofNextLine ?? covering;
    if (standsAlone && (label || labelsNew(comment) || lines[index - 1]?.trim() === "")) covering = label;
    ofNextLine = standsAlone ? own : undefined;
    return labelsNew(comment) ? undefined : excuse;
  });
}

/** For each line of an example, why it is no claim about the project as it is today, if it is none. */
export function excusesOfLines(example: Example, previous: Example | undefined): Excuses {
  const lines = example.text.split("\n");
  const whole = isOutput(example, previous) ? SAMPLE_OUTPUT : excuseOfWhole(example, previous);
  if (whole) return lines.map(() => whole);
  const [output, removed, labelled] = [outputLines(lines, example), removedLines(lines, example), labelledLines(lines)];
  return lines.map((_, index) => output[index] ?? removed[index] ?? labelled[index]);
}
