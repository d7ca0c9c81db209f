import { expect, test } from "vitest";
import { verifyReferences } from "../../shared/index.js";
import { historyOf } from "../support/references.js";

const reasons = async (root) => (await verifyReferences({ root })).references.map(({ reason }) => reason);

test("a file that came and went within a merged branch is evidence", async () => {
  const box = historyOf({ "tools/keep.py": "x = 1\n" });
  box.git("checkout", "-qb", "work");
  box.commit({ "tools/weigh_flour.py": "y = 1\n", "AGENTS.md": "Read `tools/weigh_flour.py`.\n" });
  box.git("rm", "-q", "tools/weigh_flour.py");
  const removal = box.commit().slice(0, 7);
  box.setup("git checkout -q main; git merge -q --no-ff --no-edit work");
  expect(await reasons(box.root)).toEqual([`\`tools/weigh_flour.py\` does not exist (removed in ${removal})`]);
});

test("a root below the repository's top has its own part of the history", async () => {
  const files = {
    "lib/tools/weigh_flour.py": "y = 1\n",
    "lib/tools/keep.py": "",
    "lib/AGENTS.md": "Read `tools/weigh_flour.py`.\n",
  };
  const box = historyOf(files, { "lib/tools/weigh_flour.py": null }, { "other.txt": "later\n" });
  const removal = box.git("rev-parse", "--short=7", "HEAD~1");
  expect(await reasons(box.path("lib"))).toEqual([`\`tools/weigh_flour.py\` does not exist (removed in ${removal})`]);
});

test("a blobless clone fetches the history of its code in one request", async () => {
  const step = (name) => ({ "pan/__init__.py": `def ${name}(): ...\ndef keep_warm(): ...\n` });
  const box = historyOf(
    { ...step("sear_steak"), "README.md": "Call `sear_steak()`.\n" },
    step("fry_egg"),
    step("boil_rice"),
  );
  box.setup('git config uploadpack.allowFilter true; git clone -q --filter=blob:none "file://$PWD" ../clone');
  const packs = () => box.setup("ls ../clone/.git/objects/pack/*.pack").trim().split("\n").length;
  const before = packs();
  expect(box.json("verify-references ../clone").references.map(({ text }) => text)).toEqual(["sear_steak"]);
  expect(packs()).toBe(before + 1);
});
