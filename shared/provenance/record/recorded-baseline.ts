import { isRecord, remember } from "../../core/collections.js";
import { pathKey } from "../../files/paths.js";
import { own } from "../../files/store.js";
import { validate } from "../../files/validate.js";
import type { Likeness } from "../../structure/likeness.js";
import { VISIBILITY_ROUTE } from "../../structure/surface/surface.js";
import { textDigest } from "../../trees/tree.js";
import type { Baseline, OldSurface, OldSymbol } from "../changes/baseline.js";
import type { Survey } from "../changes/survey.js";
import type { MapEntry } from "../map.js";
import {
  contentOf,
  decodeFile,
  decodeSketch,
  entryKey,
  type FileRecord,
  offersIn,
  RECORD_KEY,
  type RecordedBaseline,
  type RecordedSymbol,
  recordedSymbol,
} from "./format.js";

/** What `record-provenance` stored, as the old side. It needs no git history. */
export class RecordBaseline implements Baseline {
  readonly kind = "recorded";
  readonly commit: string | null;
  readonly paths: string[];
  readonly isPartial: boolean;
  private readonly files = new Map<string, FileRecord>();
  private readonly symbols = new Map<string, RecordedSymbol>();
  private spellings: Map<string, string> | undefined;
  private known: Set<string> | undefined;

  constructor(
    readonly record: RecordedBaseline,
    private readonly survey: Survey,
  ) {
    this.commit = record.source_commit;
    this.paths = Object.keys(record.files);
    this.isPartial = record.partial;
  }

  has(path: string): boolean {
    return Object.hasOwn(this.record.files, path);
  }

  covers(entry: MapEntry): boolean {
    return Object.hasOwn(this.record.symbols, entryKey(entry));
  }

  find(written: string): string | undefined {
    if (this.has(written)) return written;
    this.spellings ??= new Map(this.paths.map((path) => [path.normalize("NFC"), path]));
    return this.spellings.get(pathKey(written));
  }

  differs(path: string): boolean {
    const { tree } = this.survey.project;
    return contentOf(own(this.record.files, path) ?? "") !== textDigest(tree, tree.find(path) ?? path);
  }

  namesDigest(path: string): string {
    return this.fileRecord(path).names;
  }

  fileLikeness(path: string): Likeness | undefined {
    const { sketch, content } = this.fileRecord(path);
    return decodeSketch(sketch || content);
  }

  async damageOf(path: string): Promise<string> {
    return this.fileRecord(path).damage;
  }

  async declared(file: string, path: readonly string[]): Promise<boolean> {
    this.known ??= this.knownSymbols();
    return this.known.has([file, ...path].join("\0"));
  }

  async surface(): Promise<OldSurface> {
    // A new file that is not accepted yet is not among the paths, though some of its names may be.
    const paths = [...this.paths, ...Object.keys(this.record.public)];
    const visible = new Set(
      this.survey.visibleFiles({ paths, find: (written) => this.find(written) ?? pathKey(written) }),
    );
    const routesTo = (file: string): string => {
      const { routes } = this.fileRecord(file);
      return routes === VISIBILITY_ROUTE && !visible.has(file) ? "" : routes;
    };
    return {
      offers: offersIn(this.record).filter(({ file, isFromEntry }) => isFromEntry || visible.has(file)),
      files: this.paths.filter((file) => routesTo(file) !== ""),
      routesTo,
      doubts: new Map(),
    };
  }

  async symbolOf(entry: MapEntry): Promise<OldSymbol | string> {
    const symbol = this.symbol(entryKey(entry));
    if ("unverifiable" in symbol) return symbol.unverifiable;
    return { ...symbol, name: entry.export_name, entry, likeness: async () => decodeSketch(symbol.sketch) };
  }

  isIntact(entry: MapEntry): boolean {
    // Only a glance: checking every stored symbol against its schema would cost more than the rest of a clean run.
    const symbol = this.record.symbols[entryKey(entry)];
    const { file, shapes } = isRecord(symbol) ? symbol : {};
    const isDeclared = Array.isArray(shapes) && isRecord(shapes[0]) && shapes[0].kind !== "reexport";
    return (
      isDeclared &&
      typeof file === "string" &&
      file === entry.source_file &&
      this.survey.project.tree.has(file) &&
      !this.differs(file)
    );
  }

  /** Whether an entry's line is known to be right, without a parse. */
  isOnItsLine(entry: MapEntry): boolean {
    const symbol = this.record.symbols[entryKey(entry)];
    return isRecord(symbol) && symbol.line === entry.source_line && this.isIntact(entry);
  }

  async symbolBehind(): Promise<undefined> {
    return undefined;
  }

  fileRecord(path: string): FileRecord {
    return remember(this.files, path, () => decodeFile(own(this.record.files, path) ?? ""));
  }

  private symbol(key: string): RecordedSymbol {
    const name = `${this.survey.map?.input.name}: ${RECORD_KEY}.symbols.${key}`;
    return remember(this.symbols, key, () => validate(recordedSymbol, this.record.symbols[key], name, "corrupt-store"));
  }

  private knownSymbols(): Set<string> {
    const offered = offersIn(this.record).map(({ file, declared }) => [file, declared]);
    const recorded = Object.keys(this.record.symbols).flatMap((key) => {
      const symbol = this.symbol(key);
      if ("unverifiable" in symbol) return [];
      const { file, path, siblings = [] } = symbol;
      return [[file, ...path], ...siblings.map((name) => [file, ...path.slice(0, -1), name])];
    });
    return new Set([...offered, ...recorded].map((parts) => parts.join("\0")));
  }
}
