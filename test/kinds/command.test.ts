import { expect, it } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { bothWays, historyOf } from "../support/references.js";

const CLI = `import sys, click
@click.group()
def main(): ...
@main.command()
@click.argument("pot")
@click.option("--hours", "-H")
def fire(): ...
@main.command()
@click.option("--open-door", is_flag=True)
def cool(): ...
@main.group()
def glaze(): ...
@glaze.command()
def mix(): ...
plugins.load(glaze)
if sys.argv[1] == "manual": take_out("--trace")
`;
const project = (...lines: string[]) => ({
  "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln.cli:main"\n',
  "kiln/__init__.py": "",
  "kiln/cli.py": CLI,
  "README.md": `\`\`\`sh\n${lines.join("\n")}\n\`\`\`\n`,
});
const places = { quiet: "README.md:2", broken: "README.md:3" };

it("says what a closed parser does not take", async () => {
  const lines = [
    "kiln fier",
    "kiln mix",
    "kiln fire --open-door",
    "kiln cool --open-dor",
    "kiln cool -x",
    "kiln cool [--fan]",
    "kiln fire --hours -x vase",
  ];
  const { references } = await verifyReferences({ root: historyOf(project(...lines)).root });
  expect(references.map(({ reason }) => reason)).toEqual([
    "kiln has no subcommand `fier`; did you mean `fire`?",
    "kiln has no subcommand `mix`, though `glaze` has",
    "kiln fire does not take `--open-door`, which is a flag of `cool`",
    "kiln cool does not take `--open-dor`; did you mean `--open-door`?",
    "kiln cool does not take `-x`",
    "kiln cool does not take `--fan`",
  ]);
});

bothWays("no-subcommand", places, project("kiln fire vase", "kiln vase"));
bothWays("open-commands", places, project("kiln glaze dip", "kiln dip"));
bothWays("command-in-prose", places, project("kiln needs air", "kiln air"));
bothWays("command-read-by-hand", places, project("kiln manual", "kiln guide"));
bothWays("flag-read-by-hand", places, project("kiln cool --trace", "kiln cool --follow"));
bothWays("any-flag", places, project("kiln cool --option-name", "kiln cool --follow"));
bothWays("short-flag", places, project("kiln glaze -x", "kiln cool -x"));
bothWays("open-commands", places, {
  ...project("kiln stack", "kiln unstack"),
  "extras/stack.py": 'import click\n@registry.add\n@click.command("stack")\ndef run(): ...\n',
});
bothWays("open-commands", places, {
  ...project("kiln doctor", "kiln nurse"),
  "src/lib.rs": "#[derive(clap::Subcommand)]\nenum Commands {\n    Doctor,\n}\n",
});
