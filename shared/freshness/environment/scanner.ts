import { basename, join } from "node:path";
import { byCodePoint, isRecord } from "../../core/collections.js";
import { causeOf, DriftkitError, systemCode } from "../../core/errors.js";
import { recordOf } from "../../files/fields.js";
import { contentHash } from "../../files/hash.js";
import { own } from "../../files/store.js";
import { canonicalFile, HASH_NAMES, type Hashes, hashesOf, parseSettings, Unparsed } from "./content.js";
import { hookScripts } from "./hook-scripts.js";
import { BOOKKEEPING, type ItemClass, LITTER, type Location, NEVER_READ, type Scope } from "./locations.js";
import type { Gap, Part } from "./model.js";
import { PLAIN_CLUES } from "./plain-values.js";
import type { Found, Reader } from "./readers.js";
import { type Clues, redact, redactProse } from "./secrets.js";

export interface Place {
  absolute: string;
  /** As it is stored: the same on every machine. */
  path: string;
}

interface ScanOptions {
  scope: Scope;
  read: Reader;
  allowOutside: boolean;
  hideHome: (text: string) => string;
  projectPath: string;
  withBookkeeping: boolean;
}

function childrenOf(place: Place, found: Found): [string, Place][] {
  const names = found.names().filter((name) => !LITTER.has(name) && !NEVER_READ.test(name));
  return names
    .map((name): [string, Place] => {
      const normal = name.normalize("NFC");
      return [normal, { absolute: join(place.absolute, name), path: `${place.path}/${normal}` }];
    })
    .sort(([a], [b]) => byCodePoint(a, b));
}

function contentOf(file: Found, { path }: Place): (clues: Clues) => string {
  const large = file.largeHash();
  if (large !== undefined) return () => large;
  const bytes = file.bytes();
  return (clues) => canonicalFile(bytes, path, clues);
}

function isDisabled(value: unknown): boolean {
  return value === false || (isRecord(value) && (value.enabled === false || value.disabled === true));
}

/** Collects the items of one scope, and the places that it could not read. */
export class Scanner {
  readonly parts: Part[] = [];
  readonly gaps: Gap[] = [];
  /** Where symlinks led, and the scripts that hooks run. */
  readonly targets = new Set<string>();

  constructor(private readonly options: ScanOptions) {}

  scan(location: Location, place: Place): void {
    this.visit(place, (found) => {
      if (location.form === "keys") this.keys(location, place, found);
      else if (location.class === undefined) return;
      else if (location.form === "file") this.item(location.class, basename(place.path), place, found);
      else this.entries(location.class, place, found, location.form === "marketplaces");
    });
  }

  private find({ absolute }: Place): Found | undefined {
    const found = this.options.read(absolute);
    if (found === undefined || NEVER_READ.test(basename(found.real))) return undefined;
    if (found.real !== absolute && !found.outside) this.targets.add(found.real);
    return found;
  }

  private children(place: Place, found: Found): [string, Place][] {
    return childrenOf(place, found).filter(([, { path }]) => this.options.withBookkeeping || !BOOKKEEPING.test(path));
  }

  private visit(place: Place, use: (found: Found) => void): void {
    const skip = (reason: string, failed: boolean) =>
      this.gaps.push({ scope: this.options.scope, path: place.path, reason, failed });
    try {
      const found = this.find(place);
      if (found?.outside && !this.options.allowOutside) skip("leads outside the project; needs --allow-outside", false);
      else if (found) use(found);
    } catch (error) {
      if (error instanceof DriftkitError) throw error;
      const isQuotable = error instanceof Unparsed || systemCode(error)?.match(/^E[A-Z]+$/);
      skip(isQuotable ? causeOf(error) : "could not be parsed", true);
    }
  }

  private add(kind: ItemClass, name: string, { path }: Place, found: Found, hashes: Hashes, disabled = false): void {
    const { hash, literal, fine, fine_literal, full, full_literal, exposed } = hashes;
    this.parts.push({
      class: kind,
      name: this.options.hideHome(redactProse(name)),
      scope: this.options.scope,
      path,
      hash,
      ...(literal !== hash && { literal }),
      fine,
      ...(fine_literal !== fine && { fine_literal }),
      full,
      ...(full_literal !== full && { full_literal }),
      ...(exposed && { exposed }),
      ...(found.outside && { outside: true }),
      ...(disabled && { disabled }),
    });
  }

  /** A program from outside the project counts by its name alone, so that the hash is the same with and without the flag. */
  private scriptsOf(hook: unknown): string {
    const texts = hookScripts(hook, this.options.scope, this.options.projectPath).map((absolute) => {
      const place = { absolute, path: basename(absolute) };
      const found = this.find(place);
      if (found?.kind !== "file" || found.outside || /[/\\](?:node_modules|\.?venv)[/\\]/.test(absolute)) return "";
      this.targets.add(found.real);
      return `\0${contentOf(found, place)(PLAIN_CLUES)}`;
    });
    return texts.join("");
  }

  private keys({ class: rest, tables = {} }: Location, place: Place, found: Found): void {
    if (found.kind !== "file") throw new Unparsed("not a regular file");
    const settings = parseSettings(found.bytes(), place.path);
    const add = (kind: ItemClass, name: string, value: unknown, at: Place): void => {
      const text = (clues: Clues) => JSON.stringify(redact(value, kind === "settings" ? name : "", "", clues));
      const scripts = kind === "hooks" ? this.scriptsOf(value) : "";
      this.add(kind, name, at, found, hashesOf(text, this.options.hideHome, scripts), isDisabled(value));
    };
    const addTable = (kind: ItemClass, key: string, table: unknown, at: Place): void => {
      if (isRecord(table)) for (const [name, value] of Object.entries(table)) add(kind, name, value, at);
      else if (Array.isArray(table) && kind !== "mcp_servers") add(kind, key, table, at);
      else if (table !== null && table !== undefined) throw new Unparsed(`"${key}" is not an object`);
    };
    for (const [key, value] of Object.entries(settings)) {
      const kind = own(tables, key);
      if (kind) addTable(kind, key, value, place);
      else if (rest && key !== "$schema") add(rest, key, value, place);
    }
    // Claude Code files the servers that a user added for one project under that project's path.
    const local = rest === undefined && isRecord(settings.projects) && own(settings.projects, this.options.projectPath);
    if (isRecord(local))
      addTable("mcp_servers", "mcpServers", local.mcpServers, { ...place, path: `${place.path}/projects` });
  }

  private entries(kind: ItemClass, folder: Place, listing: Found, hasMarketplaces: boolean): void {
    if (listing.kind !== "folder") throw new Unparsed("not a folder");
    for (const [name, place] of this.children(folder, listing)) {
      this.visit(place, (found) => {
        if (hasMarketplaces && this.isMarketplace(place, found)) this.entries(kind, place, found, false);
        else this.item(kind, found.kind === "file" ? name.replace(/(?<=.)\.(?:mdc?|toml)$/, "") : name, place, found);
      });
    }
  }

  /** A plugin that stands directly in the cache has a file or a manifest folder, or its versions, at its top. */
  private isMarketplace(place: Place, found: Found): boolean {
    const isPlugin = ([name, child]: [string, Place]) =>
      !/^(?:\.|v?\d+\.\d)/.test(name) && this.find(child)?.kind === "folder";
    return found.kind === "folder" && this.children(place, found).every(isPlugin);
  }

  private item(kind: ItemClass, name: string, top: Place, start: Found, above: string[] = []): void {
    const lines: [string, Hashes][] = [];
    const walk = (place: Place, found: Found, ancestors: string[]): void => {
      const note = (text: (clues: Clues) => string) =>
        lines.push([place.path.slice(top.path.length), hashesOf(text, this.options.hideHome)]);
      if (found.outside && !start.outside) {
        // A part of its own, so that the rest of the item is compared where the link may not be followed.
        note(() => "link");
        this.visit(place, (target) => this.item(kind, name, place, target, ancestors));
      } else if (found.kind === "file") note(contentOf(found, place));
      else if (found.kind === "folder" && !ancestors.includes(found.real)) {
        for (const [, child] of this.children(place, found)) {
          const inner = this.find(child);
          if (inner) walk(child, inner, [...ancestors, found.real]);
        }
      }
    };
    walk(top, start, above);
    // git keeps no empty folder, and an agent loads nothing from one.
    if (lines.length === 0) return;
    const totals = recordOf(HASH_NAMES, (key) =>
      contentHash(JSON.stringify(lines.map(([path, hashes]) => [path, hashes[key]]))),
    );
    this.add(kind, name, top, start, { ...totals, exposed: lines.some(([, { exposed }]) => exposed) });
  }
}
