import { type Api, type Definition, type Definitions, type Export, idOf, type Place } from "../../api/model.js";
import { Symbols } from "../../api/symbols.js";
import { groupBy, remember } from "../../core/collections.js";
import type { OldSymbol } from "../../diff/model.js";
import { pathKey } from "../../files/paths.js";
import { own } from "../../files/store.js";
import { validate } from "../../files/validate.js";
import type { Likeness } from "../../structure/likeness.js";
import { textDigest } from "../../trees/tree.js";
import type { Baseline } from "../changes/baseline.js";
import type { DetectionScope } from "../changes/scope.js";
import type { MapEntry } from "../map.js";
import { decodeExports } from "./exports.js";
import {
  decodeFile,
  decodeSketch,
  entryKey,
  type FileRecord,
  RECORD_KEY,
  type RecordedBaseline,
  type RecordedSymbol,
  type RecordedType,
  recordedSymbol,
  recordedType,
} from "./format.js";
import { decodeMeaning, nameKey } from "./types.js";

/** A record as an API. What it lacks is unknown. */
export class RecordApi implements Api {
  readonly exports: Export[];
  readonly hasImportPaths: boolean;
  private readonly byFile: Map<string, Export[]>;
  readonly reached = new Map<string, Set<string>>();
  private readonly shared = new Symbols(this.definitions({}));
  private readonly stored = new Map<string, RecordedSymbol>();
  private byPlace: Map<string, RecordedType> | undefined;
  private known: Set<string> | undefined;

  constructor(
    private readonly record: RecordedBaseline,
    private readonly name: string,
    private readonly familyOf: (file: string) => string,
  ) {
    this.exports = decodeExports(record, familyOf);
    this.byFile = groupBy(this.exports, ({ file }) => file);
    this.hasImportPaths = record.modules !== undefined;
  }

  get exportingFiles(): Iterable<string> {
    return this.byFile.keys();
  }

  exportsIn(file: string): readonly Export[] {
    return this.byFile.get(file) ?? [];
  }

  routesTo(): undefined {
    return undefined;
  }

  declares(place: Place): boolean {
    this.known ??= new Set([
      ...this.exports.map(idOf),
      ...this.declared().flatMap(({ file, path, siblings = [] }) => [
        idOf({ file, path }),
        ...siblings.map((name) => idOf({ file, path: [path[0], ...path.slice(1, -1), name] })),
      ]),
    ]);
    return this.known.has(idOf(place));
  }

  damageOf(file: string): string {
    return decodeFile(own(this.record.files, file) ?? "").damage;
  }

  doubtAbout(): undefined {
    return undefined;
  }

  symbolOf(entry: MapEntry): OldSymbol | string {
    const symbol = this.symbol(entryKey(entry));
    if ("unverifiable" in symbol) return symbol.unverifiable;
    const { line, siblings, sketch, types } = symbol;
    const symbols = types ? new Symbols(this.definitions(types)) : this.shared;
    return {
      ...this.definition(symbol, symbol),
      name: entry.export_name,
      entry,
      line,
      siblings,
      symbols,
      likeness: () => decodeSketch(sketch),
    };
  }

  private symbol(key: string): RecordedSymbol {
    const name = `${this.name}.symbols.${key}`;
    return remember(this.stored, key, () => validate(recordedSymbol, this.record.symbols[key], name, "corrupt-store"));
  }

  private declared() {
    return Object.keys(this.record.symbols)
      .map((key) => this.symbol(key))
      .filter((each) => "shapes" in each);
  }

  private definition({ file, path }: Place, { shapes, names }: RecordedType): Definition {
    return { file, path, family: this.familyOf(file), shapes, names, isTextOnly: names === undefined };
  }

  /** `held` are the older states that one entry keeps of types, until its change is accepted. */
  private definitions(held: Record<string, RecordedType>): Definitions {
    return {
      definitionAt: (place) => {
        const id = idOf(place);
        const listed = own(this.record.types ?? {}, id);
        this.byPlace ??= new Map(this.declared().map((each) => [idOf(each), each]));
        const stored =
          own(held, id) ??
          (listed ? validate(recordedType, listed, `${this.name}.types.${id}`, "corrupt-store") : this.byPlace.get(id));
        return stored?.names && this.definition(place, stored);
      },
      meaningOf: ({ names = {} }, name, scope) => decodeMeaning(own(names, nameKey(name, scope))),
    };
  }
}

/** What `record-provenance` stored, as the old side. It needs no git history. */
export class RecordBaseline implements Baseline {
  readonly kind = "recorded";
  readonly commit: string | null;
  readonly paths: string[];
  readonly api: RecordApi;
  readonly isPartial: boolean;
  private readonly files = new Map<string, FileRecord>();
  private spellings: Map<string, string> | undefined;

  constructor(
    readonly record: RecordedBaseline,
    private readonly scope: DetectionScope,
    familyOf: (file: string) => string,
  ) {
    this.commit = record.source_commit;
    this.isPartial = record.partial;
    this.paths = Object.keys(record.files);
    this.api = new RecordApi(record, `${scope.map?.input.name}: ${RECORD_KEY}`, familyOf);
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
    const { tree } = this.scope.project;
    const { content } = this.fileRecord(path);
    return content === "" || content !== textDigest(tree, tree.find(path) ?? path);
  }

  fileLikeness(path: string): Likeness | undefined {
    const { sketch, content } = this.fileRecord(path);
    return sketch || content ? decodeSketch(sketch || content) : undefined;
  }

  async symbolsOf(entries: readonly MapEntry[]): Promise<(OldSymbol | string)[]> {
    return entries.map((entry) => this.api.symbolOf(entry));
  }

  async symbolsBehind(): Promise<OldSymbol[]> {
    return [];
  }

  private fileRecord(path: string): FileRecord {
    return remember(this.files, path, () => decodeFile(own(this.record.files, path) ?? ""));
  }
}
