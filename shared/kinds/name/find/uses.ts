import type { Use } from "./model.js";

/** A word in a piece of code. */
export interface Mention {
  text: string;
  offset: number;
  use: Use;
  qualifier: string | undefined;
  /** The first word of the dotted name that it is part of, through any call; for a key, of the call that it is passed to. */
  root: string;
  /** For a key: the function that it is passed to. */
  callee?: string;
}

/** Go breaks a chain of calls after the dot. */
const WORD_OR_BRACKET = /(\??\.|(?<=\))\.\n[ \t]*|::|->|(?<=\w)#)?(?<![\w$])([A-Za-z_$][\w$]*)|[(){}]/g;
const CALL = /^!?(?:<[^<>()\n]*>)?\(/;
const KEY = /^(?:\?(?![.?])| ?(?::(?!:)|=(?![=>])))/;
/** As far as the marks beside a word are read. */
const NEAR = 60;

function mentionAt(bare: string, text: string, offset: number, joint: string, previous: Mention | undefined): Mention {
  const after = bare.slice(offset + text.length, offset + text.length + NEAR);
  const jointAt = offset - joint.length;
  // The last dot of a spread joins nothing.
  const isMember = joint !== "" && bare[jointAt - 1] !== ".";
  const owner = isMember && previous && previous.offset + previous.text.length === jointAt ? previous : undefined;
  const use = CALL.test(after) ? "call" : !isMember && KEY.test(after) ? "key" : "plain";
  return { text, offset, use, qualifier: isMember ? (owner?.text ?? "") : undefined, root: owner?.root ?? text };
}

/** Go's `kit.Options{…}` gives its keys to a type, as a call gives them to a function. */
function startsLiteral(type: Mention | undefined, brace: number): boolean {
  return type?.qualifier !== undefined && type.offset + type.text.length === brace;
}

/** The words of some code whose comments and strings are blanked. */
export function mentionsIn(bare: string): Mention[] {
  const mentions: Mention[] = [];
  const callees: (Mention | undefined)[] = [];
  let closed: { callee: Mention | undefined; end: number } | undefined;
  for (const { 0: written, 1: joint = "", 2: text, index } of bare.matchAll(WORD_OR_BRACKET)) {
    const previous = mentions.at(-1);
    if (text !== undefined) {
      const mention = mentionAt(bare, text, index + joint.length, joint, previous);
      const callee = mention.use === "key" ? callees.at(-1) : undefined;
      const from = joint !== "" && closed?.end === index ? closed.callee : callee;
      mentions.push({ ...mention, root: from?.root ?? mention.root, ...(callee && { callee: callee.text }) });
    } else if (written === ")") closed = { callee: callees.pop(), end: index + 1 };
    else if (written === "}") callees.pop();
    else if (written === "{") callees.push(startsLiteral(previous, index) ? previous : callees.at(-1));
    else callees.push(previous?.use === "call" ? previous : undefined);
  }
  return mentions;
}

/** The other words nearest to one of a list. */
export function peersOf(words: readonly { text: string }[], index: number): string[] {
  const near = words.slice(Math.max(0, index - 3), index + 3).map(({ text }) => text);
  return [...new Set(near)].filter((text) => text !== words[index]?.text && text.length > 3);
}
