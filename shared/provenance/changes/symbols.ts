import { groupBy } from "../../core/collections.js";
import { type Change, compareSymbols } from "../../structure/compare.js";
import { pairAlike } from "../../structure/likeness.js";
import { doubtAbout, isVisible, type Shape } from "../../structure/model.js";
import { descend, type Located, Locator } from "../../structure/surface/locate.js";
import { type PublicSymbol, symbolKey } from "../../structure/surface/surface.js";
import type { MapEntry } from "../map.js";
import { arrivalsFor } from "./arrivals.js";
import type { Baseline, OldOffer, OldSymbol } from "./baseline.js";
import { type FileHistory, tooManyPairs } from "./files.js";
import type { Surfaces } from "./surfaces.js";
import type { Survey } from "./survey.js";
import { damageIn, likenessOf } from "./tree-baseline.js";

/** What is known of a symbol that was there. */
export type Past =
  OldSymbol | (Pick<OldSymbol, "name" | "entry" | "file" | "shapes"> & { line: number | null; likeness?: undefined });

export type Fate =
  /** It is still there: unchanged, moved, modified, or with `newName` renamed. */
  | { kind: "found"; old: Past; now: Located; changes: Change[]; newName?: string }
  | { kind: "removed" | "unexported"; old: Past }
  /** `now` is the symbol, where only its old side is unknown. */
  | {
      kind: "unverifiable";
      name: string;
      entry: MapEntry | undefined;
      file: string | null;
      reason: string;
      now?: Located | undefined;
      /** The old side, where only the new one is unknown. */
      symbol?: OldSymbol;
      /** Whether the baseline itself says that there is nothing to compare. */
      isSettled?: boolean;
    };

export function unverifiable(
  old: OldSymbol | (Pick<Past, "name" | "entry"> & { file: string | null; likeness?: undefined }),
  reason: string,
): Fate & { kind: "unverifiable" } {
  const { name, entry, file } = old;
  return { kind: "unverifiable", name, entry, file, reason, ...(old.likeness && { symbol: old }) };
}

export function locatedOf({ definition }: PublicSymbol): Located {
  return { ...definition, path: [definition.name] };
}

function keyOf({ file, path }: Pick<Located, "file" | "path">): string {
  return symbolKey(file, path.join("."));
}

function damageOf(shapes: readonly Shape[]): string {
  return shapes.map(({ damage = "" }) => damage).join("");
}

/** How a symbol was offered, and how it is now. */
interface Naming {
  offer?: OldOffer | undefined;
  offered?: PublicSymbol | undefined;
  newName?: string;
}

/** Finds what became of each old symbol. */
export class SymbolTracker {
  readonly warnings: string[] = [];
  private readonly locator: Locator;

  constructor(
    private readonly baseline: Baseline,
    private readonly survey: Survey,
    private readonly history: FileHistory,
    private readonly surfaces: Surfaces,
  ) {
    this.locator = new Locator(survey.project);
  }

  async track(symbols: readonly OldSymbol[]): Promise<Fate[]> {
    const fates = await Promise.all(symbols.map((symbol) => this.follow(symbol)));
    const lost = symbols.filter((_, index) => fates[index] === undefined);
    const settled = fates.filter((fate) => fate !== undefined);
    return [...settled, ...(await this.search(lost, settled))];
  }

  /** The offer through which a symbol was public: the one of its own name, if there is one. */
  private offerOf({ name, file, path }: OldSymbol): OldOffer | undefined {
    const offers = this.surfaces.offersBefore(file, path[0]);
    return offers.find((offer) => offer.name === name) ?? offers.find((offer) => offer.name === path[0]) ?? offers[0];
  }

  /** Looks where the symbol was, and where its names lead now. Undefined where it is in none of those places. */
  private async follow(old: OldSymbol): Promise<Fate | undefined> {
    const offer = this.offerOf(old);
    const members = old.path.slice(1);
    const file = this.history.pathNow(old.file);
    const offered =
      offer && (this.surfaces.now.symbols.get(symbolKey(file ?? "", offer.name)) ?? this.surfaces.successorOf(offer));
    const now = (offered && descend(locatedOf(offered), members)) ?? (await this.inPlace(old, file));
    if (now === undefined) return this.doubt(old, [file, this.citedFileNow(old)]);
    if (members.length > 0 && old.shapes.some(isVisible) && !now.declarations.some(isVisible))
      return { kind: "unexported", old };
    if (offer === undefined || offered !== undefined || this.surfaces.isUnlisted(now, old))
      return this.compare(old, now, { offer, offered });
    return this.withdrawn(old, now, offer);
  }

  /** The fate of a symbol that is still defined, though its offer is gone. */
  private async withdrawn(old: OldSymbol, now: Located, offer: OldOffer): Promise<Fate> {
    const offers = this.surfaces.offersNow(now.file, now.path[0]);
    const alias = offers.find((each) => this.surfaces.fresh.has(each));
    if (alias?.name === offer.name || (offers.length > 0 && old.entry && old.name !== offer.name))
      return this.compare(old, now);
    if (alias) return this.compare(old, now, { newName: alias.name });
    return (await this.doubt(old, [...this.surfaces.now.doubts.keys()])) ?? { kind: "unexported", old };
  }

  private citedFileNow({ entry }: OldSymbol): string | undefined {
    const cited = entry?.source_file ? this.baseline.find(entry.source_file) : undefined;
    return cited && this.history.pathNow(cited);
  }

  private async inPlace(old: OldSymbol, file: string | undefined): Promise<Located | undefined> {
    const cited = this.citedFileNow(old);
    const declared = file === undefined ? undefined : await this.locator.declared(file, old.path);
    if (cited === undefined || (declared && cited === file)) return declared;
    const found = await this.locator.find(cited, old.name);
    // A loose spelling must not land on another symbol that happens to share its last name.
    return found?.path.length === old.path.length ? found : declared;
  }

  /** Unverifiable, where one of the files has a syntax error that the baseline lacked, or cannot be parsed. */
  private async doubt(old: OldSymbol, files: (string | undefined)[]): Promise<Fate | undefined> {
    const { project } = this.survey;
    for (const file of files.filter((each) => each !== undefined)) {
      const reason = doubtAbout(await project.structureOf(file));
      if (reason === undefined) continue;
      const isOld = this.baseline.has(file) && (await this.baseline.damageOf(file)) === (await damageIn(project, file));
      if (!isOld) return unverifiable(old, file === old.file ? reason : `${file}: ${reason}`);
    }
    return undefined;
  }

  private async compare(old: OldSymbol, now: Located, { offer, offered, newName }: Naming = {}): Promise<Fate> {
    if (damageOf(old.shapes) !== damageOf(now.declarations)) {
      const reason = damageOf(now.declarations)
        ? doubtAbout(await this.survey.project.structureOf(now.file))
        : undefined;
      return { ...unverifiable(old, reason ?? "in the baseline: syntax error"), now: reason ? undefined : now };
    }
    const namedArguments = this.survey.project.registry.forPath(now.file)?.header.namedArguments ?? false;
    const changes = compareSymbols(old.shapes, now.declarations, { namedArguments });
    const lostForm = offered && [...(offer?.forms ?? [])].find((form) => !offered.forms.has(form));
    if (lostForm) changes.push({ kind: "modifier-changed", subject: `${lostForm} export`, breaking: true });
    if (old.entry && changes.length === 0 && now.declarations[0].kind === "reexport") {
      return { ...unverifiable(old, `it is defined outside the source: ${now.declarations[0].signature}`), now };
    }
    return { kind: "found", old, now, changes, ...(newName !== undefined && { newName }) };
  }

  /** Pairs the symbols that are gone with those that came, by their content. */
  private async search(lost: OldSymbol[], settled: Fate[]): Promise<Fate[]> {
    if (lost.length === 0) return [];
    const taken = new Set(settled.flatMap((fate) => (fate.kind === "found" ? keyOf(fate.now) : [])));
    const { baseline, survey, history, surfaces } = this;
    const candidates = await arrivalsFor(lost, { baseline, survey, history, surfaces });
    const arrivals = candidates.filter((each) => !taken.has(keyOf(each)));
    // Entries that spell one symbol in two ways share its fate.
    const groups = [...groupBy(lost, keyOf).values()];
    const gone = await Promise.all(
      groups.map(async (group) => ({
        group,
        name: group[0].path.join("."),
        place: this.history.pathNow(group[0].file) ?? "",
        likeness: await group[0].likeness(),
      })),
    );
    const come = await Promise.all(
      arrivals.map(async (now) => ({
        now,
        name: now.path.join("."),
        place: now.file,
        likeness: await likenessOf(this.survey.project, now),
      })),
    );
    const { pairs, isSkipped } = pairAlike(
      gone.filter(({ likeness }) => likeness.size > 0),
      come,
      false,
    );
    if (isSkipped) this.warnings.push(tooManyPairs("exports"));
    return Promise.all(gone.flatMap((each) => each.group.map((old) => this.conclude(old, pairs.get(each)?.now))));
  }

  private conclude(old: OldSymbol, now: Located | undefined): Fate | Promise<Fate> {
    if (now === undefined) return { kind: "removed", old };
    const isRenamed = now.path.join() !== old.path.join();
    const offers = this.surfaces.offersNow(now.file, now.path[0]);
    const isHidden = this.offerOf(old) !== undefined && offers.length === 0 && !this.surfaces.isUnlisted(now, old);
    if (isHidden) return { kind: isRenamed ? "removed" : "unexported", old };
    const newName = now.path.length === 1 ? (offers[0]?.name ?? now.path[0]) : now.path.join(".");
    return this.compare(old, now, isRenamed ? { newName } : {});
  }
}
