import { groupBy, remember } from "../../core/collections.js";
import { isVisible } from "../../structure/model.js";
import { isRelevant } from "../../structure/project.js";
import { isDeclarationFile, isOtherBuild, isOutOfScope, isVendored } from "../../structure/scope.js";
import type { Located } from "../../structure/surface/locate.js";
import { type PublicSymbol, Surface, symbolKey } from "../../structure/surface/surface.js";
import type { Baseline, OldOffer, OldSurface } from "./baseline.js";
import type { FileHistory } from "./files.js";
import type { Survey } from "./survey.js";

const NOTHING_READ: OldSurface = { offers: [], files: [], routesTo: () => "", doubts: new Map() };

/**
 * The public surface of both sides, less the files that cannot have changed it: those with the same content
 * that are reached in the same ways. That is why a run parses little more than the changed files.
 */
export class Surfaces {
  private readonly oldByDeclaration: Map<string, OldOffer[]>;
  private readonly newByDeclaration: Map<string, PublicSymbol[]>;
  /** Public now, and not before under this name in this file. */
  readonly fresh: Set<PublicSymbol>;
  private readonly freshByName: Map<string, PublicSymbol[]>;
  /** Public before, and not now under this name in this file. */
  readonly lost: OldOffer[];

  private constructor(
    readonly before: OldSurface,
    readonly now: Surface,
    history: FileHistory,
  ) {
    const keyNow = ({ file, name }: OldOffer): string => symbolKey(history.pathNow(file) ?? file, name);
    const known = new Set(before.offers.map(keyNow));
    this.fresh = new Set([...now.symbols].flatMap(([key, symbol]) => (known.has(key) ? [] : symbol)));
    this.freshByName = groupBy(this.fresh, ({ name }) => name);
    this.lost = before.offers.filter((offer) => !now.symbols.has(keyNow(offer)) && !now.isDeferred(offer.file));
    this.oldByDeclaration = groupBy(before.offers, ({ file, declared }) => symbolKey(file, declared));
    this.newByDeclaration = groupBy(now.symbols.values(), ({ definition }) =>
      symbolKey(definition.file, definition.name),
    );
  }

  static async of(baseline: Baseline, survey: Survey, history: FileHistory): Promise<Surfaces> {
    const { project, entryPoints } = survey;
    const rerouted = new Set<string>();
    const verdicts = new Map<string, boolean>();
    // With a map, only its own symbols are compared, so of any other file only the names matter.
    const offersTheSame = (file: string): boolean => {
      const digest = survey.map && baseline.has(file) && project.tree.has(file) ? project.namesDigest(file) : "";
      return digest !== "" && digest === baseline.namesDigest(file);
    };
    const mayPassOver = !survey.isThorough && !baseline.isPartial;
    const isQuiet = (file: string): boolean =>
      mayPassOver &&
      !rerouted.has(file) &&
      remember(verdicts, file, () => history.isUnchanged(file) || offersTheSame(file));
    const isRead = isRelevant(project.registry);
    const matters = (file: string): boolean =>
      isRead(file) && !isVendored(file) && (baseline.has(file) || !isOutOfScope(file));
    const isStill =
      survey.map &&
      mayPassOver &&
      project.tree.paths.every((file) => !matters(file) || isQuiet(file)) &&
      baseline.paths.every((file) => project.tree.has(file) || !matters(file) || isQuiet(file));
    if (isStill) return new Surfaces(NOTHING_READ, Surface.unread(project), history);
    const files = survey.visibleFiles(project.tree);
    const both = () => Promise.all([baseline.surface(isQuiet), Surface.of(project, { entryPoints, files, isQuiet })]);
    const [before, now] = await both();
    const differing = [...before.files, ...now.files()].filter(
      (file) => isQuiet(file) && before.routesTo(file) !== now.routesTo(file),
    );
    if (differing.length === 0) return new Surfaces(before, now, history);
    for (const file of differing) rerouted.add(file);
    return new Surfaces(...(await both()), history);
  }

  /** Whether no public name can have come or gone. */
  get isStill(): boolean {
    return this.before === NOTHING_READ;
  }

  /** The names under which a top-level declaration was public. */
  offersBefore(file: string, declared: string): OldOffer[] {
    return this.oldByDeclaration.get(symbolKey(file, declared)) ?? [];
  }

  offersNow(file: string, declared: string): PublicSymbol[] {
    return this.newByDeclaration.get(symbolKey(file, declared)) ?? [];
  }

  /**
   * Whether a symbol that was public still is, though the surface does not list it because its file was left out.
   * A deferred file offers the names that it did before, so it offers none that has just arrived in it.
   */
  isUnlisted({ file, path, declarations }: Located, old: Pick<Located, "file" | "path">): boolean {
    if (this.now.isDeferred(file)) return file === old.file && path[0] === old.path[0];
    return this.now.routesTo(file) === "" && !this.now.isGoverned(file) && declarations.some(isVisible);
  }

  /** Where an entry point offers a name that it offered before, that is the same export, wherever it lives now. */
  successorOf({ name, file, isFromEntry }: OldOffer): PublicSymbol | undefined {
    // A deferred file still offers the name itself.
    const candidates = isFromEntry && !this.now.isDeferred(file) ? (this.freshByName.get(name) ?? []) : [];
    const offered = candidates.filter(({ entries }) => entries.size > 0);
    // Code is followed to code, and types to types, where a package ships both.
    const alike = offered.find(({ definition }) => isDeclarationFile(definition.file) === isDeclarationFile(file));
    if (alike || offered.length === 0) return alike;
    return this.now.files().some((other) => isOtherBuild(file, other)) ? undefined : offered[0];
  }
}
