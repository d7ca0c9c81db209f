import { expect, test } from "vitest";
import { verifyReferences } from "../../../shared/index.js";
import { bothWays, historyOf } from "../../support/references.js";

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

const places = { broken: "README.md:1", quiet: "README.md:3" };
const readme = (line: string) => ({ "README.md": `Run \`npm i kiln@2\`.\n\n${line}\n` });

bothWays("foreign-version", places, { ...npm("4.0.0"), ...readme("Run `npm i rope@2`.") });
bothWays("deliberate-version", places, { ...npm("4.0.0"), ...readme("Pin it with `npm i kiln@2.1.0`.") });
bothWays("unreleased-version", places, {
  ...npm("4.0.0"),
  "b/package.json": '{"name": "wheel", "version": "0.0.0"}',
  ...readme("Run `npm i wheel@2`."),
});
