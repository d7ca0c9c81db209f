import type { Written } from "../../documents/model.js";
import { type Document, positionIn, type TextBlock } from "../../documents/model.js";

export type Runtime = "Python" | "Node.js" | "Go" | "Rust";

/** `text` is the least version that the project is said to need. */
export interface RuntimeReference extends Written<"runtime", "value"> {
  runtime: Runtime;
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
const BETWEEN = "(?:\\]\\([^)\\s]{0,200}\\)|[\\s*`:(\\[]|>=|≥|&gt;=|version|is|of|at least|v){1,12}";
const PATTERNS = RUNTIMES.map(([runtime, name]) => ({
  runtime,
  pattern: new RegExp(`\\b${name}${BETWEEN}(\\d+(?:\\.\\d+){0,2})(?:\\.x)?(?!\\.?\\d)`, "dg"),
}));
const OR_LATER = /^[*`\]]{0,3}(?:\+|,? \(?(?:or|and) (?:any )?(?:later|newer|higher|above|greater|up)\b)/;
const AT_LEAST = />=|≥|&gt;=|at least|minimum|MSRV/i;
const REQUIREMENT =
  /requir|\bneed|support|minimum|at least|prerequisite|MSRV|install|compatib|\b(?:works?|runs?) (?:on|with)|must have/i;
/** "On Python 3.10+, …" is about a feature. */
const CONDITION =
  /(?:^|[.,(] ?)(?:on|in|for|with|since|from|as of|starting \w+) \W{0,2}$|\b(?:if|when|your (?:project|package|library|app))\b[^.,]*$/i;

function inBlock(block: TextBlock): RuntimeReference[] {
  const { text, role, headings } = block;
  return PATTERNS.flatMap(({ runtime, pattern }) =>
    [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: version = "", index, indices }) => {
      const before = text.slice(Math.max(0, index - 80), index);
      const after = text.slice(index + whole.length, index + whole.length + 60);
      const isLeast = OR_LATER.test(after) || AT_LEAST.test(before.slice(-30) + whole);
      const isListed = role === "item" && !/\w/.test(before);
      const isRequired = isListed || REQUIREMENT.test(`${headings.at(-1)} ${before}${whole}${after}`);
      if (!isLeast || !isRequired || CONDITION.test(before) || /recommend/i.test(before.slice(-30))) return [];
      return {
        form: "runtime",
        kind: "value",
        text: version,
        runtime,
        ...positionIn(block, indices?.[1]?.[0] ?? index),
      };
    }),
  );
}

export function findRuntimes({ blocks }: Document): RuntimeReference[] {
  return blocks.flatMap(inBlock);
}
