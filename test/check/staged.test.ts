import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const GOOD = "[a](a.txt)\n";
const BAD = "[a](a.txt)\n[b](b.txt)\n";
const CODE = "def fire_kiln(): ...\ndef cool(): ...\n";

function project(files = {}) {
  const box = sandbox();
  box.commit({ "a.txt": "a\n", "README.md": GOOD, ...files });
  const found = (flags = "--staged") =>
    box.json(`driftkit check --format json ${flags}`).findings.map(({ code, file, line }) => `${code} ${file}:${line}`);
  return { box, found };
}

test("a document is judged as staged, whatever the work tree holds", () => {
  const { box, found } = project();
  box.put({ "README.md": BAD, "untracked.md": BAD });
  expect(found()).toEqual([]);
  box.setup("git add README.md; rm README.md");
  expect(found()).toEqual(["link-broken README.md:2"]);
});

test("a file that is untracked or only announced is not there", () => {
  const { box, found } = project({ "README.md": BAD });
  box.put({ "b.txt": "b\n" });
  expect([found(""), found()]).toEqual([[], ["link-broken README.md:2"]]);
  box.git("add", "-N", "b.txt");
  expect(found()).toEqual(["link-broken README.md:2"]);
  box.git("add", "b.txt");
  expect(found()).toEqual([]);
});

test("code is judged as staged, from a subfolder too", () => {
  const { box, found } = project({ "m.py": CODE, "docs/use.md": "Call `fire_kiln()`. [a](../a.txt)\n" });
  box.put({ "m.py": "def cool(): ...\n" });
  expect(found("--staged --root docs")).toEqual([]);
  box.setup("git add m.py; git show HEAD:m.py > m.py");
  expect(found("")).toEqual([]);
  expect(found("--staged --from HEAD")).toEqual(["name-missing docs/use.md:1"]);
  expect(found("--staged --root docs")).toEqual(["name-missing use.md:1"]);
});

test("the configuration and the record are the staged ones, and nothing is written", () => {
  const { box, found } = project({ "m.py": CODE, "README.md": "Call `fire_kiln()`.\n" });
  box.setup(
    "driftkit init; git add -A; git commit -qm record; sed -i.old 's/fire_kiln()/fire_kiln(heat)/' m.py; git add m.py",
  );
  const before = found();
  expect(before).toHaveLength(1);
  box.setup("driftkit accept --all || true; echo '{' > driftkit.json; mkdir ../tmp");
  const state = () => box.setup("find . ../tmp -type f | sort | xargs cksum");
  const untouched = state();
  box.env.TMPDIR = box.path("../tmp");
  expect([found(), state()]).toEqual([before, untouched]);
  box.setup("git checkout -q driftkit.json; git rm -qrf --cached .driftkit");
  expect(box.sh("driftkit check --staged").stderr).toContain("provenance-map.json, which is not staged");
  box.setup("echo '{' > driftkit.json; git add driftkit.json");
  expect(box.sh("driftkit check --staged").stderr).toContain("the staged driftkit.json");
});

test("a hook sees what `git commit -a` and `git commit PATH` commit", () => {
  const { box } = project();
  box.put({ ".git/hooks/pre-commit": "#!/bin/sh\nexec driftkit check --staged\n", "README.md": BAD, "a.txt": "b\n" });
  box.setup("chmod +x .git/hooks/pre-commit");
  expect(box.sh("git commit -qam x").stderr).toContain("README.md:2");
  expect(box.sh("git commit -qm x README.md").stderr).toContain("README.md:2");
  box.setup("git add README.md; git commit -qm x a.txt");
  expect(box.sh("git commit -qm x").stderr).toContain("README.md:2");
});

test("before the first commit, every finding is new", () => {
  const box = sandbox({ "a.txt": "a\n", "README.md": GOOD });
  const check = "git init -q; git add -A; driftkit check --from HEAD";
  expect([box.sh(check).status, box.sh(`${check} --staged`).status]).toEqual([0, 0]);
  box.put({ "README.md": BAD });
  expect([box.sh(check).status, box.sh(`${check} --staged`).status]).toEqual([1, 1]);
});

test("with no repository, or in a conflict, it says why it cannot run", () => {
  const box = sandbox({ "README.md": GOOD });
  expect(box.sh("driftkit check --staged")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not in a git"),
  });
  box.commit({ "a.txt": "a\n" });
  box.setup(
    "git checkout -qb b; echo b > a.txt; git commit -qam b; git checkout -q main; echo c > a.txt; git commit -qam c",
  );
  expect(box.sh("git merge b; driftkit check --staged").stderr).toContain("a.txt has a conflict");
});
