import type { Draft } from "../context/draft.js";
import { check } from "./check.js";

export const markerMisspelled = check({
  code: "marker-misspelled",
  severity: "warning",
  means: "A comment looks like a [MANUAL] marker but is not one, so its text is not protected.",
  clear: "Write it as [MANUAL:name] or [/MANUAL:name], alone in its comment.",
  find: ({ markers }) =>
    markers.flatMap(({ file, near }) =>
      near.map(
        ({ line, text }): Draft => ({
          file,
          line,
          subject: text,
          message: `${text} is nearly a marker, and protects nothing`,
          wasThere: (start) => start.textOf(file).includes(text),
        }),
      ),
    ),
});
