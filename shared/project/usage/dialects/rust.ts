import type { Dialect } from "../model.js";

export const rust: Dialect = {
  pointers: /^(?:&.*|(?:.*\.)?(?:Box|Arc|Rc))$/,
  wrappers: /(?:^|\.)(?:Result|Option)$/,
  self: /^Self$/,
  // A base is a trait here, and types gain those all the time.
  bareBases: /./,
  keys: "fields",
  isReadWhole: true,
  // A trait or a macro can give any type a method or a constant, but no variant.
  certaintyOf: ({ shape }, name) => (shape.kind === "enum" && /^[A-Z]\w*[a-z]/.test(name) ? "closed" : "open"),
  signatureOf: (shape) => {
    const parameters = (shape.parameters ?? []).filter(({ name }) => name !== "self");
    // A trait in scope may have a method of the same name, and an attribute macro may rewrite the function.
    return { shape, parameters, certainty: "listed", takesReceiver: shape.marks.includes("self") };
  },
};
