import { describe, expect, it } from "vitest";
import { brokenAfter } from "../support/references.js";

const MANIFEST = { "package.json": '{"name": "prune", "dependencies": {"redis": "1"}}' };
const afterChange = (readme: string, before: string, after: string) =>
  brokenAfter({ ...MANIFEST, "a.js": before, "README.md": readme }, { "a.js": after });

describe("an environment variable", () => {
  it.each([
    ["a.js", "use(process.env.PRUNE_AGE);"],
    ["a.js", "const { PRUNE_AGE } = process.env;"],
    ["a.py", 'age = os.environ.get("PRUNE_AGE")'],
    ["a.py", 'def load(name): return os.getenv(name)\nload("PRUNE_AGE")'],
    ["a.py", 'class Config(BaseSettings):\n    model_config = dict(env_prefix="prune_")\n    age: int = 3\n'],
    ["a.go", 'package a\nfunc f() { os.Getenv("PRUNE_AGE") }'],
    ["a.go", 'package a\nfunc f() { viper.SetEnvPrefix("prune"); viper.GetInt("age") }'],
    ["a.rs", 'struct A {\n    #[arg(env = "PRUNE_AGE")]\n    days: u32,\n}'],
    ["a.sh", 'echo "$PRUNE_AGE"'],
  ])("breaks when %s stops reading it with %j", async (path, code) => {
    const after = code.replace("AGE", "SIZE").replace(/\bage\b/, "size");
    const first = { ...MANIFEST, [path]: code, "README.md": "Set `PRUNE_AGE`.\n" };
    expect(await brokenAfter(first, { [path]: after })).toEqual(["README.md:1 env PRUNE_AGE"]);
  });

  it.each([
    "```sh\nexport PRUNE_AGE=3\n```\n",
    "```sh\ndocker run -e PRUNE_AGE image\n```\n",
    "```dotenv\nPRUNE_AGE=3\n```\n",
    '```json\n{"env": {"PRUNE_AGE": "3"}}\n```\n',
    "Run\n`PRUNE_AGE=3 prune`.\n",
  ])("is found in %j", async (readme) => {
    expect(await afterChange(readme, "use(process.env.PRUNE_AGE);", "use();")).toEqual(["README.md:2 env PRUNE_AGE"]);
  });

  it.each(["ACME_API_KEY", "REDIS_URL"])("%s may still be read by something else", async (name) => {
    expect(await afterChange(`Set \`${name}\`.\n`, `use(process.env.${name});`, "use();")).toEqual([]);
  });

  it("is not the project's for having been set for another program", async () => {
    expect(await afterChange("Set `LINT_MODE=1`.\n", 'process.env.LINT_MODE = "1";', "use();")).toEqual([]);
  });
});
