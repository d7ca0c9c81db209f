/** A reference is broken only if all of these hold. A rule names the one that fails. */
export const PRINCIPLES = {
  asserted: "The text asserts it, of today.",
  ours: "It is about this project.",
  distinctive: "The name is distinctive enough to mean one thing.",
  "same-use": "What went is what the text uses it as.",
  unsupplied: "Nothing else supplies it.",
  "root-cause": "It is the root cause, and not a consequence of another finding.",
};
export type Principle = keyof typeof PRINCIPLES;

/** A named reason for not reporting a reference, or for not reading a document. `driftkit explain` prints it. */
export interface Rule {
  /** In kebab case. Users see it, so it does not change. */
  id: string;
  principle: Principle;
  /** In plain words that are true of each thing that it applies to, which they call "it". */
  reason: string;
  /** Something that it applies to, in a line or two. */
  example: string;
}

/** A rule with its own test. */
export interface Exception<Case> extends Rule {
  applies(each: Case): boolean;
}

const rules = new Map<string, Rule>();

/** Declares a rule. Each is declared once, when its module loads. */
export function rule<R extends Rule>(definition: R): R {
  if (rules.has(definition.id)) throw new Error(`two rules are called ${definition.id}`);
  rules.set(definition.id, definition);
  return definition;
}

/** Declares exceptions. The first that applies gives its name to the silence, so the cheap and the plain ones come first. */
export function exceptions<Case>(definitions: Exception<Case>[]): Exception<Case>[] {
  return definitions.map(rule);
}

export function ruleNamed(id: string): Rule | undefined {
  return rules.get(id);
}

export function allRules(): Rule[] {
  return [...rules.values()];
}
