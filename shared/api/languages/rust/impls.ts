import { groupBy, remember } from "../../../core/collections.js";
import { type Declaration, isVisible } from "../../../structure/model.js";
import type { Project } from "../../../structure/project.js";
import { isGroup, splitAt, type Token } from "../../../structure/syntax/tokens.js";
import { declarationsAt } from "../../declarations.js";
import { idOf, type Located, type Place } from "../../model.js";
import type { ModuleId } from "../../modules.js";
import type { Resolver } from "../../resolver.js";
import { membersMadeBy, type Template, templateOf } from "./macro-impls.js";
import { matchersOf } from "./macros.js";
import type { Module, ModuleTree, Part } from "./module-tree.js";
import { isItem } from "./names.js";
import { headerOf, type ImplHeader, implOf, lex, segmentsOf } from "./syntax.js";

const LONGEST_ALIAS_CHAIN = 8;

export function itemsAt(project: Project, place: Place): Declaration[] {
  return declarationsAt(project, place).filter(isItem);
}

/** The path of a type, behind any references. */
function pathOf(tokens: readonly Token[]): string[] {
  const isLead = ({ text }: Token, index: number): boolean =>
    /^(?:&&?|'|mut|dyn|!)$/.test(text) || tokens[index - 1]?.text === "'";
  return segmentsOf(splitAt(tokens, "+")[0]?.filter((token, index) => !isLead(token, index)) ?? []);
}

function argumentsIn(tokens: readonly Token[]): Token[][] {
  const last = tokens.at(-1);
  return isGroup(last, "<") ? splitAt(last.inner, ",") : [];
}

/** What a declaration's signature leaves out: its `extern` block, a macro's patterns, a struct's lack of braces, a trait's required items. */
function factsOf(declaration: Declaration, source: string): string[] | undefined {
  const { nodeKind, kind, start, end, members, condition } = declaration;
  if (/\bextern\b/.test(condition)) return ["foreign"];
  if (nodeKind === "macro_definition") return matchersOf(source.slice(start, end));
  if (kind === "class") return source[end - 1] === ";" ? ["unit"] : undefined;
  const isRequired = (each: Declaration): boolean =>
    source[each.end - 1] === ";" && !lex(source.slice(each.start, each.end)).some(({ text }) => text === "=");
  return kind === "interface"
    ? members.filter((each) => !each.owner && isRequired(each)).map(({ name }) => name)
    : undefined;
}

/** Finds the `impl` blocks of a type, anywhere in its crate. */
export class Impls {
  private readonly members = new Map<string, Declaration[]>();
  private readonly indexed = new Set<ModuleId>();
  private modulesSeen = 0;

  constructor(
    private readonly project: Project,
    private readonly tree: ModuleTree,
    private readonly resolver: Resolver,
  ) {}

  gather(located: Located): Declaration[] {
    const { file, path, declarations } = located;
    const scope = this.tree.moduleOf(file, path.slice(0, -1)).id;
    const items = declarations.filter(isItem);
    if (items.length === 0) return declarations.map((each) => ({ ...each, scope }));
    const counted = items.some(isVisible) ? items.filter(isVisible) : items;
    const holder = counted.find(({ kind }) => kind !== "function" && kind !== "constant" && kind !== "variable");
    const source = this.project.parsed(file)?.source ?? "";
    return counted.map((each) => ({
      ...each,
      scope,
      facts: factsOf(each, source),
      members: [
        ...each.members.filter(({ owner }) => owner === undefined),
        ...(each.kind === holder?.kind ? this.membersOf(located) : []),
      ],
    }));
  }

  private membersOf(place: Place): Declaration[] {
    if (this.modulesSeen < this.tree.modules.size) {
      this.modulesSeen = this.tree.modules.size;
      const fresh = [...this.tree.modules.values()].filter(({ id }) => !this.indexed.has(id));
      for (const modules of groupBy(fresh, ({ root }) => root).values()) {
        const templates = new Map(modules.flatMap(({ parts }) => parts.flatMap((part) => this.templatesIn(part))));
        for (const module of modules) this.index(module, templates);
      }
    }
    return this.members.get(idOf(place)) ?? [];
  }

  private templatesIn({ file, declarations }: Part): [string, Template][] {
    const source = this.project.parsed(file)?.source ?? "";
    return declarations.flatMap(({ name, nodeKind, start, end }): [string, Template][] => {
      const template = nodeKind === "macro_definition" ? templateOf(source.slice(start, end)) : undefined;
      return template ? [[name, template]] : [];
    });
  }

  private index({ id, parts }: Module, templates: ReadonlyMap<string, Template>): void {
    this.indexed.add(id);
    for (const part of parts) {
      const holders = new Map<string | undefined, Place | undefined>();
      const made = part.outline.macroCalls.flatMap((call) => membersMadeBy(call, templates));
      for (const member of [...membersIn(part), ...made.map((each) => ({ ...each, file: part.file }))]) {
        const holder = remember(holders, member.modifiers[0], () => this.holderOf(id, implOf(member)));
        if (holder) remember(this.members, idOf(holder), () => []).push({ ...member, scope: id });
      }
    }
  }

  /** An `impl` for another crate's type belongs to the trait, or else to the type of this crate that it mentions. */
  private holderOf(module: ModuleId, header: ImplHeader | undefined): Place | undefined {
    if (header === undefined) return undefined;
    const { target, trait = [], generics } = header;
    const variables = new Set(splitAt(generics, ",").map(([first]) => first?.text));
    for (const tokens of [target, trait, ...argumentsIn(trait), ...argumentsIn(target)]) {
      const path = pathOf(tokens);
      const place = variables.has(path[0]) ? undefined : this.typeAt(module, path);
      if (place) return place;
    }
    return undefined;
  }

  private typeAt(module: ModuleId, path: string[], aliases = 0): Place | undefined {
    for (const target of path.length > 0 ? this.resolver.local(module, path) : []) {
      if (!("place" in target)) continue;
      const { place } = target;
      const type = itemsAt(this.project, place).find(({ kind }) => /^(?:class|enum|interface|type)$/.test(kind));
      if (type === undefined) continue;
      if (type.kind !== "type" || aliases > LONGEST_ALIAS_CHAIN) return place;
      const home = this.tree.moduleOf(place.file, place.path.slice(0, -1)).id;
      return this.typeAt(home, pathOf(headerOf(type).rest.slice(1)), aliases + 1) ?? place;
    }
    return undefined;
  }
}

/** The extractor puts a member into a type of that name at the top of its file, or else calls it `Type.member`. */
function membersIn({ file, declarations }: Part): Declaration[] {
  return declarations.flatMap((each): Declaration[] => {
    if (each.owner === undefined)
      return each.kind === "namespace" ? [] : each.members.filter(({ owner }) => owner !== undefined);
    const prefix = `${each.owner}.`;
    return [{ ...each, file, name: each.name.startsWith(prefix) ? each.name.slice(prefix.length) : each.name }];
  });
}
