import { expect, test } from "vitest";
import { auditGeneratedBlocks } from "../../../shared/freshness/generated/audit.js";
import { sandbox } from "../../support/sandbox.js";

test("a block in a file over 4 MiB is audited", () => {
  const data = `${"x".repeat(1023)}\n`.repeat(4100);
  const box = sandbox({ "data.txt": data, "big.sh": `${data}# [GENERATED:a]\nmine\n# [/GENERATED:a]\n` });
  expect(auditGeneratedBlocks({ root: box.root })).toMatchObject({
    blocks: [{ file: "big.sh", status: "unstamped" }],
    unreadable: [],
    ok: false,
  });
});
