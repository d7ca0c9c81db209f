import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { documentedPackage, findingsEitherWay, resultEitherWay, STORE } from "../../support/cached-check.js";

const RENAMED = STORE.replace("closeStore", "shutsStore");

function warmed() {
  const box = documentedPackage();
  expect(findingsEitherWay(box)).toEqual([]);
  const packs = () => readdirSync(box.path("../cache")).map((name) => box.path(`../cache/${name}`));
  return { box, packs };
}

/** Judging a name that is absent lists the history, which git's trace shows. */
function judgesAgain(box, change) {
  box.commit({ "docs/more.md": "Call `neverDeclared()` or `norThisOne()`.\n" });
  findingsEitherWay(box);
  box.setup(change);
  box.sh("driftkit check", { env: { DRIFTKIT_CACHE: box.path("../cache"), GIT_TRACE: box.path("../trace") } });
  findingsEitherWay(box);
  return box.read("../trace").includes("--max-count=20000");
}

const ADD_EXPORT = "echo 'export function countStores(name: string) {}' >> src/store.ts";

test.each([
  ["a remark", "echo '// A remark.' >> src/store.ts", false],
  ["a new export", ADD_EXPORT, false],
  ["a new file", "echo 'export const wrapped = openStore(1);' > src/wrap.ts", false],
  ["a new commit", `${ADD_EXPORT}; git commit -qam more`, false],
  ["a new export that a document names", "echo 'export function neverDeclared() {}' >> src/store.ts", true],
  ["a new file that declares what a document names", "echo 'export function neverDeclared() {}' > src/a.ts", true],
  ["a deleted file", "rm src/settings.ts", true],
  ["a commit that is taken back", "git reset -q --soft HEAD^", true],
])("%s: the documents are judged again only if they may be affected", (_, change, expected) => {
  expect(judgesAgain(documentedPackage(), change)).toBe(expected);
});

test("a name that came and went between two runs is seen to have gone", () => {
  const { box } = warmed();
  box.commit({ "docs/more.md": "Call `drainStore()`.\n" });
  expect(findingsEitherWay(box)).toEqual([]);
  box.commit({ "src/store.ts": `${STORE}export function drainStore() {}\n` });
  box.commit({ "src/store.ts": STORE });
  expect(findingsEitherWay(box)).toEqual(["docs/more.md drainStore"]);
});

test("a loss in the work tree is given its commit, once it has one", () => {
  const { box } = warmed();
  box.put({ "src/index.ts": 'export { closeStore } from "./store.js";\n' });
  expect(resultEitherWay(box).findings[0].message).toContain("in the work tree");
  box.commit();
  expect(resultEitherWay(box).findings[0].message).toMatch(/removed \w+ [0-9a-f]{7}/);
});

test("an edit that keeps a file's size and time is seen", () => {
  const { box } = warmed();
  box.put({ "../renamed": RENAMED });
  box.setup("cp -p src/store.ts ../old; cat ../renamed > src/store.ts; touch -r ../old src/store.ts");
  expect(findingsEitherWay(box)).toEqual(["README.md closeStore"]);
});

test("an edit to one document breaks a link in another", () => {
  const { box } = warmed();
  box.put({ "docs/guide.md": box.read("docs/guide.md").replace("## Setup", "## First steps") });
  expect(findingsEitherWay(box)).toEqual(["README.md docs/guide.md#setup"]);
});

test("a new remote is seen", () => {
  const { box } = warmed();
  box.commit({ "docs/more.md": "[Code](https://github.com/acme/shop/blob/main/src/settings.ts)\n" });
  box.setup("git rm -q src/settings.ts; git commit -qm remove");
  const isAboutLink = (finding) => finding.startsWith("docs/more.md");
  expect(findingsEitherWay(box).filter(isAboutLink)).toHaveLength(0);
  box.git("remote", "add", "origin", "https://github.com/acme/shop.git");
  expect(findingsEitherWay(box).filter(isAboutLink)).toHaveLength(1);
});

const HARMS = {
  warm: () => {},
  empty: (path) => rmSync(path),
  cut: (path) => writeFileSync(path, readFileSync(path).subarray(0, -20)),
  damaged: (path) => writeFileSync(path, readFileSync(path, "latin1").replaceAll("broken", "holds "), "latin1"),
  "that of another table": (path, first) => writeFileSync(path, first),
  "read-only": (path) => chmodSync(dirname(path), 0o500),
  // Permissions do not bind root, but nobody can rename a file over a folder.
  unwritable: (path) => {
    rmSync(path);
    mkdirSync(path);
  },
};

test.each(Object.keys(HARMS))("the result is the same with a cache that is %s", (harm) => {
  const { box, packs } = warmed();
  box.commit({ "src/store.ts": RENAMED });
  findingsEitherWay(box);
  const first = readFileSync(packs()[0]);
  for (const path of packs()) HARMS[harm](path, first);
  expect(findingsEitherWay(box)).toEqual(["README.md closeStore"]);
  box.put({ "src/store.ts": STORE });
  expect(findingsEitherWay(box)).toEqual([]);
});
