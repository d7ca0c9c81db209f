import { exceptions, rule } from "../../context/rule.js";
import { holds, unknown } from "../../evidence/model.js";
import { folderOf } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { codeWithString, codeWithWord } from "../../project/mentions.js";
import { occurrenceOf } from "../../project/name-sites.js";
import type { Keys } from "../../project/settings/model.js";
import { isSchema } from "../../project/settings/schemas.js";
import type { Absence, Kind } from "../kind.js";
import { NAME_MISSING } from "../name/index.js";
import { soleNeighbour } from "../neighbour.js";
import { OTHER_EDITION } from "../other-edition.js";
import { didYouMean } from "../suggestion.js";
import { findSettings, type SettingReference } from "./find.js";
import { keysBeside, type Reading, readingsOf } from "./sample.js";

interface Detail extends Pick<Keys, "owner" | "names" | "closed"> {
  /** The file of the schema or of the top-level type. */
  file: string;
}
type Case = Absence<SettingReference, Detail>;

const OPEN_SETTINGS = rule({
  id: "open-settings",
  principle: "unsupplied",
  reason: "the configuration may take other keys at this place",
  example: "A key beside those of a struct that flattens a map into itself",
});

/** The defaults that lie beside a lenient schema, as a Helm chart's values do, may be ahead of it. */
function isSetBeside(facts: ProjectFacts, schema: string, key: string): boolean {
  const isDefaults = (path: string): boolean =>
    path !== schema && folderOf(path) === folderOf(schema) && schema.startsWith(path.replace(/\w+$/, ""));
  return facts.filesMentioning(key).some((path) => isDefaults(path) && occurrenceOf(facts, path, key) === "declared");
}

function isReadByHand({ reference: { text }, absent: { detail }, present: { facts } }: Case): boolean {
  // A strict schema that has the key at another place is not behind the code.
  const isKey = (): boolean => [`"${text}":`, ` ${text}:\n`].some((key) => facts.textOf(detail.file).includes(key));
  if (isSchema(detail.file) && detail.closed === "declared" && isKey()) return false;
  if (isSchema(detail.file) && detail.closed === "assumed" && isSetBeside(facts, detail.file, text)) return true;
  return (isSchema(detail.file) || detail.closed === "assumed" ? codeWithWord : codeWithString).any(facts, text);
}

const STAND_IN = /^(?![a-zA-Z][\w-]*$)|^(?:x-|(?:my|your|some|other|foo|bar|example)(?![a-z])|key\d?$)/;

/** Whether it is a key at the top of a sample, whose first item is a YAML anchor. */
function holdsAnchors({ reference: { path, line }, present: { facts, document } }: Case): boolean {
  return path.length === 1 && /^\s*(?:- |[\w-]+: )&\w/.test(facts.linesOfPage(document)[line] ?? "");
}

export const settingKind = {
  form: "setting",
  reports: NAME_MISSING,
  find: findSettings,
  isMeant(reference, setting) {
    const [best] = readingsOf(reference, setting);
    const keys = best && keysBeside(best, reference.path);
    return keys !== undefined && keys.names.length > 0;
  },
  test(reference, setting) {
    const readings = readingsOf(reference, setting);
    const places = readings.flatMap((reading) => {
      const keys = keysBeside(reading, reference.path);
      return keys ? { ...keys, file: reading.file } : [];
    });
    const holder = places.find((keys) => keys.has(reference.text));
    if (holder) return holds(`${holder.owner} has it`);
    const [best] = places;
    // Another type that the sample fits may hold anything at this place.
    const isUnread = (reading: Reading): boolean =>
      keysBeside(reading, reference.path) === undefined && reading.keys.has(reference.path[reading.skipped] ?? "");
    if (best === undefined || places.some(({ closed }) => closed === "no") || readings.some(isUnread))
      return unknown(OPEN_SETTINGS);
    const { owner, names, closed, file } = best;
    return { state: "absent", isClosed: true, detail: { owner, names, closed, file } };
  },
  cases: (absence) => [absence],
  exceptions: [
    OTHER_EDITION,
    ...exceptions<Case>([
      {
        id: "stand-in-key",
        principle: "asserted",
        reason: "it is a stand-in, a comment or a holder of YAML anchors, and no setting",
        example: "`my_option`, `<name>`, `_comment` or `x-defaults`",
        applies: (each) => STAND_IN.test(each.reference.text) || holdsAnchors(each),
      },
      {
        id: "key-read-by-hand",
        principle: "unsupplied",
        reason: "the schema or the type lacks it, but the code has its name and may read it in another way",
        example: '`wick`, where the code moves `raw["wick"]` to a newer key before it loads the file',
        applies: isReadByHand,
      },
    ]),
  ],
  describe({ reference, absent: { detail } }) {
    const above = reference.path.slice(0, -1).join(".");
    const message = `\`${reference.text}\` is not a setting${above && ` under \`${above}\``}: ${detail.owner} has no such key there`;
    return didYouMean(message, reference, soleNeighbour(reference.text, detail.names));
  },
} satisfies Kind<SettingReference, Detail, Case>;
