import { groupBy, remember } from "../../core/collections.js";
import { countedMembers, type Declaration, type Phrase, type Shape } from "../../structure/model.js";
import { isOutOfScope } from "../../structure/scope.js";
import { readText } from "../../trees/tree.js";
import type { ApiLanguage, NameScope } from "../language.js";
import type { ModuleId, Outside } from "../modules.js";
import { type ApiShape, named, placeOf, TRAITS, type TypeExpression } from "../types.js";
import { plainType, writtenShape } from "./plain.js";
import { heritageOf, mixinsIn, typeParametersOf, type WrittenBase } from "./plain-bases.js";
import { FileModules } from "./plain-modules.js";

/** Loose enough for any of the languages. The name is the second word after C++'s export macros. The parser has the last word. */
const DECLARES_TYPE =
  /\b(?:class|interface|struct|trait|module|mixin|protocol|record)(?=\s+(?:\w+::)*(\w+)\b(?! *;$)(?: +(\w+))?)/gm;

function canBeBase({ kind }: Pick<Shape, "kind">): boolean {
  return kind === "class" || kind === "interface" || kind === "namespace";
}

/** Finds a base by its name: in the same file, else in the one file of the language that declares it. */
class ClassModules extends FileModules {
  private index: Map<string, { file: string }[]> | undefined;
  private readonly declarers = new Map<string, string[]>();
  private readonly types = new Map<string, Map<string, Declaration[]>>();

  override resolve(file: ModuleId, base: string): ModuleId | Outside {
    if (this.declares(file, base)) return file;
    const files = remember(this.declarers, base, () => {
      const candidates = this.indexFor(file).get(base.slice(base.lastIndexOf(".") + 1)) ?? [];
      return [...new Set(candidates.map((each) => each.file))].filter((each) => this.declares(each, base));
    });
    return (files.length === 1 && files[0]) || { outside: base };
  }

  /** The last qualifier must be a namespace or a folder of it, so that `Other.Base` is not the tree's `Base`. */
  private declares(file: string, base: string): boolean {
    const [name, qualifier] = base.split(".").reverse();
    const isIn = ({ namespace }: Declaration): boolean =>
      qualifier === undefined || [...namespace.split("."), ...file.split("/")].includes(qualifier);
    const types = remember(this.types, file, () =>
      groupBy(this.project.parsed(file)?.declarations.filter(canBeBase) ?? [], (each) => each.name),
    );
    return types.get(name ?? "")?.some(isIn) ?? false;
  }

  /** One instance serves one family of languages, so any of its files tells which to search. */
  private indexFor(sample: string): Map<string, { file: string }[]> {
    if (this.index) return this.index;
    const { tree, registry } = this.project;
    // The header of a C++ class may have C's extension.
    const languageOf = (path: string) => registry.forPath(path)?.name.replace(/^c$/, "cpp");
    const files = tree.paths.filter((path) => languageOf(path) === languageOf(sample) && !isOutOfScope(path));
    tree.request(files);
    const declared = files.flatMap((file) =>
      [...(readText(tree, file) ?? "").matchAll(DECLARES_TYPE)].flatMap(([, ...names]) =>
        names.map((name) => ({ file, name })),
      ),
    );
    this.index = groupBy(declared, ({ name }) => name);
    return this.index;
  }
}

/** A type is known by its tokens, unless it is just a type parameter, which a subtype fills in. */
function typeReader(scope: NameScope, typeParameters: readonly string[]): (phrase: Phrase) => TypeExpression {
  return (phrase) => (typeParameters.includes(phrase.key) ? scope.typeNamed(phrase.key) : plainType(phrase));
}

function isConstructor({ name }: Shape, owner: Shape): boolean {
  return name === "constructor" || name.replace(/^~|\..*/, "") === owner.name;
}

interface Style {
  /** Whether the bases of a `class` are private unless they say otherwise. */
  hasPrivateBases?: boolean;
  /** Whether a method hides only the inherited one with the same parameters. */
  inheritsOverloads?: boolean;
}

function describeType(shape: Shape, outer: NameScope, style: Style): ApiShape {
  const typeParameters = typeParametersOf(shape);
  const scope = outer.within(typeParameters, shape);
  const read = typeReader(scope, typeParameters);
  const written = writtenShape(shape, read);
  const isPrivateByDefault = style.hasPrivateBases === true && shape.modifiers.includes("class");
  const { bases, modifiers } = heritageOf(shape, isPrivateByDefault);
  const resolved = bases.map((base) => ({ base, type: baseType(base, scope, read) }));
  // An interface's base that cannot be read may demand anything of its implementations, so it counts as written.
  const isRead = ({ type }: { type: TypeExpression }): boolean =>
    shape.kind !== "interface" || placeOf(type) !== undefined;
  const members = countedMembers(shape).filter((member) => mixinsIn(member).length === 0);
  return {
    ...written,
    marks: [
      ...modifiers,
      ...written.marks.slice(shape.modifiers.length),
      ...resolved.filter((each) => !isRead(each)).map(({ base }) => base.key),
    ],
    traits: shape.kind === "namespace" ? [TRAITS.nominal] : [],
    bases: resolved.filter(isRead).map(({ type }) => type),
    members: members.map((member) => {
      const described = describeShape(member, scope, style, read);
      return isConstructor(member, shape) ? { ...described, traits: [TRAITS.own] } : described;
    }),
  };
}

function baseType(base: WrittenBase, scope: NameScope, read: (phrase: Phrase) => TypeExpression): TypeExpression {
  const args = base.arguments.map((key) => read({ key, text: key }));
  const found = scope.typeNamed(base.name.slice(base.name.lastIndexOf(".") + 1), args, base.name);
  return placeOf(found) ? found : named(base.name, ...args);
}

function describeShape(shape: Shape, scope: NameScope, style: Style, read = plainType): ApiShape {
  if (canBeBase(shape)) return describeType(shape, scope, style);
  const members = countedMembers(shape).map((member) => describeShape(member, scope, style, read));
  return { ...writtenShape(shape, read), members };
}

function overloadOf({ name, written }: ApiShape): string {
  return [name, ...(written?.parameters ?? []).map(({ type }) => type?.key)].join("\0");
}

function withClasses(style: Style): ApiLanguage {
  return {
    open: (project) => new ClassModules(project),
    describe: (shapes, scope) => shapes.map((shape) => describeShape(shape, scope, style)),
    ...(style.inheritsOverloads && { hides: overloadOf }),
  };
}

const cpp = withClasses({ hasPrivateBases: true });
const overloading = withClasses({ inheritsOverloads: true });
const overriding = withClasses({});

/** The languages whose bases are followed, though their types are not read. */
export const CLASS_LANGUAGES = {
  c: cpp,
  cpp,
  csharp: overloading,
  dart: overriding,
  java: overloading,
  kotlin: overloading,
  php: overriding,
  ruby: overriding,
  scala: overloading,
  swift: overloading,
};
