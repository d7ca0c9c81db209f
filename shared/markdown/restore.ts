import { groupBy } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import { pairInRounds } from "../core/pairing.js";
import type { Input } from "../files/input.js";
import { applyEdits, type Edit, isInside, lastBefore, lineEndOf, type Span, toLf } from "../files/text.js";
import { requireNoDoubtfulMarkers } from "./doubtful-markers.js";
import { type Block, findBlocks, GENERATED_MARKER, interiorOf, MANUAL_MARKER } from "./markers.js";
import { outlineOf } from "./outline.js";

type Document = Pick<Input, "name" | "content">;

/** From a heading to the next one of any level. The text before the first heading is a section with no path. */
interface Section extends Span {
  path: string[];
  /** How many earlier sections have the same path. */
  occurrence: number;
}

interface PlacedBlock extends Block {
  interior: string;
  section: Section;
}

export interface RestoredBlock {
  name: string;
  text: string;
  outcome: "preserved" | "restored" | "orphaned";
  /** What stood in its place, where that differed. */
  replaced?: string;
}

function read({ name, content }: Document): { blocks: PlacedBlock[]; sections: Section[]; generated: Block[] } {
  const outline = outlineOf(content);
  const { blocks, problems } = findBlocks(content, MANUAL_MARKER, outline);
  const [problem] = problems;
  if (problem) {
    const message = `${name}: line ${problem.line}: the block "${problem.name}" is ${problem.kind}`;
    throw new DriftkitError("markers-broken", message, "Mend the markers. Nothing was written.");
  }
  const top: Section = { start: 0, end: content.length, path: [], occurrence: 0 };
  const sections = [top];
  const seen = new Map<string, number>();
  let above: { level: number; text: string }[] = [];
  // A heading inside a block is the person's, and is no section of the generated text.
  for (const heading of outline.headings.filter(({ start }) => !isInside(blocks, start))) {
    above = [...above.filter(({ level }) => level < heading.level), heading];
    const path = above.map(({ text }) => text);
    const occurrence = seen.get(path.join("\n")) ?? 0;
    seen.set(path.join("\n"), occurrence + 1);
    (sections.at(-1) ?? top).end = heading.start;
    sections.push({ start: heading.start, end: content.length, path, occurrence });
  }
  return {
    blocks: blocks.map((block) => ({
      ...block,
      interior: toLf(interiorOf(content, block)),
      section: lastBefore(sections, block.start) ?? top,
    })),
    sections,
    generated: findBlocks(content, GENERATED_MARKER, outline).blocks,
  };
}

/** Finds a section by its path; where a heading above it was reworded, by the longest end of the path that only one has. */
function sectionFinder(sections: Section[], oldSections: Section[]): (old: Section) => Section | undefined {
  const byTail = (list: Section[]) =>
    groupBy(
      list.flatMap((section) =>
        section.path.map((_, from) => ({ section, tail: section.path.slice(from).join("\n") })),
      ),
      ({ tail }) => tail,
    );
  const [tails, oldTails] = [byTail(sections), byTail(oldSections)];
  const exact = groupBy(sections, ({ path }) => path.join("\n"));
  return ({ path, occurrence }) => {
    const same = exact.get(path.join("\n"));
    if (same) return same[occurrence] ?? same.at(-1);
    const unique = path
      .map((_, from) => path.slice(from).join("\n"))
      .find((tail) => tails.get(tail)?.length === 1 && oldTails.get(tail)?.length === 1);
    return unique === undefined ? undefined : tails.get(unique)?.[0].section;
  };
}

/** Whole lines, after the last line of a stretch that is not blank, so that no line that stands there changes. */
function insertion(content: string, { start, end }: Span, texts: string[]): Edit {
  const lineEnd = lineEndOf(content);
  const filled = start + content.slice(start, end).trimEnd().length;
  const rest = filled === start ? "" : /^[^\r\n]*(?:\r\n?|\n)?/.exec(content.slice(filled, end))?.[0];
  const at = filled + (rest?.length ?? 0);
  const before = at === 0 ? "" : /[\r\n]/.test(content.charAt(at - 1)) ? lineEnd : lineEnd + lineEnd;
  const after = at === end && end < content.length ? lineEnd : "";
  return { start: at, end: at, text: before + texts.join(lineEnd + lineEnd) + lineEnd + after };
}

function pair(old: PlacedBlock[], now: PlacedBlock[]) {
  const round = (key: (block: PlacedBlock) => unknown[]) => {
    const wanted = (block: PlacedBlock): string => JSON.stringify([block.name, ...key(block)]);
    return { wanted, offered: (block: PlacedBlock) => [wanted(block)] };
  };
  const rounds = [
    round((each) => [each.interior, each.section.path]),
    round((each) => [each.interior]),
    round((each) => [each.section.path]),
    round(() => []),
  ];
  return pairInRounds(old, now, rounds);
}

/** The new document with every `[MANUAL]` block of the old one in it, and what was done for each. */
export function restoreBlocks(target: Document, old: Document): { content: string; blocks: RestoredBlock[] } {
  const [before, now] = [read(old), read(target)];
  const pairs = pair(before.blocks, now.blocks);
  const findSection = sectionFinder(now.sections, before.sections);
  const edits: Edit[] = [];
  const returning: { home: Section | undefined; text: string }[] = [];
  const blocks = before.blocks.map((block): RestoredBlock => {
    const described = { name: block.name, text: interiorOf(old.content, block) };
    const partner = pairs.get(block)?.partner;
    if (partner?.interior === block.interior) return { ...described, outcome: "preserved" };
    if (partner) {
      edits.push({ start: partner.opening.end, end: partner.closing.start, text: described.text });
      return { ...described, outcome: "restored", replaced: interiorOf(target.content, partner) };
    }
    const home = findSection(block.section);
    returning.push({ home, text: old.content.slice(block.start, block.end) });
    return { ...described, outcome: home ? "restored" : "orphaned" };
  });
  const stretchOf = (home: Section): Span => {
    // Inside a generated block the text would be overwritten, so it goes after that block.
    const around = lastBefore(now.generated, home.end);
    return around && around.end > home.end
      ? { start: around.start, end: target.content.indexOf("\n", around.end) + 1 || target.content.length }
      : home;
  };
  const lastSection = now.sections.at(-1);
  const ordered = [...returning.filter(({ home }) => home), ...returning.filter(({ home }) => !home)];
  for (const [home, group] of groupBy(ordered, (each) => each.home ?? lastSection)) {
    const texts = group.map(({ text }) => text);
    if (home) edits.push(insertion(target.content, stretchOf(home), texts));
  }
  const content = applyEdits(target.content, edits);
  if (edits.length > 0) requireAllStand(before.blocks, { name: target.name, content });
  requireNoDoubtfulMarkers(old, content);
  return { content, blocks };
}

/** A code fence that the new text leaves open can pair with one in a block, and turn a marker into an example. */
function requireAllStand(old: PlacedBlock[], restored: Document): void {
  const pairs = pair(old, read(restored).blocks);
  const lost = old.find((block) => pairs.get(block)?.partner.interior !== block.interior);
  if (lost === undefined) return;
  const message = `${restored.name}: the block "${lost.name}" would end up inside code`;
  throw new DriftkitError("markers-broken", message, "Close the open code fence or code span. Nothing was written.");
}
