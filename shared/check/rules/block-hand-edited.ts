import { shellWord } from "../../core/quoting.js";
import { type AuditResult, auditTexts } from "../../freshness/generated/audit.js";
import { check } from "./check.js";

function isEdited({ status, empty }: AuditResult["blocks"][number]): boolean {
  return status !== "intact" && !empty;
}

export const blockHandEdited = check({
  code: "block-hand-edited",
  severity: "error",
  means: "A generated block does not hold what its generator wrote.",
  clear: "Move the edit into the generator's source, then run generated-block write --force.",
  find: ({ generated }) =>
    generated.blocks.filter(isEdited).map(({ file, name, line }) => ({
      file,
      line,
      subject: name,
      message: `the generated block "${name}" was edited by hand`,
      fix: `Move the edit into its source, then regenerate with: generated-block write ${shellWord(file)} --name ${shellWord(name)} --force`,
      wasThere: (start) =>
        start.kept(file) ||
        auditTexts([{ file, text: start.textOf(file) }]).blocks.some((each) => each.name === name && isEdited(each)),
    })),
});
