import { expect, test } from "vitest";
import { PROJECT } from "../../support/executables.js";
import { sandbox } from "../../support/sandbox.js";

const EXAMPLE = `${PROJECT}/examples/skill-update`;
const PROSE = `"node '${EXAMPLE}/prose.mjs'"`;
const REPORT = "forge/cart/1.0.0/test-report-cart.md";
const GAP = "## Gap Report\\n### GAP-1: Missing export `x`\\n**Severity:** High\\n**Remediation:** See lib/x.ts\\n";

test.each([
  ["no-changes", "", "--source cart/v1"],
  ["no-changes", "", ""],
  ["detect-only", "", "--source cart/v2 --dry-run --detect-only"],
  ["dry-run", "", "--source cart/v2 --dry-run"],
  ["blocked", "rm forge/cart/1.0.0/provenance-map.json", "--source cart/v2"],
  ["blocked", "rm -r cart/v1", ""],
  ["halted-for-concurrent-run", "update-lock acquire --forge-data-folder forge --skill-name cart", "--source cart/v2"],
  ["halted-for-manual-mismatch", "sed -i '$d' skills/cart/1.0.0/cart/SKILL.md", "--source cart/v2"],
  ["halted-for-remediation-path", `printf '${GAP}' > ${REPORT}`, "--source cart/v1 --from-test-report"],
  [
    "halted-for-workspace-drift",
    `printf '${GAP}' > ${REPORT}; (cd cart/v1; git init -q; git commit -q --allow-empty -m one)
     sed -i 's/"source_commit": null/"source_commit": "1234567"/' forge/cart/1.0.0/provenance-map.json`,
    "--source cart/v1 --from-test-report",
  ],
])("%s leaves no trace (%#)", (status, setup, flags) => {
  const box = sandbox();
  const state = () => box.setup("readlink skills/cart/active; find skills forge -type f | sort | xargs cat");
  box.setup(`bash '${EXAMPLE}/demo.sh'; ${setup}`);
  const before = state();
  const folders = "--skills-folder skills --forge-data-folder forge";
  const result = box.sh(`bash '${EXAMPLE}/update-skill.sh' ${PROSE} cart ${folders} ${flags}`);
  const { skf_update } = JSON.parse(result.stdout.replace("SKF_UPDATE_RESULT_JSON: ", ""));
  const isHalt = /^halted|^blocked/.test(status);
  expect([skf_update.status, result.status, skf_update.error !== null]).toEqual([status, Number(isHalt), isHalt]);
  expect(state()).toBe(before);
});
