import * as z from "zod/mini";
import { namesIn } from "../../api/locate.js";
import { sortedSet } from "../../core/collections.js";
import { DriftkitError } from "../../core/errors.js";
import { count, fieldsFor, strings } from "../../files/fields.js";
import { type Input, requireWritable } from "../../files/input.js";
import { withLockAsync } from "../../files/lock.js";
import { pathKey } from "../../files/paths.js";
import { writeFiles } from "../../files/write.js";
import { type Detected, Detection, type DetectOptions } from "../changes/detect.js";
import { pinOf, readProvenanceMap } from "../map.js";
import { acceptedChanges } from "./accept-plan.js";
import { documentedAdditions, olderExports, untrackedPromotions } from "./additions.js";
import { Choice, type ChoiceOptions } from "./choice.js";
import { linesNaming, mendCitations, namesFile, skillDocuments, withCitedPlaces } from "./documents.js";
import { planAccept, settleEntries } from "./plan-accept.js";
import { namesOfferedWith } from "./recordable.js";
import { isUneventful } from "./settle-entries.js";
import { planSkillPackage } from "./skill-package.js";
import { requireOwnFolder } from "./version-folder.js";

const MAX_LISTED = 20;

/** The first of a list, and how many there are in all. */
export const excerpt = z.object({ count, first: strings });

export const acceptResult = z.extend(acceptedChanges, {
  written: z.boolean(),
  /** With `documented`: the new exports and files that were accepted without an entry. */
  undocumented: z.optional(z.object(fieldsFor(["exports", "files"], count))),
  /** Every copy that was written to the skill, and every one that was deleted, by its path there. */
  copied: z.optional(strings),
  deleted: z.optional(strings),
  /** Each path with its reason. */
  not_copied: z.optional(excerpt),
  citations: z.optional(z.object({ fixed: count, left: excerpt })),
  /** `still_named` are the lines of the skill's documents that have the old one. */
  version: z.optional(z.object({ from: z.string(), to: z.string(), still_named: excerpt })),
  warnings: z.optional(strings),
});
export type AcceptedRecord = z.infer<typeof acceptResult>;

export interface AcceptOptions
  extends ChoiceOptions,
    Pick<DetectOptions, "sourceRoot" | "from" | "brief" | "registry" | "progress"> {
  provenanceMap: string;
  skillPackage?: string | undefined;
  fixCitations?: boolean;
  dryRun?: boolean;
}

export function excerptOf(list: readonly string[]): z.infer<typeof excerpt> {
  return { count: list.length, first: list.slice(0, MAX_LISTED) };
}

/** A line of a document that is wrong. `names` are the words of the source that it is about. */
export interface WrongLine {
  names: readonly string[];
}

/** Judges a skill's documents. `from` is the commit that they were written for, where git has it. */
export type DocumentJudge = (documents: readonly Input[], from: string | undefined) => Promise<readonly WrongLine[]>;

/** The changed symbols that a wrong line is about. Their prose was plainly not checked. */
function stillWrong({ symbols }: Detected, lines: readonly WrongLine[]): string[] {
  const words = new Set(lines.flatMap(({ names }) => names));
  return symbols.flatMap((diff) =>
    diff.kind !== "unverifiable" && !isUneventful(diff) && words.has(namesIn(diff.old.name).at(-1) ?? "")
      ? diff.old.name
      : [],
  );
}

async function accept(
  options: AcceptOptions,
  given: Choice,
  judge: DocumentJudge | undefined,
): Promise<AcceptedRecord> {
  const { skillPackage, documented, fixCitations = false, dryRun } = options;
  const map = readProvenanceMap(options.provenanceMap);
  const detection = new Detection(options, map);
  const found = await detection.run();
  const api = await detection.wholeApi();
  const { source, scope } = detection;
  const warnings: string[] = [];
  const read = skillPackage === undefined ? [] : skillDocuments(skillPackage, map, warnings);
  const pin = pinOf(found.baseline?.commit);
  const from = pin && source.findRevision(pin)?.commit;
  const wrong = (read.length > 0 && (await judge?.(read, from))) || [];
  const choice = documented ? given.without(stillWrong(found, wrong)) : given;
  const mended = mendCitations(read, map, found, settleEntries(api, found, map, choice), fixCitations);
  // A stale citation may stand on another symbol's line, so the documents are read as mended.
  const { documents } = mended;
  warnings.push(...mended.warnings);
  const detected = { ...found, symbols: withCitedPlaces(found.symbols, documents, map, api) };
  const promoted = untrackedPromotions(detection).filter((path) => choice.takesFile(path));
  const strangers = choice
    .strangers(detected.symbols, detected.newExports, detected.report)
    .filter((name) => !promoted.some((path) => pathKey(path) === pathKey(name)));
  const plan = await planAccept(detection, detected, map, choice, {
    ...(documented &&
      skillPackage !== undefined &&
      (await documentedAdditions(skillPackage, documents, detection, warnings))),
    older: await olderExports(strangers, documents, detection),
    promoted,
  });
  if (!plan.isRepair) requireOwnFolder(options, map, { root: source.root, repository: source.disk.repository });
  const asked = new Set(documented ? [] : plan.result.files);
  const skill =
    skillPackage === undefined
      ? undefined
      : planSkillPackage(skillPackage, detection, map, plan, {
          isWanted: (path, copy) => asked.has(path) || namesFile(documents, path, [copy]),
          offered: namesOfferedWith(scope, api, new Set(plan.next.entries.map((row) => String(row.export_name)))),
        });
  warnings.push(...plan.warnings, ...(skill?.warnings ?? []));
  // The map goes last: a run that is killed before that can simply be repeated.
  const writes = [...mended.writes, ...(skill?.writes ?? []), ...plan.writes];
  if (!dryRun) {
    writeFiles(writes);
    skill?.removeOldCopies();
  }
  const notCopied = [...plan.secrets.map((path) => `${path}: it may hold a secret`), ...(skill?.notCopied ?? [])];
  const version = skill?.version;
  return {
    ...plan.result,
    written: !dryRun && writes.length > 0,
    ...(documented && { undocumented: plan.passedOver }),
    ...(skill?.copied.length && { copied: sortedSet(skill.copied) }),
    ...(skill?.obsolete.length && { deleted: sortedSet(skill.obsolete) }),
    ...(notCopied.length > 0 && { not_copied: excerptOf(notCopied) }),
    ...((fixCitations || mended.left.length > 0) && {
      citations: { fixed: mended.fixed, left: excerptOf(mended.left) },
    }),
    ...(version && { version: { ...version, still_named: excerptOf(linesNaming(documents, version.from)) } }),
    ...(warnings.length > 0 && { warnings: [...new Set(warnings)] }),
  };
}

/** Brings a map up to the source, for the changes that the caller has checked the prose against. */
export async function acceptProvenance(options: AcceptOptions, judge?: DocumentJudge): Promise<AcceptedRecord> {
  const { provenanceMap, skillPackage, documented, fixCitations = false, dryRun } = options;
  // Where the documents' citations are all mended, the map's lines must all follow.
  const choice = new Choice(options, fixCitations);
  if (skillPackage === undefined && (documented || fixCitations)) {
    const message = `${documented ? "--documented" : "--fix-citations"} needs --skill-package`;
    throw new DriftkitError("usage", message, "Give the folder that holds the skill's documents.");
  }
  return dryRun
    ? accept(options, choice, judge)
    : withLockAsync(requireWritable(provenanceMap), () => accept(options, choice, judge));
}
