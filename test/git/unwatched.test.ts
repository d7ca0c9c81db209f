import { expect, test } from "vitest";
import { Repository } from "../../shared/git/repository.js";
import { sandbox } from "../support/sandbox.js";

const mark = (flag) => `git update-index --${flag} a sub/b sub/c`;

test.each([
  [`${mark("assume-unchanged")}; echo x > sub/b; touch sub/c; rm a`, ["a", "sub/b"]],
  [`${mark("skip-worktree")}; echo x > sub/b; touch sub/c; rm a`, ["sub/b"]],
  [`echo x > sub/b; git add .; ${mark("assume-unchanged")}; echo y > sub/b`, ["sub/b"]],
  [`git config core.splitIndex true; git config core.ignoreStat true; ${mark("assume-unchanged")}; echo x > a`, ["a"]],
  ["git sparse-checkout set --sparse-index other", []],
  [
    `git clone -q . ../inner; git -c protocol.file.allow=always submodule -q add "$PWD/../inner" sub/m; git commit -qm m
      cd sub/m; ${mark("assume-unchanged")}; echo x > a`,
    ["sub/m"],
  ],
])("the changes after: %s", (script, paths) => {
  const box = sandbox();
  box.commit({ a: "a\n", "sub/b": "b\n", "sub/c": "c\n" });
  box.setup(script);
  box.setup("mkdir -p sub");
  const state = () => box.setup("find .git -type f | sort | xargs cksum");
  const before = state();
  expect(Repository.find(box.root)?.workTreeChanges().paths).toEqual(paths);
  const below = paths.filter((path) => path.startsWith("sub/")).map((path) => path.slice(4));
  expect(Repository.find(box.path("sub"))?.workTreeChanges().paths).toEqual(below);
  expect(state()).toBe(before);
});
