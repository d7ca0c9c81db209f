import { boundNames, isAlias } from "../../../documents/examples/index.js";
import type { Document } from "../../../documents/model.js";
import { readExamples } from "./examples.js";
import type { NameReference } from "./model.js";
import { namesInProse } from "./prose.js";

export function findNames(document: Document): NameReference[] {
  const bound = boundNames(document);
  const { names, declared } = readExamples(document.examples);
  const isOwn = (word: string): boolean => (bound.has(word) ? bound.get(word) === undefined : declared.has(word));
  return [...namesInProse(document), ...names].flatMap(({ root, maker, ...name }): NameReference[] => {
    // `kit.open()` is not the `open` that the page declares, as it may in restating a signature.
    const isAnothers = name.qualifier === root && !isOwn(root) && !/^(?:self|this|cls)$/.test(root);
    if ((isOwn(name.text) && !isAnothers) || (name.qualifier === undefined && isAlias(document, name.text)))
      return name.origin === "prose" ? [{ ...name, isDeclaredByPage: true }] : [];
    const made = maker && (bound.get(maker.word) ?? (maker.isModule && !isOwn(maker.word) ? maker.word : undefined));
    return [{ ...name, module: name.module ?? bound.get(root) ?? made ?? bound.get(name.text) }];
  });
}
