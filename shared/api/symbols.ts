import { once, remember } from "../core/collections.js";
import type { Shape } from "../structure/model.js";
import type { ApiSymbol, NameScope } from "./language.js";
import { apiLanguageOf } from "./languages/index.js";
import { type Definition, type Definitions, IMPORTED, idOf, nameAt, type Place } from "./model.js";
import { type Named, named, type TypeExpression } from "./types.js";

interface Surroundings {
  /** The type parameters of each enclosing declaration, outermost first. */
  levels: readonly (readonly string[])[];
  module: string | undefined;
}

/** A type whose name is followed when it is first looked at. That may take a parse of another file. */
function deferred(written: string, args: TypeExpression[], resolve: () => Named): Named {
  const type = once(resolve);
  return {
    kind: "named",
    deferredName: written,
    get name() {
      return type().name;
    },
    arguments: args,
    get place() {
      return type().place;
    },
  };
}

function scopeIn(source: Definitions, definition: Definition, { levels, module }: Surroundings): NameScope {
  return {
    typeNamed(written: string, args: TypeExpression[] = [], from?: string): TypeExpression {
      const name = from === undefined ? written : `${from}${IMPORTED}${written}`;
      const depth = levels.findLastIndex((names) => names.includes(name));
      if (depth !== -1) return { kind: "variable", depth, index: levels[depth]?.indexOf(name) ?? 0 };
      const resolve = (): Named => {
        const meaning = definition.isTextOnly ? undefined : source.meaningOf(definition, name, module);
        if (meaning === undefined) return named(name, ...args);
        if ("outside" in meaning)
          return { ...named(meaning.outside, ...args), ...(meaning.state && { state: meaning.state }) };
        return { ...named(nameAt(meaning), ...args), place: meaning };
      };
      return source.defersNames ? deferred(written, args, resolve) : resolve();
    },
    within: (typeParameters: readonly string[], shape?: Shape) =>
      scopeIn(source, definition, { levels: [...levels, typeParameters], module: shape?.scope ?? module }),
    shapesOf: ({ place }: Named) => (place && source.definitionAt(place)?.shapes) || [],
  };
}

/** Reads the types of a tree's or a record's symbols, each once. */
export class Symbols {
  private readonly known = new Map<string, ApiSymbol>();

  constructor(readonly source: Definitions) {}

  at(place: Place): ApiSymbol | undefined {
    const id = idOf(place);
    const definition = this.known.has(id) ? undefined : this.source.definitionAt(place);
    return definition ? remember(this.known, id, () => this.read(definition)) : this.known.get(id);
  }

  read(definition: Definition): ApiSymbol {
    const { file, path, family, shapes } = definition;
    const scope = scopeIn(this.source, definition, { levels: [], module: undefined });
    return { file, path, family, shapes: apiLanguageOf(family).describe(shapes, scope) };
  }
}
