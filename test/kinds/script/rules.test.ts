import { bothWays } from "../../support/references.js";

const GUIDE = { quiet: "CONTRIBUTING.md:1", broken: "CONTRIBUTING.md:3" };

function scripts(...names: string[]) {
  return JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, "true"])) });
}

function guide(text: string) {
  return { "package.json": scripts(), "CONTRIBUTING.md": text };
}

bothWays(
  "readers-script",
  { quiet: GUIDE.broken, broken: GUIDE.quiet },
  guide("Run `npm run bundle`.\n\nRun `npm create shop` and `npm run bundle`.\n"),
);

bothWays("open-manifest", GUIDE, {
  ...guide("Run `make bundle`.\n\nRun `make -f plain.mk bundle`.\n"),
  Makefile: "include made.mk\n",
  "plain.mk": "all:\n",
});

bothWays("program-or-file", GUIDE, guide("Run `pnpm bundle`.\n\nRun `pnpm run bundle`.\n"));

bothWays("example-command", GUIDE, guide("Run one, such as `npm run bundle`.\n\nRun `npm run bundle`.\n"));

bothWays(
  "script-in-example",
  GUIDE,
  guide('Run `npm run bundle`.\n\nRun `npm run ship`.\n\n```json\n{ "scripts": { "bundle": "tsup" } }\n```\n'),
);

bothWays(
  "other-manifest",
  { quiet: GUIDE.broken, broken: GUIDE.quiet },
  { ...guide("Run `npm run bundle`.\n\nFor web, run `npm run bundle`.\n"), "web/package.json": scripts("bundle") },
);

bothWays(
  "usual-script",
  { quiet: "README.md:1", broken: "README.md:3" },
  { "package.json": scripts("build", "bundle"), "README.md": "Run `npm run build`.\n\nRun `npm run bundle`.\n" },
  { "package.json": scripts() },
);
