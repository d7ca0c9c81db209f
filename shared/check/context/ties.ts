import type { Place } from "../../api/model.js";
import { groupBy } from "../../core/collections.js";
import type { Change } from "../../diff/change.js";
import type { Found } from "../../diff/model.js";
import type { Reference } from "../../documents/reference.js";
import type { SymbolChange } from "./changes.js";

/** Finds the change to a symbol that explains why a reference does not hold. */

export interface Tie {
  change: SymbolChange;
  /** The symbol's member in which it happened. */
  member: string | undefined;
}

interface Loss extends Tie {
  /** The name that went, or for another number of arguments the callee's, with `()`. */
  key: string;
  /** The declarations in which a judge may have looked for it. Empty for a module's own symbol. */
  owners: string[];
}

const LOSSES = new Set(["parameter-removed", "parameter-renamed", "member-removed"]);
const ARITIES = new Set(["parameter-added", "parameter-removed"]);

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

function lossesIn(change: SymbolChange, { old, now }: Found, { kind, subject, via, detail }: Change): Loss[] {
  const owners = [old.name, ...now.path, ...wordsIn(via ?? "")];
  const member = kind.startsWith("member-") && via === undefined ? subject : undefined;
  const keys = [
    ...(LOSSES.has(detail.kind) ? wordsIn(detail.path.at(-1) ?? "").slice(0, 1) : []),
    ...(ARITIES.has(detail.kind) ? [`${member ?? now.path.at(-1)}()`] : []),
    ...(ARITIES.has(detail.kind) && /^(?:constructor|__init__)$/.test(member ?? "") ? [`${now.path.at(-1)}()`] : []),
  ];
  return keys.map((key) => ({ change, member, key, owners }));
}

function lossesOf(change: SymbolChange): Loss[] {
  const { diff } = change;
  if (diff.kind === "found" && diff.newName === undefined)
    return diff.changes.filter(({ isBreaking }) => isBreaking).flatMap((each) => lossesIn(change, diff, each));
  const [key = "", ...owners] = wordsIn(diff.old.name).reverse();
  return [{ change, member: undefined, key, owners }];
}

function keyOf(reference: Reference, owner: Place | undefined): string | undefined {
  const isCount = reference.kind === "argument" && !("keys" in reference && reference.keys);
  if (isCount) return owner && `${owner.path.at(-1)}()`;
  return wordsIn(reference.text.replace(/[(<=].*/s, "")).at(-1);
}

export class Ties {
  private readonly losses: Map<string | undefined, Loss[]>;

  constructor(changes: readonly SymbolChange[]) {
    this.losses = groupBy(changes.flatMap(lossesOf), ({ key }) => key);
  }

  /** A word that is too plain for a judge to miss is still a recorded symbol's, where the line names it as `init` saw it. */
  ofPlainName(file: string, { kind, text, line, excuse }: Reference): Tie[] {
    if (kind !== "name" || excuse !== undefined) return [];
    return (this.losses.get(text) ?? []).filter(
      ({ change: { source, diff }, owners }) =>
        owners.length === 0 &&
        source?.documents
          .get(file)
          ?.mentionsOf(diff.old)
          .some((each) => each.line === line),
    );
  }

  /** A record speaks only for its own source's documents. */
  of(file: string, reference: Reference, owner: Place | undefined): Tie[] {
    if (!["name", "import", "argument"].includes(reference.kind)) return [];
    return (this.losses.get(keyOf(reference, owner)) ?? []).filter(
      ({ change: { source }, owners }) =>
        (source === undefined || source.documents.get(file) !== undefined) &&
        (reference.kind === "import"
          ? owners.length === 0
          : owner === undefined || owner.path.some((name) => owners.includes(name))),
    );
  }
}
