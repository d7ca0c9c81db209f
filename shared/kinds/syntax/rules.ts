import { rule } from "../../context/rule.js";

export const ABRIDGED = rule({
  id: "abridged-example",
  principle: "asserted",
  reason: "the example leaves something out, which may be what it lacks",
  example: "A bracket that is never closed, in a block with a line of `...`",
});

export const FRAGMENT = rule({
  id: "example-fragment",
  principle: "asserted",
  reason: "the example is a piece of something longer, a signature or a template",
  example: "`server.listen(() => {`, with nothing after it",
});

export const ALTERNATIVES = rule({
  id: "example-alternatives",
  principle: "asserted",
  reason: "the lines are alternatives, or show a change",
  example: '`"mode": "fast"` and then `"mode": "safe"`, with no comma between them',
});

export const SHOWN_AS_WRONG = rule({
  id: "shown-as-wrong",
  principle: "asserted",
  reason: "the text around the example speaks of a mistake",
  example: 'An unclosed string after "This is a syntax error:"',
});
