import { namesIn } from "../../api/locate.js";
import { fixedPath } from "../../files/confine.js";
import { readOptionalInput } from "../../files/input.js";
import { nameOf } from "../../files/paths.js";
import { isDistinctive, squeezed } from "../../markdown/common-words.js";
import { readProvenanceMap } from "../../provenance/map.js";
import type { StatedGap } from "../gap-report.js";
import { type InspectedGap, isBlocking } from "./model.js";
import { type Naming, SkillText, type Spot, wordPattern } from "./skill-text.js";
import { structureFaults } from "./structure-faults.js";

const MAX_QUALIFIER = 100;

/** What the map needs for a gap that is closed. */
export interface MapChange extends Pick<InspectedGap, "mapped" | "entry"> {
  /** `update` sets the entry's fields on the row that `mapped` names. `remove` also takes the name from the metadata's exports. */
  action: "add" | "update" | "remove";
  export_name: string;
}

interface Texts {
  before: SkillText;
  after: SkillText;
}
/** `edited` says that the right place has changed, where nothing can tell whether the change is right. */
type Verdict = "closed" | "edited" | (Partial<Spot> & { reason: string });

function openAt(place: Spot | undefined, reason: string): Verdict {
  return { ...(place && { file: place.file, line: place.line }), reason };
}

function fresh(name: string, { before, after }: Texts, part: "text" | "passage"): Naming[] {
  const old = new Set(before.namings(name).map((each) => `${each.file}\0${each[part]}`));
  return after.namings(name).filter((each) => !old.has(`${each.file}\0${each[part]}`));
}

/** A plain word such as `add` may be another thing's member, which must not keep a gap open. */
function meaning({ entry, mapped, import_paths }: InspectedGap, name: string, namings: Naming[]): Naming[] {
  const [word = name, owner] = namesIn(name).reverse();
  if (isDistinctive(word)) return namings;
  if (owner !== undefined) return namings.filter(({ passage }) => wordPattern(owner).test(passage));
  const modules = new Set([entry?.source_file, mapped?.source_file, ...import_paths].join().split(/\W+/));
  return namings.filter(({ text }) =>
    [...text.matchAll(wordPattern(word))].some(({ index }) => {
      const qualifier = /([\w$]+|[)\]])\.$/.exec(text.slice(Math.max(0, index - MAX_QUALIFIER), index))?.[1];
      return qualifier === undefined || modules.has(qualifier);
    }),
  );
}

/** Why a gap's export must not be in the skill, if it must not. */
function reasonToRemove({ reclassified, verification }: InspectedGap): string | undefined {
  if (reclassified) return "users cannot import it";
  if (verification === "rescoped") return "it is out of scope";
  return verification === "missing" ? "the source does not have it" : undefined;
}

/** The tester saw the old mentions and found them too little, so one counts only if it is an entry of its own. */
function judgeNew(gap: InspectedGap, name: string, texts: Texts): Verdict {
  const namings = texts.after.namings(name);
  const isDocumented = gap.provenance_completeness
    ? namings.length > 0
    : namings.some(({ isEntry }) => isEntry) || fresh(name, texts, "text").length > 0;
  return isDocumented ? "closed" : { reason: `document ${name}, outside comments and [MANUAL] blocks` };
}

function judgeModified(gap: InspectedGap, name: string, texts: Texts): Verdict {
  const namings = texts.after.namings(name);
  const [first] = namings;
  if (first === undefined) return gap.entry ? { reason: `document ${name}: the source has it` } : "edited";
  const said = `${gap.title} ${gap.issue} ${gap.remediation}`;
  const passages = namings.map(({ passage }) => passage).join("\n");
  const lacking = gap.parameters.filter(({ name: parameter, optional }) => {
    if (!/^(?!(?:self|cls|this)$)[\w$]+$/.test(parameter)) return false;
    return (!optional || wordPattern(parameter).test(said)) && !wordPattern(parameter).test(passages);
  });
  const isSignature = /signature|param|argument/i.test(said);
  if (isSignature && lacking.length > 0) {
    return openAt(
      first,
      `the text on ${name} lacks ${lacking.map((each) => each.name).join(", ")}; the source has ${gap.signature}`,
    );
  }
  const header = squeezed(gap.signature ?? "").replace(/^[^(]*/, "");
  if (header !== "" && passages.includes(`${name}${header}`) && isSignature) return "closed";
  return fresh(name, texts, "passage").length > 0 ? "edited" : openAt(first, `the text on ${name} is unchanged`);
}

/** One of the documents that the gap names has to change, or any if it names none. */
function judgeEdit({ source, remediation }: StatedGap, { before, after }: Texts): Verdict {
  const files = [...new Set([...before.pages, ...after.pages].map(({ file }) => file))];
  const named = files.filter((file) => `${source} ${remediation}`.includes(nameOf(file)));
  if ((named.length > 0 ? named : files).some((file) => before.textOf(file) !== after.textOf(file))) return "edited";
  return { ...(named[0] && { file: named[0] }), reason: `${named.join(" or ") || "the skill"} has not been edited` };
}

function judgeStructure(gap: InspectedGap, texts: Texts): Verdict {
  const faults = structureFaults(`${gap.title} ${gap.issue}`, texts.after.pages);
  if (faults) return faults[0] ?? "closed";
  const edit = judgeEdit(gap, texts);
  if (/citation/i.test(gap.title)) return edit;
  const [first] = gap.name === null ? [] : texts.after.namings(gap.name);
  const isUntouched = gap.name !== null && first && fresh(gap.name, texts, "passage").length === 0;
  return isUntouched ? openAt(first, `the text on ${gap.name} is unchanged`) : edit;
}

function judgeMetadata(gap: InspectedGap, texts: Texts): Verdict {
  const said = `${gap.title} ${gap.issue}`;
  if (/example/i.test(said)) {
    if (gap.name === null) return judgeEdit(gap, texts);
    const hasExample = fresh(gap.name, texts, "passage").some(({ isExample }) => isExample);
    return hasExample ? "closed" : { reason: `add an example that uses ${gap.name}` };
  }
  // The statistics are counted anew at the end of every update, and never set by hand.
  if (/\bstats\b|statistics/i.test(said)) return "closed";
  const [before, after] = [texts.before, texts.after].map(({ folder }) =>
    squeezed(readOptionalInput(fixedPath(folder, "metadata.json"))?.content ?? ""),
  );
  if (before !== after) return "edited";
  return /metadata/i.test(said)
    ? { file: "metadata.json", reason: "metadata.json has not been edited" }
    : judgeEdit(gap, texts);
}

function judge(gap: InspectedGap, texts: Texts): Verdict {
  const { name, change_category } = gap;
  const why = reasonToRemove(gap);
  if (name !== null && why !== undefined) {
    // What the skill already said in passing of an internal symbol may stay.
    const isUndocumented = gap.reclassified && !gap.provenance_completeness;
    const [left] = meaning(gap, name, isUndocumented ? fresh(name, texts, "text") : texts.after.namings(name));
    return left ? openAt(left, `remove ${name}: ${why}`) : "closed";
  }
  if (change_category === "STRUCTURAL_FIX") return judgeStructure(gap, texts);
  if (change_category === "metadata update") return judgeMetadata(gap, texts);
  if (name === null) return judgeEdit(gap, texts);
  return change_category === "NEW_EXPORT" ? judgeNew(gap, name, texts) : judgeModified(gap, name, texts);
}

function mapChangeOf(
  { name, mapped, entry, verification, reclassified }: InspectedGap,
  { after }: Texts,
): MapChange | null {
  if (name === null) return null;
  const export_name = mapped?.export_name ?? name;
  const isGone =
    verification === "rescoped" || verification === "missing" || (reclassified && after.namings(name).length === 0);
  if (isGone) return { action: "remove", export_name, mapped, entry: null };
  if (entry === null || reclassified) return null;
  return { action: mapped ? "update" : "add", export_name, mapped, entry: { ...entry, export_name } };
}

/** Says which gaps a draft still leaves open, from its text alone, and what the map needs for each of the others. */
export function gapsInDraft(
  { gaps, unclassified }: { gaps: InspectedGap[]; unclassified: StatedGap[] },
  { old, next, oldMap }: { old: string; next: string; oldMap: string },
) {
  const map = readProvenanceMap(oldMap);
  const warnings: string[] = [];
  const texts = { before: new SkillText(old, map), after: new SkillText(next, map, warnings) };
  const open: { subject: string; file: string | null; line: number | null; reason: string }[] = [];
  const changes: MapChange[] = [];
  const record = ({ id }: StatedGap, verdict: Verdict, change: MapChange | null): void => {
    if (typeof verdict === "object") open.push({ file: null, line: null, subject: id, ...verdict });
    else if (change) changes.push(change);
    if (verdict === "edited")
      warnings.push(`${id}: its text was edited; test the skill again to see whether that mends it`);
  };
  for (const gap of gaps) record(gap, judge(gap, texts), mapChangeOf(gap, texts));
  for (const gap of unclassified) {
    if (isBlocking(gap)) record(gap, judgeEdit(gap, texts), null);
    else warnings.push(`${gap.id} was not judged: ${gap.title}`);
  }
  return { open, changes, warnings };
}
