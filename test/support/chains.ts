import type { Chain, Step } from "../../shared/documents/examples/chain.js";
import { findChains } from "../../shared/documents/examples/index.js";
import { parseDocument } from "../../shared/formats/markdown/parse.js";

const MARKS = { call: "()", instance: "#", unwrap: "!" };

function stepText(step: Step): string {
  if (typeof step === "string") return MARKS[step];
  return "member" in step ? `.${step.member}` : `@${step.callback.argument}:${step.callback.parameter}`;
}

function chainText({ root, steps }: Chain): string {
  return ("module" in root ? `<${root.module}>` : root.name) + steps.map(stepText).join("");
}

export function fenced(label: string, ...lines: string[]): string {
  return `\`\`\`${label}\n${lines.join("\n")}\n\`\`\`\n\n`;
}

/**
 * A document's references, one short line each. In a chain `<m>` is a module, `#` an instance, `!` an unwrapped value
 * and `@1:0` the first parameter of the second argument. `f[0] a.b` is a key and `f/2` a number of arguments.
 */
export function chainsOf(markdown: string): string[] {
  return findChains(parseDocument(markdown, false)).map((each) => {
    if (each.form === "import") return ["import", each.module, ...each.names].join(" ");
    if (each.form === "member") return `${chainText(each.owner)}.${each.text}`;
    const callee = `${each.isSignature ? "signature " : ""}${chainText(each.callee)}`;
    if (each.keys === undefined) return `${callee}/${each.count}`;
    return `${callee}${each.position === undefined ? "" : `[${each.position}]`} ${each.keys.join(".")}`;
  });
}
