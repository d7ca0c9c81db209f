import { sortBy } from "../core/collections.js";
import { boundCode, LONGEST_REFERENCE } from "../documents/bounds.js";
import { whySetAside } from "../context/skipped.js";
import { findChains } from "../documents/examples/index.js";
import { excusesIn } from "../context/passages/index.js";
import type { Document, Ignored, Position } from "../documents/model.js";
import { parseDocument } from "../formats/markdown/parse.js";
import { findDefaults } from "../kinds/default/find.js";
import { findFlags } from "../kinds/flag/find.js";
import { findLinks } from "../kinds/link/find.js";
import { findNames } from "../kinds/name/find/index.js";
import { findPaths } from "../kinds/path/find.js";
import { findRuntimes } from "../kinds/runtime/find.js";
import { findScripts } from "../kinds/script/find.js";
import { findVariables } from "../kinds/env/find.js";

/** Where two find something at one place, the earlier is judged first, and the later only if that settles nothing. */
const FINDERS = [
  // Links.
  findLinks,

  // Paths and scripts.
  findScripts,
  findPaths,

  // Imports, members and arguments.
  findChains,

  // Flags and variables.
  findFlags,
  findVariables,

  // Values.
  findDefaults,
  findRuntimes,

  // Names.
  findNames,
] satisfies ((document: Document) => unknown[])[];

export type Reference = ReturnType<(typeof FINDERS)[number]>[number];

/** All that is judged of a document. It is plain JSON. */
export interface Claims {
  references: Reference[];
  ignored: Ignored[];
  /** Where code or a reference starts that is too long to be judged. */
  overlong: Position[];
  /** Why it is checked only when it is named, where its content says so. */
  setAside?: string | undefined;
}

/** A link's query is not judged, so it may have any length. */
function isOverlong(reference: Reference): boolean {
  return (reference.form === "link" ? reference.path + reference.anchor : reference.text).length > LONGEST_REFERENCE;
}

export function claimsOf(content: string, isMdx: boolean): Claims {
  const document = parseDocument(content, isMdx);
  const overlong = boundCode(document);
  const excuseAt = excusesIn(document);
  const found = FINDERS.flatMap((find): Reference[] => find(document)).map((reference) => {
    // A reader follows a link whatever the words around it say.
    const excuse = reference.excuse ?? (reference.kind === "link" ? undefined : excuseAt(reference));
    return excuse === undefined ? reference : { ...reference, excuse };
  });
  return {
    references: sortBy(
      found.filter((reference) => !isOverlong(reference)),
      ({ line }) => line,
      ({ column }) => column,
    ),
    ignored: document.ignored,
    overlong: [...overlong, ...found.filter(isOverlong).map(({ line, column }) => ({ line, column }))],
    setAside: whySetAside(document),
  };
}
