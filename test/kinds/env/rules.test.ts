import { bothWays } from "../../support/references.js";

const LINES = { broken: "README.md:1", quiet: "README.md:3" };
const reading = (name: string) => ({
  "package.json": '{"name": "prune"}',
  "a.js": `use(process.env.PRUNE_SIZE, process.env.${name});`,
  "README.md": `Set \`PRUNE_SIZE\`.\n\nSet \`${name}\`.\n`,
});

bothWays("variable-still-named", LINES, reading("PRUNE_AGE"), { "a.js": "use();", Dockerfile: "ENV PRUNE_AGE 3\n" });
bothWays("variable-still-named", LINES, reading("PRUNE_AGE"), { "a.js": 'use(process.env["PRUNE_" + key], "age");' });
bothWays("shared-variable", LINES, reading("HTTPS_PROXY"), { "a.js": "use();" });
bothWays("moved-to-vendor", LINES, reading("PRUNE_AGE"), {
  "a.js": "use();",
  "vendor/b.js": "use(process.env.PRUNE_AGE);",
});
