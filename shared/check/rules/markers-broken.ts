import { readGeneratedBlocks } from "../../freshness/generated/blocks.js";
import type { Context } from "../context/context.js";
import type { Draft } from "../context/draft.js";
import { manualMarkersOf } from "../context/markers.js";
import { check } from "./check.js";

interface Problem {
  name: string;
  kind: string;
}

function holds(problems: readonly Problem[], { name, kind }: Problem): boolean {
  return problems.some((each) => each.name === name && each.kind === kind);
}

function manualProblems({ markers }: Context): Draft[] {
  return markers.flatMap(({ file, problems }) =>
    problems.map(
      ({ name, kind, line }): Draft => ({
        file,
        line,
        subject: name,
        message: `the [MANUAL] block "${name}" is ${kind}`,
        wasThere: (start) =>
          start.kept(file) ||
          holds(manualMarkersOf({ name: file, content: start.textOf(file) }).problems, { name, kind }),
      }),
    ),
  );
}

function generatedProblems({ generated }: Context): Draft[] {
  return generated.problems.map(({ file, name, kind, line }) => ({
    file,
    line,
    subject: name,
    message: `the generated block "${name}" ${kind === "damaged-hash" ? "has a damaged hash" : `is ${kind}`}`,
    wasThere: (start) =>
      start.kept(file) || holds(readGeneratedBlocks(file, start.textOf(file)).problems, { name, kind }),
  }));
}

export const markersBroken = check({
  code: "markers-broken",
  severity: "error",
  means: "A [MANUAL] or generated block is nested, unclosed, unopened or repeated, or its hash is damaged.",
  clear: "Mend the markers before a tool rewrites the file.",
  find: (context) => [...manualProblems(context), ...generatedProblems(context)],
});
