import { type Scene, sceneAt } from "../../context/scenes.js";
import { type Document, positionIn, type TextBlock, type Written } from "../../documents/model.js";

export type Runtime = "Python" | "Node.js" | "Go" | "Rust";

/** `text` is the least version that the project is said to need. */
export interface RuntimeReference extends Written<"runtime", "value"> {
  runtime: Runtime;
  /** It names one version, without "or later", so any that the manifest takes is right. */
  isExact: boolean;
  /** It is followed by `.x`. */
  isSeries: boolean;
  /** What is said to need it, unless that is plainly the project or the reader. */
  subject: string | undefined;
  scene: Scene;
}

declare module "../../documents/reference.js" {
  interface Forms {
    runtime: RuntimeReference;
  }
}

const RUNTIMES: [Runtime, string][] = [
  ["Python", "[Pp]ython"],
  ["Node.js", "[Nn]ode(?:\\.?[Jj][Ss])?"],
  ["Go", "Go(?:lang)?"],
  ["Rust", "(?:[Rr]ustc?|MSRV)"],
];
/** What may stand between a runtime and its version: markup, a link's destination, and a few small words. */
const BETWEEN = "(?:\\]\\([^)\\s]{0,200}\\)|[\\s*`:(\\[]|>=|≥|&gt;=|[Vv]ersion|is|of|at least|v){1,12}";
const PATTERNS = RUNTIMES.map(([runtime, name]) => ({
  runtime,
  pattern: new RegExp(`\\b${name}${BETWEEN}(\\d+(?:\\.\\d+){0,2})(?:\\.x)?(?!\\.?\\d)`, "dg"),
}));
const QUOTE_LEAD = 10;
const OR_LATER = /^[*`\]]{0,3}(?:\+|,? \(?(?:or|and) (?:any )?(?:later|newer|higher|above|greater|up)\b)/;
const RECOMMENDED = /^(?:[^\w,;]|or \w+|is|strongly|highly){1,20}(?:recommended|preferred)\b(?![ :]*v?\d)/i;
const AT_LEAST = />=|≥|&gt;=|at least|minimum|MSRV/i;
const REQUIREMENT =
  /requir|\bneed|support|minimum|at least|prerequisite|MSRV|install|compatib|\b(?:works?|runs?) (?:on|with)|must have/i;
/** "On Python 3.10+, …" is about a feature. */
const CONDITION =
  /(?:^|[.,(] ?)(?:on|in|for|with|since|from|as of|starting \w+) \W{0,2}$|\b(?:if|when|your (?:project|package|library|app))\b[^.,]*$|(?:n['’]t|not) [^.,]{0,30}\b(?:on|with|support) \W{0,2}$|\bsupported by \W{0,2}$/i;

const NEEDS = /\b(?:requires?|needs?|supports?|(?:runs|works) (?:on|with)|is compatible with)\b/i;
const NO_SUBJECT =
  /^(?:(?:it|we|you(?:'ll)?|will|currently|officially|also|only|now|note|this|the|project|package|library|crate|module|sdk|tool|cli)(?: |$))*$/i;
/** A word such as "free-threaded" or "64-bit" before the runtime names one build of it. */
const VARIANT = /\w+-\w+(?= $)/;
/** With no verb of need, a version may be that of a purpose, of a feature, or of whatever its brackets follow. */
const OF_SOMETHING_ELSE =
  /\b(?:for|to)\b|\b(?:available|bundled|included|ships?|comes?) (?:on|in|with|since) $|\w \([^()]*$/i;
const REQUIREMENTS = /^\W*(?:(?:system |minimum )?requirements?|prerequisites?|tech(?:nology)? stack)\W*$/i;
const GENERAL_HEADING =
  /requir|prerequisite|install|start|set ?up|support|compatib|version|msrv|stack|develop|contribut|overview|environment|build|usage/i;

/** A section on one feature, or a list that another sentence brings in, may be about something else than the project. */
function subjectOf({ headings, lead, role }: TextBlock, before: string, after: string): string | undefined {
  const heading = headings.length > 1 ? headings.at(-1) : undefined;
  if (heading !== undefined && !GENERAL_HEADING.test(heading)) return heading;
  if (/^[^.]{0,30}\b(?:for|to (?:use|run|build)|if|when|only|optional)\b/i.test(after)) return after;
  const sentence = (before.split(/[.!?]\s/).at(-1) ?? "").replace(/[*`_>[\]:!]/g, "");
  const [subject = "", rest] = (
    role === "item" && !/\w/.test(sentence) && NEEDS.test(lead?.text ?? "") ? (lead?.text ?? "") : sentence
  ).split(NEEDS);
  if (rest === undefined) return OF_SOMETHING_ELSE.test(sentence) ? sentence : undefined;
  if (!NO_SUBJECT.test(subject.trim())) return subject.trim();
  return VARIANT.exec(sentence)?.[0];
}

function inBlock(document: Document, block: TextBlock): RuntimeReference[] {
  const { text, role, headings } = block;
  return PATTERNS.flatMap(({ runtime, pattern }) =>
    [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: version = "", index, indices }) => {
      const before = text.slice(Math.max(0, index - 80), index);
      const after = text.slice(index + whole.length, index + whole.length + 60);
      const isLeast = OR_LATER.test(after) || AT_LEAST.test(before.slice(-30) + whole);
      const isListed = role === "item" && !/\w/.test(before);
      const isRequired = isListed || REQUIREMENT.test(`${headings.at(-1)} ${before}${whole}${after}`);
      const isNamed =
        (isListed && REQUIREMENTS.test(headings.at(-1) ?? "")) || /\b(?:requires?|needs?) \W{0,2}$/i.test(before);
      // Code that holds more than the requirement quotes something, such as a message.
      if (block.spans.some(({ start, end }) => start < index - QUOTE_LEAD && index < end)) return [];
      const isAdvice = /recommend/i.test(before.slice(-30)) || RECOMMENDED.test(after);
      if (!(isLeast || isNamed) || !isRequired || CONDITION.test(before) || isAdvice) return [];
      return {
        form: "runtime",
        kind: "value",
        text: version,
        runtime,
        isExact: !isLeast,
        isSeries: whole.endsWith(".x"),
        subject: subjectOf(block, before, after),
        scene: sceneAt(document, block, block.line),
        ...positionIn(block, indices?.[1]?.[0] ?? index),
      };
    }),
  );
}

export function findRuntimes(document: Document): RuntimeReference[] {
  return document.blocks.flatMap((block) => inBlock(document, block));
}
