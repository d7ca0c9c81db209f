import { expect, test } from "vitest";
import { bothWays, brokenAfter } from "../../support/references.js";

const guide = (commands: string[]) => commands.map((each) => `Run \`${each}\`.\n`).join("\n");
const PYPROJECT =
  '[project]\nname = "kiln"\n[project.optional-dependencies]\nhot_fire = []\n[tool.poe.tasks]\nlint = "x"\n';

test.each([
  [
    "Task",
    {
      "Taskfile.yml":
        "includes:\n  db: ./db\n  far: https://example.com/t.yml\n  flat: {taskfile: flat.yml, flatten: true}\ntasks:\n  lint: {aliases: [l]}\n  start:*: x\n",
      "db/Taskfile.yml": "tasks:\n  default: x\n  seed: x\n",
      "flat.yml": "tasks:\n  glaze: x\n",
    },
    ["task l glaze A=b", "task db db:seed far:any start:web -- extra", "task -d db seed"],
    { "task db:drop": "db:drop", "task lint polish": "polish" },
  ],
  [
    "tox",
    {
      "tox.ini": "[tox]\nenvlist =\n  py3{10,11}-dj{4-5}\n[testenv]\ndeps =\n  cov: x\n[testenv:docs-{build,watch}]\n",
    },
    ["tox -e py313-dj5,docs-watch", "tox run -e 3.12-cov"],
    { "uvx tox -e py,docs-serve": "docs-serve" },
  ],
  [
    "nox",
    {
      "noxfile.py":
        'import nox\n@nox.session(python=["3.12"])\ndef tests(session): ...\n@nox.session(name="type-check")\ndef types(session): ...\n',
    },
    ["nox -s tests-3.12 type-check", "nox -s 'tests(django=4)' -- more"],
    { "nox -s types": "types" },
  ],
  [
    "mise",
    { "mise.toml": '[tasks.lint]\nalias = "l"\n', "mise-tasks/db/seed.sh": '#MISE alias="sow"\n' },
    ["mise run l quick", "mise run db:seed ::: sow"],
    { "mise run lint ::: db:drop": "db:drop" },
  ],
  [
    "poe and extras",
    { "pyproject.toml": PYPROJECT },
    ["poe lint more", "pip install 'Kiln[hot-fire]' 'httpx[http2]'", "uv run tool --extra other"],
    { "poetry run poe glaze": "glaze", "pip install -e '.[hot-fire,cold]'": "cold", "uv sync --extra wet": "wet" },
  ],
  [
    "Cargo",
    {
      "Cargo.toml": '[workspace]\nmembers = ["a", "b"]\ndefault-members = ["a"]\n',
      "a/Cargo.toml":
        '[package]\nname = "kiln"\n[features]\nhot = ["dep:gas"]\n[dependencies]\ngas = { optional = true }\nlog = { optional = true }\n',
      "a/src/main.rs": "",
      "a/examples/fire/main.rs": "",
      "b/Cargo.toml": '[package]\nname = "wheel"\n[[example]]\nname = "spin"\npath = "examples/turn.rs"\n',
      "b/examples/turn.rs": "",
    },
    [
      "cargo run --example fire --features hot,log,log/std",
      "cargo run --bin kiln",
      "cargo run -p wheel --example spin",
    ],
    { "cargo run --example spin": "spin", "cargo run -p wheel --example turn": "turn", "cargo add kiln -F gas": "gas" },
  ],
])("reads the manifest of %s", async (_, files, right, wrong) => {
  const broken = await brokenAfter({ ...files, "AGENTS.md": guide([...Object.keys(wrong), ...right]) });
  expect(broken).toEqual(Object.values(wrong).map((name, index) => `AGENTS.md:${index * 2 + 1} script ${name}`));
});

test("a manifest that computes its names, or cannot be read, is open", async () => {
  const broken = await brokenAfter({
    "noxfile.py": "import nox\n@nox.session\ndef a(s): ...\nfor n in N:\n    nox.session(name=n)(a)\n",
    "Taskfile.yml": "tasks: [",
    "pyproject.toml": '[project]\nname = "kiln"\ndynamic = ["optional-dependencies"]\n',
    "AGENTS.md": guide(["nox -s glaze", "task glaze", "pip install kiln[glaze]"]),
  });
  expect(broken).toEqual([]);
});

bothWays(
  "no-task-manifest",
  { quiet: "docs/a.md:1", broken: "docs/a.md:3" },
  { "pyproject.toml": PYPROJECT, "docs/a.md": guide(["pip install httpx[cold]", "pip install kiln[cold]"]) },
);
