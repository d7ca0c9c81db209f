import { describe } from "../context/changes.js";
import { acceptCommand } from "../context/wording.js";
import { check } from "./check.js";

export const exportReview = check({
  code: "export-review",
  severity: "warning",
  means: "A symbol that the document names has changed, though no line is known to be wrong.",
  clear: "Read what the document says of it. Where it is recorded, then run driftkit accept <symbol>.",
  find({ changes, wrongLines }) {
    const shown = new Set(wrongLines.flatMap((each) => each.changes));
    return changes.flatMap((change) => {
      const { place, source, diff, isOld } = change;
      if (place === undefined || shown.has(change)) return [];
      const fix = source
        ? `Check the text, then run: ${acceptCommand(diff.old.name)}`
        : "Check that the text still holds.";
      return { ...describe(change), ...place, fix, wasThere: () => isOld };
    });
  },
});
