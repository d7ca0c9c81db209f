import { remember } from "../../core/collections.js";
import {
  type Document,
  type Example,
  indexAt,
  offsetIn,
  type Position,
  type TextBlock,
} from "../../documents/model.js";
import { titlesIn } from "../../documents/titles.js";
import { excusesOfLines } from "./examples.js";
import { isOtherTimeSection, labelsOld } from "./labels.js";
import { denialsIn, deniesWhatFollows, retiresItsTopic } from "./sentences.js";

const SECTION = "its section is about the past or the future";
const SENTENCE = "the text says that it is gone, wrong or yet to come";

/** Marks the lines of the sections and containers that are about another time. */
function linesOfOtherTimes({ lines, headings, blocks, containers }: Document): Uint8Array {
  const marked = new Uint8Array(lines.length + 1);
  const isRetired = ({ label }: { label: string }): boolean =>
    /^[{<]?(?:deprecated|version(?:changed|removed))/i.test(label) ||
    titlesIn(label).some((title) => labelsOld(title) || isOtherTimeSection(title));
  const retired = containers.filter(isRetired);
  for (const { line, lastLine } of retired) marked.fill(1, line, lastLine + 1);
  let covering: number | undefined;
  for (const [index, { level, line }] of headings.entries()) {
    const at = indexAt(blocks, (block) => block.line > line);
    const [title, first] = [blocks[at]?.text ?? "", blocks[at + 1]];
    const saysSo =
      first !== undefined &&
      first.role !== "heading" &&
      first.role !== "cell" &&
      first.spans[0]?.start !== 0 &&
      retiresItsTopic(first);
    if (covering !== undefined && level <= covering) covering = undefined;
    if (isOtherTimeSection(title) || labelsOld(title) || title.startsWith("~~") || saysSo) covering ??= level;
    if (covering !== undefined) marked.fill(1, line, headings[index + 1]?.line);
  }
  return marked;
}

/** A column of old names, or the first cell of a row that says that its thing is gone. */
function isRetiredCell({ row }: TextBlock): boolean {
  if (row === undefined) return false;
  const header = row.header[row.index] ?? "";
  if (labelsOld(header) || /^\W*(?:old|previous|former|legacy|deprecated|removed)\b/i.test(header)) return true;
  return (
    row.index === 0 &&
    (row.cells.some(retiresItsTopic) ||
      /^\W*(?:replacement|replaced by|use instead|renamed to|new name)\W*$/i.test(row.header[1] ?? ""))
  );
}

function leadsToRetired(lead: TextBlock): boolean {
  return (lead.text.length < 40 && labelsOld(lead.text)) || deniesWhatFollows(lead);
}

/** Tells why what stands at a place is no claim about the project as it is today, if it is none. */
export function excusesIn(document: Document): (at: Position) => string | undefined {
  const { blocks, examples } = document;
  const otherTimes = linesOfOtherTimes(document);
  const ofExamples = new Map<Example, (string | undefined)[]>();
  const ofBlocks = new Map<TextBlock, (offset: number) => boolean>();
  const ofLeads = new Map<TextBlock, boolean>();

  const denials = (block: TextBlock): ((offset: number) => boolean) => {
    const { lead } = block;
    const isRetired = isRetiredCell(block) || (lead && remember(ofLeads, lead, () => leadsToRetired(lead)));
    return isRetired ? () => true : denialsIn(block);
  };
  return (at) => {
    if (otherTimes[at.line]) return SECTION;
    const index = indexAt(examples, ({ line }) => line > at.line);
    const example = examples[index];
    if (example && at.line <= example.lastLine)
      return remember(ofExamples, example, () => excusesOfLines(example, examples[index - 1]))[
        at.line - (example.starts[0]?.line ?? 0)
      ];
    const block =
      blocks[
        indexAt(
          blocks,
          ({ line, starts }) => line > at.line || (line === at.line && (starts[0]?.column ?? 1) > at.column),
        )
      ];
    if (block === undefined || at.line > block.lastLine) return undefined;
    return remember(ofBlocks, block, () => denials(block))(offsetIn(block, at)) ? SENTENCE : undefined;
  };
}
