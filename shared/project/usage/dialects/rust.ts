import type { Dialect } from "../model.js";

/** Attributes that leave a function's parameters as they are (The Rust Reference, "Attributes"; tracing's `instrument`). */
const INERT = /^#\[(?:cfg|cfg_attr|inline|cold|must_use|deprecated|track_caller|doc|(?:tracing ?:: ?)?instrument)\b/;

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
    const isRewritten = shape.marks.some((mark) => mark.startsWith("#[") && !INERT.test(mark));
    // A trait in scope may have a method of the same name, and an attribute macro may rewrite the function.
    const certainty = isRewritten ? "listed" : "closed";
    return { shape, parameters, certainty, takesReceiver: shape.marks.includes("self") };
  },
};
