import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { remember } from "../core/collections.js";
import { DriftkitError } from "../core/errors.js";
import type { Progress } from "../core/progress.js";
import type { Reference } from "../documents/reference.js";
import { type Input, kindOf, readInput } from "../files/input.js";
import { leavesRoot, normalizePath } from "../files/paths.js";
import { STORE_FOLDER } from "../files/store.js";
import { decode, isBinary } from "../files/text.js";
import type { DetectionOptions } from "../provenance/changes/detect.js";
import { type ProvenanceMap, readProvenanceMap } from "../provenance/map.js";
import { DocumentIndex, DocumentSet, packageNames } from "../provenance/named-symbols.js";
import {
  defaultDocuments,
  documentInTree,
  isRead,
  type OpenedDocument,
  type UnreadDocument,
} from "../references/documents.js";
import { Extractor } from "../structure/project.js";
import { Source } from "../trees/source.js";
import { StagedCopies } from "../trees/staged.js";
import { type ChosenDocuments, chooseDocuments } from "./docs-globs.js";
import { CONFIG_FILE, type SourceConfig } from "./project.js";

export interface WorkspaceOptions {
  /** The files and folders to report on. Default: the whole project. */
  path?: readonly string[] | undefined;
  allowOutside?: boolean | undefined;
  /** Judge git's index, whatever the work tree holds. */
  staged?: boolean | undefined;
  progress?: Progress | undefined;
}

/** One configured body of code, with the paths of its documents. */
export interface ListedSource extends ChosenDocuments {
  config: SourceConfig;
  /** Undefined where it is not at hand, or may not be read. */
  code: Source | undefined;
}

/** A source with its map. Each document's `input.name` is its path in the project. */
export interface OpenSource extends ListedSource {
  config: SourceConfig & { map: string };
  map: ProvenanceMap;
  documents: DocumentSet;
  detection: (DetectionOptions & Required<Pick<DetectionOptions, "shared">>) | undefined;
  /** Whether `driftkit init` made the map, so that its entries follow what the documents name. */
  isOwn: boolean;
}

/** A project's files. Paths from its configuration stay inside it, and each source root is listed and parsed once. */
export class Workspace {
  readonly project: Source;
  readonly extractor: Extractor;
  /** With `staged`. Whoever asks for that removes them. */
  readonly copies: StagedCopies | undefined;
  private readonly sources = new Map<string, Source>();
  /** The documents that were parsed already, to choose them. */
  readonly opened = new Map<string, OpenedDocument>();
  private readonly inputs = new Map<string, Input | UnreadDocument>();
  private readonly packages = new Map<Source, string[]>();

  constructor(
    readonly root: string,
    readonly options: WorkspaceOptions,
    /** One whose listing and parses still hold. */
    earlier?: Pick<Workspace, "project" | "extractor">,
  ) {
    this.project = earlier?.project ?? new Source(root, undefined, options.staged);
    this.copies = options.staged ? new StagedCopies(this.project.disk) : undefined;
    this.extractor = earlier?.extractor ?? new Extractor(undefined, options.progress);
    this.sources.set(this.project.disk.folder.realPath, this.project);
  }

  /** The project's folder in its repository. Empty at the top, and without one. */
  get folder(): string {
    return this.project.disk.repository?.prefix.replace(/\/$/, "") ?? "";
  }

  /** The real path of a file that the configuration names. */
  locate(written: string): string {
    const path = (this.copies ?? this.project.disk.folder).locate(written);
    if (path !== undefined) return path;
    if (this.copies && !leavesRoot(normalizePath(written)))
      throw new DriftkitError(
        "not-found",
        `${CONFIG_FILE} names ${written}, which is not staged`,
        `Run git add on it, or correct ${CONFIG_FILE}.`,
      );
    const outside = resolve(this.root, normalizePath(written));
    if (this.options.allowOutside && kindOf(outside) === "file") return outside;
    const hint = `Restore it or correct ${CONFIG_FILE}. A file outside the project needs --allow-outside.`;
    throw new DriftkitError("not-found", `${CONFIG_FILE} names ${written}, which is no file in the project`, hint);
  }

  read(path: string): Input | UnreadDocument {
    return remember(this.inputs, path, () => {
      const { disk } = this.project;
      if (!disk.has(path)) return { ...readInput(this.locate(path)), name: path };
      const content = disk.read(path);
      if (!Buffer.isBuffer(content)) return { file: path, reason: content.reason };
      return isBinary(content) ? { file: path, reason: "binary" } : { name: path, ...decode(content) };
    });
  }

  /** Those of some paths that are checked without being named. */
  async current(paths: readonly string[]): Promise<string[]> {
    const documents = await defaultDocuments(this.project.disk, paths, this.options.progress);
    for (const document of documents) this.opened.set(document.file, document);
    return documents.map(({ file }) => file);
  }

  readable(paths: readonly string[]): Input[] {
    return paths.map((path) => this.read(path)).filter((each) => "content" in each);
  }

  /** Undefined for a folder outside the project, unless that is allowed. */
  sourceAt(written: string): Source | undefined {
    const path = normalizePath(written);
    if (leavesRoot(path) && !this.options.allowOutside) return undefined;
    const folder = resolve(this.root, path);
    if (kindOf(folder) !== "folder") {
      if (leavesRoot(path)) return undefined;
      throw new DriftkitError(
        "not-found",
        `${CONFIG_FILE} names the root ${written}, which is no folder`,
        `Correct ${CONFIG_FILE}.`,
      );
    }
    const real = realpathSync.native(folder);
    if (!this.options.allowOutside && !this.project.disk.folder.owns(real)) return undefined;
    return remember(this.sources, real, () => new Source(real, this.project));
  }

  detectionOptions(source: Source): NonNullable<OpenSource["detection"]> {
    return { sourceRoot: source.root, shared: { source, extractor: this.extractor } };
  }

  /** Undefined for a file that is not listed in the project. */
  private referencesOf(path: string): Reference[] | undefined {
    const { disk } = this.project;
    const document = disk.has(path) ? remember(this.opened, path, () => documentInTree(disk, path)) : undefined;
    return document && isRead(document) ? document.references : undefined;
  }

  index(paths: readonly string[], source: Source | undefined): DocumentSet {
    const packages = source ? remember(this.packages, source, () => packageNames(source.disk)) : [];
    return new DocumentSet(
      this.readable(paths).map((input) => new DocumentIndex(input, packages, () => this.referencesOf(input.name))),
    );
  }

  async list(config: SourceConfig): Promise<ListedSource> {
    const code = config.root === null ? undefined : this.sourceAt(config.root);
    const current = (paths: readonly string[]): Promise<string[]> => this.current(paths);
    return { ...(await chooseDocuments(config.docs, { tree: this.project.disk, current })), config, code };
  }

  /** The sources that have a map, each with that. */
  withMaps(sources: readonly ListedSource[]): OpenSource[] {
    return sources.flatMap((source) => {
      const { config, code, paths } = source;
      if (config.map === undefined) return [];
      const isOwn = normalizePath(config.map).startsWith(`${STORE_FOLDER}/`);
      const brief = config.brief && this.locate(config.brief);
      return {
        ...source,
        config: { ...config, map: config.map },
        map: readProvenanceMap(this.locate(config.map), this.project.disk),
        documents: this.index(paths, code),
        detection: code && { ...this.detectionOptions(code), brief, tracksFiles: !isOwn },
        isOwn,
      };
    });
  }
}
