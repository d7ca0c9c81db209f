// Stands in for the model: rewrites SKILL.md from the source's exports, and forgets the [MANUAL] block as models do.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const { DRAFT, SOURCE_ROOT } = process.env;
const { files } = JSON.parse(execSync("extract-exports . --public-only", { cwd: SOURCE_ROOT }));
const rows = files.flatMap(({ file_path, exports }) =>
  exports.map(({ signature, line }) => `- \`${signature}\` [AST:${file_path}:L${line}]\n`),
);
const [head] = readFileSync(`${DRAFT}/SKILL.md`, "utf8").split("## API");
writeFileSync(`${DRAFT}/SKILL.md`, `${head}## API\n\n${rows.join("")}`);
