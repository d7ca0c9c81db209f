import { type Document, offsetIn, positionIn, type TextBlock } from "../model.js";
import type { MemberReference } from "./chain.js";

/** `reply.send`, `.send` or `send()`. */
const MEMBER = /^((?:def |async def )?(?:([a-z]\w*)?\.)?)([A-Za-z_$][\w$]*)(\(.*\))?$/;
/** A heading that is a type's name, perhaps with a word for what it is. */
const TYPE_HEADING = /^(?:(?:The|[Cc]lass|[Ii]nterface):? )?([A-Z]\w+)(?: (?:[Oo]bject|[Cc]lass|[Ii]nterface|API))?$/;
/** Headings that sort a type's members. */
const GROUP = /^(?:\w+ )?(?:methods|properties|attributes|fields|members)$/i;

/** With a variable, any heading above may name its type. Without one, only the nearest does. */
function typeAbove({ headings }: TextBlock, variable: string | undefined): string | undefined {
  const names = headings.filter((each) => !GROUP.test(each)).map((each) => TYPE_HEADING.exec(each)?.[1]);
  return variable === undefined
    ? names.at(-1)
    : names.findLast((name) => name?.toLowerCase().endsWith(variable.toLowerCase()));
}

function memberIn(block: TextBlock): MemberReference[] {
  const [span] = block.spans;
  const offset = span ? offsetIn(block, span) : 0;
  const isEntry = span ? /^[\s*_[`]*$/.test(block.text.slice(0, offset)) : block.role === "heading";
  const [, prefix = "", variable, text, list] = (isEntry ? MEMBER.exec(span?.text ?? block.text) : null) ?? [];
  const name = text && (prefix.endsWith(".") || list) ? typeAbove(block, variable) : undefined;
  if (text === undefined || name === undefined) return [];
  const owner = { family: "", root: { name, isTitle: true }, steps: ["instance" as const] };
  return [{ form: "member", kind: "name", text, ...positionIn(block, offset + prefix.length), owner }];
}

/** The members that headings, items and rows list under a heading that names their type. */
export function headedMembers({ blocks }: Document): MemberReference[] {
  return blocks.filter(({ role, row }) => role !== "paragraph" && !row?.index).flatMap(memberIn);
}
