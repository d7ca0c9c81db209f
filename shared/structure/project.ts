import { remember } from "../core/collections.js";
import type { Progress } from "../core/progress.js";
import { shortDigest } from "../files/hash.js";
import { cleanText } from "../files/text.js";
import { type Content, readText, type SourceTree } from "../trees/tree.js";
import { extract } from "./extract.js";
import type { ModuleSystem, Modules } from "./language.js";
import { type FileStructure, isParsed, type Unparsed } from "./model.js";
import { LanguageRegistry } from "./registry.js";

/** Enough to keep the parser's threads busy. Every further syntax tree that is alive only costs memory. */
export const PARSES_AT_ONCE = 8;

/** Parses each content once, however many trees hold it, and only a few at a time. */
export class Extractor {
  private readonly results = new Map<Content, Promise<FileStructure | Unparsed>>();
  private readonly leaves = new Map<Buffer, boolean>();
  private readonly lanes: Promise<unknown>[] = [];
  private done = 0;

  constructor(
    readonly registry = new LanguageRegistry(),
    private readonly progress?: Progress,
  ) {}

  isLeaf(path: string, content: Buffer): boolean {
    return remember(
      this.leaves,
      content,
      () => !this.registry.forPath(path)?.modules?.mayReexport(cleanText(content), path),
    );
  }

  structureOf(path: string, content: Content): Promise<FileStructure | Unparsed> {
    return remember(this.results, content, () => {
      const lane = this.results.size % PARSES_AT_ONCE;
      const result = Promise.resolve(this.lanes[lane]).then(() =>
        extract(path, content, { registry: this.registry, detailed: true }),
      );
      // A failure reaches whoever awaits the result; the lane goes on.
      this.lanes[lane] = result.then(() => this.progress?.("Parsing", ++this.done, this.results.size)).catch(() => {});
      return result;
    });
  }
}

/** A source tree with its structure, which is read as it is asked for. */
export class Project {
  readonly registry: LanguageRegistry;
  private readonly opened = new Map<ModuleSystem, Modules>();

  constructor(
    readonly tree: SourceTree,
    private readonly extractor: Extractor,
  ) {
    this.registry = extractor.registry;
  }

  structureOf(path: string): Promise<FileStructure | Unparsed> {
    return this.extractor.structureOf(path, this.tree.read(path));
  }

  async parsed(path: string): Promise<FileStructure | undefined> {
    const result = await this.structureOf(path);
    return isParsed(result) ? result : undefined;
  }

  /** Starts parsing files that will soon be awaited one by one. */
  prefetch(paths: Iterable<string>): void {
    for (const path of paths) void this.structureOf(path);
  }

  systemOf(path: string): ModuleSystem | undefined {
    return this.registry.forPath(path)?.modules;
  }

  modules(system: ModuleSystem): Modules {
    return remember(this.opened, system, () => system.open(this.tree));
  }

  modulesOf(path: string): Modules | undefined {
    const system = this.systemOf(path);
    return system && this.modules(system);
  }

  /** Whether a file surely passes on no other file's names. It does not parse the file. */
  isLeaf(path: string): boolean {
    const content = this.tree.read(path);
    return Buffer.isBuffer(content) && this.extractor.isLeaf(path, content);
  }

  /** A digest that changes whenever the names that a file offers may have. Empty where only a parse can tell. */
  namesDigest(path: string): string {
    const text = this.isLeaf(path) ? readText(this.tree, path) : undefined;
    const sketch = text === undefined ? undefined : this.systemOf(path)?.namesSketch?.(text);
    return sketch === undefined ? "" : shortDigest(sketch).slice(0, 12);
  }
}

/** Whether extraction or the search for entry points may read a file. */
export function isRelevant(registry: LanguageRegistry): (path: string) => boolean {
  const patterns = [...new Set(registry.languages().flatMap(({ modules }) => modules?.configuration ?? []))];
  return (path) => registry.isSource(path) || patterns.some((pattern) => pattern.test(path));
}
