// Stands in for the model: rewrites SKILL.md from the extracted exports, and forgets the [MANUAL] block as models do.
import { readFileSync, writeFileSync } from "node:fs";

const { SKILL_MD, EXPORTS } = process.env;
const { files } = JSON.parse(readFileSync(EXPORTS, "utf8"));
const rows = files.flatMap(({ file_path, exports }) =>
  exports.map(({ signature, line }) => `- \`${signature}\` [AST:${file_path}:L${line}]\n`),
);
const [head] = readFileSync(SKILL_MD, "utf8").split("## API");
writeFileSync(SKILL_MD, `${head}## API\n\n${rows.join("")}`);
