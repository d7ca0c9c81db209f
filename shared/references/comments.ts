import { excusesIn } from "../context/passages/index.js";
import { countWhere, sortBy } from "../core/collections.js";
import { boundCode, LONGEST_REFERENCE } from "../documents/bounds.js";
import { type Document, indexAt } from "../documents/model.js";
import type { Found, Reference } from "../documents/reference.js";
import type { Question } from "../evidence/model.js";
import { LISTED_KINDS } from "../kinds/comment/listed.js";
import { commentNameKind } from "../kinds/comment/names.js";
import { OTHER_SIGNATURES } from "../kinds/comment/rules.js";
import { KINDS } from "../kinds/index.js";

/** Finds the references in a source file's doc comments. */

/** The forms that are judged in a comment's examples. The others are not precise there: see `COMMENT_PROSE`. */
const IN_EXAMPLES = new Set<string>(["import", "member", "argument", "syntax"]);
const OF_LINKS = new Set<string>(["symbol", "link", "site-link", "symbol-page"]);

function inExamples(document: Document): Reference[] {
  const { examples } = document;
  if (examples.length === 0) return [];
  const excuseAt = excusesIn(document);
  return KINDS.filter(({ form }) => IN_EXAMPLES.has(form))
    .flatMap((kind) => kind.find(document))
    .filter(({ line }) => line <= (examples[indexAt(examples, (each) => each.line > line)]?.lastLine ?? 0))
    .map((reference) => ({ ...reference, excuse: reference.excuse ?? excuseAt(reference) }));
}

/** `cargo test` compiles Rust's examples, so what is not found in one is most often a macro's, and earlier crates are slow to read. */
export function isWorthHistory({ document, reference }: Question): boolean {
  return !(document.file.endsWith(".rs") && IN_EXAMPLES.has(reference.form));
}

type Listed = ReturnType<(typeof LISTED_KINDS)[number]["find"]>[number];

const FEWEST_WRONG = 8;

/** No writer slips this often. Such comments were carried over from the code that the file binds or was ported from. */
function isMostlyWrong({ listings = [] }: Document): boolean {
  const wrong = countWhere(listings, ({ entries }) => entries.some(({ declared, opening }) => !declared && !opening));
  return wrong >= FEWEST_WRONG && wrong * 4 >= listings.length;
}

/** What the comments list, with all that needs no verdict: what holds, and what has an excuse. */
export function listedIn(document: Document): Listed[] {
  const listed = LISTED_KINDS.flatMap((kind): Listed[] => kind.find(document));
  if (!isMostlyWrong(document)) return listed;
  return listed.map(({ breakage, ...each }) => (breakage ? { ...each, excuse: OTHER_SIGNATURES.id } : each));
}

export function findInComments(document: Document): Found {
  const overlong = boundCode(document);
  const listed = listedIn(document);
  const wrong = listed.filter(({ breakage }) => breakage);
  const unknown = listed.filter(({ excuse }) => excuse).length;
  const found: Reference[] = [
    ...wrong,
    ...commentNameKind.find(document),
    ...KINDS.filter(({ form }) => OF_LINKS.has(form)).flatMap((kind) => kind.find(document)),
    ...inExamples(document),
  ];
  return {
    references: sortBy(
      found.filter(({ text }) => text.length <= LONGEST_REFERENCE),
      ({ line }) => line,
      ({ column }) => column,
    ),
    settled: { holds: listed.length - wrong.length - unknown, unknown },
    ignored: document.ignored,
    overlong,
    resemblance: { is: [], fits: [] },
  };
}
