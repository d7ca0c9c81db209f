import { rule } from "../../context/rule.js";
import { escapeRegExp } from "../../core/quoting.js";
import type { ProjectFacts } from "../../project/facts.js";

export const MADE_BY_MACRO = rule({
  id: "made-by-macro",
  principle: "unsupplied",
  reason: "an attribute or a derive on an item of its module, or a macro that the page calls, probably makes it",
  example: "`use kit::ConfigBuilder`, where `Config` has `#[derive(Builder)]`",
});

/** A Rust macro names what it makes after the item and itself, as `ConfigBuilder`, or as it is told, as in `name = "Plan"`. */
export function isMadeIn(facts: ProjectFacts, file: string, name: string): boolean {
  if (facts.code.familyOf(file) !== "rust" || !/^[A-Z]/.test(name)) return false;
  const told = new RegExp(`\\bname\\s*[=(]\\s*"?${escapeRegExp(name)}\\b`);
  return (facts.project.parsed(file)?.declarations ?? []).some((item) => {
    const attributes = item.modifiers.join(" ");
    const affix = name.includes(item.name) ? name.replace(item.name, "") : "";
    return told.test(attributes) || (affix !== "" && new RegExp(`${escapeRegExp(affix)}\\b`, "i").test(attributes));
  });
}
