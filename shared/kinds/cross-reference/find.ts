import type { Document, Written } from "../../documents/model.js";
import { labelKey } from "./project.js";

export interface CrossLink extends Written<"cross-reference", "link"> {
  /** `target` is a name that reStructuredText looks up in the page itself, and `object` a declaration in `file`. */
  to: "label" | "page" | "file" | "target" | "object";
  file?: string | undefined;
  /** For a target: whether the page has it. */
  isDefined?: boolean | undefined;
}

declare module "../../documents/reference.js" {
  interface Forms {
    "cross-reference": CrossLink;
  }
}

const SORTS = new Map<string, CrossLink["to"]>([
  ["ref", "label"],
  ["numref", "label"],
  ["doc", "page"],
  ["toctree", "page"],
  ["target", "target"],
]);
/** A URL or another project's page, one of docutils' own files, a substitution, or a template's expression. */
const NO_PATH = /^[\w+.-]+:|^\/\/|[<>{}|$%]|^$/;

export function findCrossLinks({ crossReferences = [], ids, headings, blocks }: Document): CrossLink[] {
  if (crossReferences.length === 0) return [];
  const names = new Set(
    [...ids, ...[...headings, ...blocks.filter(({ role }) => role === "heading")].map(({ text }) => text)].map(
      labelKey,
    ),
  );
  return crossReferences.flatMap(({ line, column, text, role, object }): CrossLink[] => {
    const to = SORTS.get(role) ?? "file";
    const link = { form: "cross-reference", kind: "link", line, column, text, to } as const;
    if (to === "target") return [{ ...link, isDefined: names.has(labelKey(text.replaceAll("\\", ""))) }];
    if (to === "label" ? /[{}]|^$/.test(text) : NO_PATH.test(text)) return [];
    return object ? [link, { ...link, ...object, to: "object", file: text }] : [link];
  });
}
