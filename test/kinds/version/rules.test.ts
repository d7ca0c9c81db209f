import { expect, test } from "vitest";
import { verifyReferences } from "../../../shared/index.js";
import { bothWays, brokenAfter, historyOf } from "../../support/references.js";

const npm = (version: string) => ({ "package.json": JSON.stringify({ name: "kiln", version }) });

test("an install line that shuts out the current version is given that version", async () => {
  const { root } = historyOf({
    ...npm("4.1.2"),
    "pyproject.toml": '[project]\nname = "kiln-py"\nversion = "2.0.1"\n',
    "Cargo.toml": '[workspace.package]\nversion = "0.9.3"\n',
    "rs/Cargo.toml": '[package]\nname = "kiln"\nversion.workspace = true\n',
    "go.mod": "module example.com/kiln/v3\n",
    "README.md": [
      "```sh\nnpm i kiln@^3.0.0 kiln@4\npip install Kiln_py==1.4.0 'kiln-py>=1'\ncargo add kiln@0.8 kiln@0.9.1",
      "go install example.com/kiln/cmd/kiln@latest example.com/kiln/v3@latest example.com/kilns\n```",
      '```toml\n[dependencies]\nkiln = { version = "0.7.0" }\n```',
    ].join("\n"),
  });
  const { references } = await verifyReferences({ root });
  expect(references.map(({ text, suggestion }) => [text, suggestion])).toEqual([
    ["^3.0.0", "^4.1.2"],
    ["==1.4.0", "==2.0.1"],
    ["0.8", "0.9"],
    ["example.com/kiln/cmd/kiln@latest", "example.com/kiln/v3/cmd/kiln@latest"],
    ["0.7.0", "0.9.3"],
  ]);
});

test("a dynamic version is read from its module, and a hook's rev is held to the major version", async () => {
  const hook = (rev: string) => `- repo: https://github.com/yard/kiln\n  rev: ${rev}\n`;
  const broken = await brokenAfter({
    "pyproject.toml":
      '[project]\nname = "kiln"\ndynamic = ["version"]\n[project.urls]\nSource = "https://github.com/yard/kiln"\n[tool.hatch.version]\npath = "kiln.py"\n',
    "kiln.py": '__version__ = "3.2.0"\n',
    "wheel/setup.py": 'setup(\n    name="wheel",\n    version="2.0",\n)\n',
    ".pre-commit-hooks.yaml": "",
    "README.md": `Run \`pip install kiln==3.1.0 wheel==1.0\`.\n\n~~~yaml\n${hook("v2.0.0")}${hook("v3.0.0")}~~~\n`,
  });
  expect(broken).toEqual(["README.md:1 value ==3.1.0", "README.md:1 value ==1.0", "README.md:5 value v2.0.0"]);
});

const places = { broken: "README.md:1", quiet: "README.md:3" };
const readme = (line: string) => ({ "README.md": `Run \`npm i kiln@2\`.\n\n${line}\n` });

bothWays("foreign-version", places, { ...npm("4.0.0"), ...readme("Run `npm i rope@2`.") });
bothWays("deliberate-version", places, { ...npm("4.0.0"), ...readme("Pin it with `npm i kiln@2.1.0`.") });
bothWays(
  "deliberate-version",
  { quiet: "README.md:3", broken: "README.md:7" },
  {
    ...npm("4.0.0"),
    "README.md": "```sh\nnpm i kiln@slim\nnpm i kiln@2.1.0-slim\n```\n\n```sh\nnpm i kiln@2.1.0\n```\n",
  },
);
bothWays("unreleased-version", places, {
  ...npm("4.0.0"),
  "b/package.json": '{"name": "wheel", "version": "0.0.0"}',
  ...readme("Run `npm i wheel@2`."),
});

test("a build requirement is held to the current version", async () => {
  const files = {
    "pyproject.toml": '[project]\nname = "kiln"\nversion = "2.0.1"\n',
    "README.md": '```toml\n[build-system]\nrequires = ["kiln>=1,<2"]\n```\n',
  };
  expect(await brokenAfter(files)).toEqual(["README.md:3 value >=1,<2"]);
});

test.each([
  ["Your manifest then looks something like this:", 0],
  ["Add this to your manifest:", 1],
])("the version in a sample under %j", async (lead, count) => {
  const sample = `${lead}\n\n\`\`\`json\n{"dependencies": {"kiln": "^1.0.0"}}\n\`\`\`\n`;
  expect(await brokenAfter({ ...npm("4.1.2"), "README.md": sample })).toHaveLength(count);
});

bothWays(
  "any-version",
  { quiet: "README.md:2", broken: "README.md:3" },
  {
    "package.json": { name: "shop", version: "0.16.1" },
    "README.md": "```sh\nnpm install shop@1.2.3\nnpm install shop@1.4.0\n```\n",
  },
);
