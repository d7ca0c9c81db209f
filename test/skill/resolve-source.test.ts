import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { publicUrl, remoteUrl } from "../../shared/git/address.js";
import { sandbox } from "../support/sandbox.js";

const RESOLVE = 'resolve-source "file://$PWD" --workspace ../cache';

function upstream() {
  const box = sandbox();
  const first = box.commit({ "package.json": { version: "1.0.0" }, "a.ts": "export const a = 1;\n" });
  box.setup("git tag -a v1 -m v1; git config uploadpack.allowFilter true");
  const second = box.commit({ "package.json": { version: "2.0.0" }, "a.ts": "export const b = 1;\n" });
  return { box, first, second };
}

test("a shorthand expands, and a path or an option is no URL", () => {
  expect(["acme/cart.js", "git@host:a/b", "./a/b", "--a=b:c", "ext::a"].map(remoteUrl)).toEqual([
    "https://github.com/acme/cart.js.git",
    "git@host:a/b",
    undefined,
    undefined,
    undefined,
  ]);
  const urls = ["https://u:p@ss@h/r", "https://u:p/q@h/r", "ssh://git:p@h/r", "https://h:8/r@1"];
  expect(urls.map(publicUrl)).toEqual(["https://h/r", "https://h/r", "ssh://git@h/r", "https://h:8/r@1"]);
});

test("later runs follow the remote, and move no earlier work tree", () => {
  const { box, first, second } = upstream();
  const old = box.json(`${RESOLVE} --ref v1`);
  expect(old).toMatchObject({ kind: "workspace", commit: first, source_version: "1.0.0" });
  expect(box.json(RESOLVE).commit).toBe(second);
  box.git("checkout", "-qb", "next");
  const third = box.commit({ "b.ts": "" });
  expect(box.json(RESOLVE).commit).toBe(third);
  box.git("update-ref", "refs/pull/1/head", second);
  expect(box.json(`${RESOLVE} --ref refs/pull/1/head`).commit).toBe(second);
  expect(box.git("-C", old.source_root, "rev-parse", "HEAD")).toBe(first);
  expect(box.sh(`${RESOLVE} --ref absent`).stderr).toContain("unknown-revision");
});

test("--commit is a baseline even once the remote is gone", () => {
  const { box, first } = upstream();
  const { source_root } = box.json(`${RESOLVE} --commit ${first.slice(0, 8)}`);
  box.setup("rm -rf .git");
  expect(box.setup(`detect-changes ${source_root} --from ${first}`)).toContain('"a.ts"');
});

test("runs at once share one clone", () => {
  const { box, second } = upstream();
  box.setup(`for i in 1 2 3; do ${RESOLVE} > ../out$i & done; wait`);
  expect([1, 2, 3].map((run) => JSON.parse(box.read(`../out${run}`)).commit)).toEqual([second, second, second]);
  expect(readdirSync(box.path("../cache"))).toHaveLength(1);
});

test("a removed or edited work tree, and a killed fetch's lock, are mended", () => {
  const { box } = upstream();
  const before = box.json(RESOLVE);
  const tree = before.source_root;
  box.setup(`touch ${tree}/../repository.git/HEAD.lock; rm -r ${tree}`);
  expect(box.json(RESOLVE)).toEqual(before);
  box.setup(`rm ${tree}/a.ts; ${RESOLVE}`);
  const content = box.setup(`cat ${tree}/a.ts`);
  for (const mark of ["assume-unchanged", "skip-worktree"]) {
    box.setup(`git -C ${tree} update-index --${mark} a.ts; echo edited > ${tree}/a.ts; ${RESOLVE}`);
    expect(box.setup(`cat ${tree}/a.ts`)).toBe(content);
  }
});

test("a credential is used but not kept, and a failed clone leaves nothing", () => {
  const { box, second } = upstream();
  box.git("config", "--global", `url.file://${box.home}/.insteadOf`, "file://me:hunter2@mirror/");
  const failed = box.sh("resolve-source file://me:hunter2@mirror/absent --workspace ../cache");
  expect([failed.status, failed.stderr.includes("hunter2")]).toEqual([2, false]);
  expect(readdirSync(box.path(".."))).not.toContain("cache");
  expect(box.json("resolve-source file://me:hunter2@mirror/work --workspace ../cache").commit).toBe(second);
  expect(box.sh("grep -r hunter2 ../cache; find ../cache | grep hunter2").stdout).toBe("");
});
