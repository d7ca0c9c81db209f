import { expect, test } from "vitest";
import { defaultDocuments, isRead } from "../../../shared/references/documents.js";
import { judgeDocuments } from "../../../shared/references/reuse/reuse.js";
import { Extractor } from "../../../shared/structure/project.js";
import { Source } from "../../../shared/trees/source.js";
import { historyOf } from "../../support/references.js";

test("an import is rewritten only where all of its statement moved to one place", async () => {
  const statements = [
    "from reef.gear import Mask, Fin",
    "from reef.gear import Mask, Tank",
    "from reef.boats import Yawl",
    "from reef.gear import (\n    Mask,\n)",
  ];
  const { root } = historyOf(
    {
      "reef/__init__.py": "",
      "reef/gear.py": "class Mask: ...\nclass Fin: ...\nclass Tank: ...\n",
      "reef/boats.py": "class Yawl: ...\n",
      "README.md": `\`\`\`python\n${statements.join("\n")}\n\`\`\`\n`,
    },
    {
      "reef/gear.py": "class Tank: ...\n",
      "reef/snorkel.py": "class Mask: ...\nclass Fin: ...\n",
      "reef/boats.py": null,
      "reef/fleet.py": "class Yawl: ...\n",
    },
  );
  const source = new Source(root);
  const documents = (await defaultDocuments(source.disk)).filter(isRead);
  const { verdicts } = await judgeDocuments(documents, { source, extractor: new Extractor() });
  const edits = verdicts.flatMap((each) =>
    each.verdict === "broken" ? [[each.reference.line, each.replacement]] : [],
  );
  const moved = { line: 2, column: 6, text: "reef.gear", by: "reef.snorkel" };
  expect(edits).toEqual([
    [2, moved],
    [2, moved],
    [3, undefined],
    [4, { line: 4, column: 6, text: "reef.boats", by: "reef.fleet" }],
    [6, undefined],
  ]);
});
