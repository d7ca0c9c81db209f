import { conventionalName } from "../../../api/languages/go/files.js";
import type { Dialect } from "../model.js";

export const go: Dialect = {
  bareBases: /^(?:RW)?Mutex$/,
  // Of several results, a document goes on with the first.
  pointers: /^(?:\*|\.\.\.|[1-9]\d* results)$/,
  keys: "fields",
  packageName: conventionalName,
  certaintyOf: ({ shape, outside }) => (outside.length > 0 || shape.traits.includes("open") ? "open" : "closed"),
  signatureOf: (shape, _, receiver) => ({
    shape,
    parameters: shape.parameters ?? [],
    certainty: "sealed",
    takesReceiver: receiver?.kind === "symbol",
  }),
  callbackOf: (type) =>
    type.kind === "named" && type.name.startsWith("func of ") ? type.arguments.slice(0, -1) : undefined,
};
