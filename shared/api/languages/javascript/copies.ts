import { type Copy, DEFAULT, type Declaration, STAR } from "../../../structure/model.js";
import type { Project } from "../../../structure/project.js";
import { declarationsAt } from "../../declarations.js";
import { idOf } from "../../model.js";
import type { Resolver, Target } from "../../resolver.js";
import { EntryWalk } from "../../walk.js";

/** Bounds a chain of objects that each copy the one before. */
const MOST_SOURCES = 64;

/** Follows `Object.assign` and spreads to the members that they copy. */
export class CopiedMembers {
  constructor(
    private readonly project: Project,
    private readonly resolver: Resolver,
  ) {}

  /** A declaration with the members that are copied into it. One that it declares itself stays. */
  gather(file: string, declaration: Declaration): Declaration {
    if (declaration.copies === undefined) return declaration;
    const taken = new Set(declaration.members.map(({ name }) => name));
    const members = [...declaration.members];
    const seen = new Set<string>();
    const pending = declaration.copies.map((copy) => ({ file, copy, isStatic: copy.isStatic }));
    for (let next = pending.pop(); next && seen.size < MOST_SOURCES; next = pending.pop()) {
      const { copy, isStatic } = next;
      const found = "members" in copy ? copy.members.map((each) => placed(each, next.file)) : [];
      for (const target of this.targetsOf(next.file, copy)) {
        if ("module" in target) found.push(...this.offeredBy(target.module));
        if (!("place" in target) || seen.has(idOf(target.place))) continue;
        seen.add(idOf(target.place));
        for (const source of declarationsAt(this.project, target.place)) {
          found.push(...ownMembers(source).map((each) => placed(each, target.place.file)));
          pending.push(...(source.copies ?? []).map((each) => ({ file: target.place.file, copy: each, isStatic })));
        }
      }
      members.push(...found.filter(({ name }) => !taken.has(name)).map((each) => withStatic(each, isStatic)));
      for (const { name } of found) taken.add(name);
    }
    return { ...declaration, members };
  }

  private targetsOf(file: string, copy: Copy): Target[] {
    if ("members" in copy) return [];
    const path = copy.from === undefined ? copy.path : [DEFAULT, ...copy.path];
    return this.resolver.follow(file, { name: STAR, file, line: 0, from: copy.from, path });
  }

  private offeredBy(module: string): Declaration[] {
    const { reached } = new EntryWalk(this.resolver, { module, file: module, specifier: "", root: "" });
    return reached.flatMap(({ name, target }) =>
      "place" in target && !name.includes(".")
        ? declarationsAt(this.project, target.place).map(
            (each): Declaration => ({ ...placed(each, target.place.file), name, visibility: "public" }),
          )
        : [],
    );
  }
}

/** The properties of the value itself, and not those of its instances. */
export function ownMembers({ kind, members }: Declaration): Declaration[] {
  return members.filter(
    (member) => member.kind !== "opaque" && (kind !== "class" || member.modifiers.includes("static")),
  );
}

function placed(member: Declaration, file: string): Declaration {
  return { ...member, file, scope: file };
}

function withStatic(member: Declaration, isStatic: boolean | undefined): Declaration {
  const modifiers = member.modifiers.filter((each) => each !== "static");
  return { ...member, modifiers: isStatic ? [...modifiers, "static"] : modifiers };
}
