import type { SgNode } from "@ast-grep/napi";
import type { Language } from "./languages.js";
import { childOfKind, countSyntaxErrors, firstField, firstOfKind, kindOf } from "./syntax.js";

export interface Parameter {
  name?: SgNode;
  type?: SgNode;
  default?: SgNode;
}

/** The parts of a declaration outside any function body. A part that cannot be told for sure is absent. */
export interface Declaration {
  node: SgNode;
  name?: SgNode;
  /** One word of its return type or declared type. */
  type?: SgNode;
  parameters: Parameter[];
  /** The opening bracket and the commas of its parameter list. */
  separators: SgNode[];
  body?: SgNode;
}

const NAME = /^(\w*identifier|name|constant)$/;
const NAME_HOLDER = /declarator$|^(variable_declaration|variable_name|pattern|\w+_element|\w+_param|\w*splat_pattern)$/;
const TYPE = /^(user|nullable|optional|array|dictionary|function|void)_type$|^type_annotation$/;
const TYPE_WORD = /^(\w*identifier|name|(primitive|predefined|integral|floating_point|boolean|void)_type)$/;
const PARAMETER_LIST =
  /^((formal|method|class|function_value)_)?parameters$|^(formal_)?parameter_list$|^primary_constructor$/;
const PARAMETER = /parameter(_declaration)?$|^identifier$|^assignment_pattern$|splat_pattern$/;

function nameOf(node: SgNode): SgNode | undefined {
  const kind = kindOf(node);
  if (NAME.test(kind) && !/^(qualified|scoped)/.test(kind)) return node;
  const inner =
    firstField(node, "name", "declarator", "pattern", "left", "property") ??
    childOfKind(node, NAME_HOLDER) ??
    childOfKind(node, /^(simple_identifier|identifier|name)$/) ??
    (/^(class_declaration|object_declaration|type_alias)$/.test(kind) ? childOfKind(node, NAME) : undefined);
  // Destructuring and assignments to attributes declare no single name.
  if (!inner || /^(object|array|tuple)_pattern$|^(attribute|subscript|call|element_reference)$/.test(kindOf(inner)))
    return undefined;
  return nameOf(inner);
}

function typeOf(node: SgNode, language: Language): SgNode | undefined {
  const holder = childOfKind(node, /^variable_declaration$/) ?? node;
  const type =
    firstField(holder, "return_type", "returns", "result", "type") ??
    childOfKind(holder, TYPE) ??
    (language.name === "Dart" ? childOfKind(holder, /^type_identifier$/) : undefined);
  return type && firstOfKind(type, TYPE_WORD);
}

/** Some grammars put `= value` inside the parameter, others after it. */
function defaultOf(parameter: SgNode): SgNode | undefined {
  if (kindOf(parameter) === "keyword_parameter") return firstField(parameter, "value");
  const sign = childOfKind(parameter, /^=$/) ?? parameter.next();
  const value = sign?.text() === "=" ? sign.next() : undefined;
  return value && !kindOf(value).includes("comment") ? value : undefined;
}

/** Swift has no node for the list; in C it is inside the declarator. */
function parameterListOf(node: SgNode, language: Language): SgNode | undefined {
  if (language.name === "Swift") return language.functions.includes(kindOf(node)) ? node : undefined;
  const list = firstField(node, "parameters") ?? childOfKind(node, PARAMETER_LIST);
  const declarator = firstField(node, "declarator");
  return list ?? (declarator && parameterListOf(declarator, language));
}

function itemsOf(list: SgNode): SgNode[] {
  return list.children().flatMap((item) => (kindOf(item) === "optional_formal_parameters" ? item.children() : [item]));
}

function bodyOf(node: SgNode, language: Language): SgNode | undefined {
  if (language.name !== "Dart") return firstField(node, "body") ?? childOfKind(node, /^function_body$/);
  const next = node.next() ?? node.parent()?.next();
  return next && kindOf(next) === "function_body" ? next : undefined;
}

function describe(node: SgNode, language: Language): Declaration {
  const list = parameterListOf(node, language);
  // Recovery from an error inside a list can pass off the statements of a body as parameters.
  const items = list && countSyntaxErrors(list) === 0 ? itemsOf(list) : [];
  const parameters = items.filter((item) => PARAMETER.test(kindOf(item)) && item.prev()?.text() !== "=");
  return {
    node,
    name: nameOf(node),
    type: language.types.includes(kindOf(node)) ? undefined : typeOf(node, language),
    parameters: parameters.map((each) => ({
      name: nameOf(each),
      type: typeOf(each, language),
      default: defaultOf(each),
    })),
    separators: items.filter((item) => ["(", ","].includes(kindOf(item))),
    body: language.functions.includes(kindOf(node)) ? bodyOf(node, language) : undefined,
  };
}

const isMainGuard = (node: SgNode): boolean => /^if\s*\(?__name__\s*==/.test(node.text());

/** In Ruby only a constant is a declaration; an assignment elsewhere is one when it has a plain name. */
function declaresNothing({ node, name }: Declaration, language: Language): boolean {
  if (kindOf(node) !== "assignment") return false;
  return !name || (language.name === "Ruby" && kindOf(name) !== "constant");
}

export function findDeclarations(parent: SgNode, language: Language): Declaration[] {
  return parent.children().flatMap((node) => {
    if (!node.isNamed()) return [];
    const kind = kindOf(node);
    if (language.containers.includes(kind)) return isMainGuard(node) ? [] : findDeclarations(node, language);
    if (language.types.includes(kind)) return [describe(node, language), ...findDeclarations(node, language)];
    if (!language.functions.includes(kind) && !language.members.includes(kind)) return [];
    const declaration = describe(node, language);
    return declaresNothing(declaration, language) ? [] : [declaration];
  });
}
