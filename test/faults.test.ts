import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { WRITERS } from "./faults/writers.js";
import { executable, PROJECT } from "./support/executables.js";
import { type Result, Workspace } from "./support/workspace.js";

const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
/** Root may write anywhere, and the user who stands in for it cannot reach a checkout in a private folder. */
const CAN_DROP_RIGHTS = spawnSync(process.execPath, [executable("driftkit"), "--version"], NOBODY).status === 0;
const PRELOAD = { NODE_OPTIONS: `--require ${JSON.stringify(join(PROJECT, "test/faults/kill.cjs"))}` };
/** One moment for each writer. FC_SEED picks another, and KILLS=100 tries them all. */
const KILLS = Number(process.env.KILLS ?? 1);
const EDITOR = { NODE_OPTIONS: `--require ${JSON.stringify(join(PROJECT, "test/faults/save.cjs"))}` };
const FOLDER = "(folder)";

const isLeftover = (path: string): boolean => path.includes(".driftkit-");

describe.each(WRITERS)("$name", ({ name, setup, command, target, keepsEach, isOutput, beforeRetry = "" }) => {
  let box: Workspace;
  let before: Record<string, string>;
  let after: Record<string, string>;
  let steps: number;

  /** Every file and folder outside `.git`, less the one random thing: a lock's token. */
  function contents(): Record<string, string> {
    const paths = readdirSync(box.root, { recursive: true, encoding: "utf8" }).filter((path) => !/^\.git\b/.test(path));
    const read = (path: string) => (statSync(box.path(path)).isDirectory() ? FOLDER : box.read(path));
    return Object.fromEntries(paths.map((path) => [path, read(path).replace(/^\w{6,}-\w{6,}$/m, "token")]));
  }

  function reset(): void {
    if (process.getuid?.() !== 0) box.setup("chmod -R u+rwX .");
    rmSync(box.root, { recursive: true });
    cpSync(join(box.home, "start"), box.root, { recursive: true });
  }

  function expectRefusal({ status, stdout, stderr }: Result, cause: RegExp): void {
    expect({ stdout, stderr }).toEqual({ stdout: "", stderr: expect.stringMatching(cause) });
    expect(stderr).not.toMatch(/is a bug|\n +at /);
    expect([1, 2]).toContain(status);
  }

  beforeAll(() => {
    box = new Workspace();
    box.env.N = "0";
    box.setup(`${setup}\ncp -R . ../start; chmod a+rx ..`);
    before = contents();
    const { stderr } = box.sh(command, { env: { ...PRELOAD, COUNT_TO: join(box.home, "steps") } });
    after = contents();
    steps = Number(readFileSync(join(box.home, "steps"), "utf8"));
    expect(stderr).toBe("");
    expect(after[target]).not.toBe(before[target]);
  }, 120_000);
  afterAll(() => box.remove());

  test("a write that fails is reported, and leaves everything as it was", () => {
    reset();
    expectRefusal(box.sh(`ulimit -f 0; ${command}`), /cannot write: file too large/);
    expect(contents()).toEqual(before);
  });

  test("a kill leaves each file old or new, and the next run finishes and clears up", () => {
    const all = Array.from({ length: steps }, (_, index) => index + 1);
    const count = Math.min(KILLS, steps);
    const seed = Number(process.env.FC_SEED ?? 1) + name.length;
    const [moments = []] = fc.sample(fc.shuffledSubarray(all, { minLength: count, maxLength: count }), { seed });
    for (const moment of moments) {
      reset();
      const killed = box.sh(`${command}; exit $?`, { env: { ...PRELOAD, KILL_AT: String(moment) } });
      expect(killed.status).toBe(137);
      const left = contents();
      for (const path of Object.keys({ ...before, ...left }).filter((each) => !isLeftover(each))) {
        expect([before[path], after[path]], `${path} at step ${moment}`).toContain(left[path]);
      }
      const { stderr } = box.sh(`${beforeRetry}\n${command}`);
      expect(stderr, `step ${moment}`).toMatch(/^$|already/);
      expect(contents()[target], `step ${moment}`).toContain(after[target]);
      // A run that finds its work done may write nothing, so the clearing up falls to the next write in that folder.
      if (left[target] === after[target])
        box.setup(`generated-block write ${dirname(target)}/next.md --name a <<< text`);
      expect(Object.keys(contents()).filter(isLeftover), `step ${moment}`).toEqual([]);
    }
  });

  test.runIf(CAN_DROP_RIGHTS)("a target that it may not read or replace is reported and kept", () => {
    reset();
    const own = NOBODY.uid ? `chown -R ${NOBODY.uid} .;` : "";
    box.setup(`${own} ${existsSync(box.path(target)) ? `chmod 0 ${target}` : "chmod -R a-w ."}`);
    const result = box.sh(command, NOBODY);
    box.setup("chmod -R u+rwX .");
    expectRefusal(result, /permission denied|unreadable|cannot be read/);
    expect(contents()).toEqual(before);
  });

  test("a loop of symlinks in the target's place is reported", () => {
    reset();
    box.setup(`mkdir -p ${dirname(target)}; ln -sf ${basename(target)} loop; rm -f ${target}; mv loop ${target}`);
    expectRefusal(box.sh(command), /too many (?:levels of )?symbolic links|is a link|A symlink is not read/i);
  });

  test.skipIf(isOutput)("a target that is saved meanwhile is reported and kept", () => {
    reset();
    expectRefusal(box.sh(command, { env: { ...EDITOR, SAVE_TO: box.path(target) } }), /changed while this command ran/);
    expect(box.read(target)).toBe(`${before[target] ?? ""}saved\n`);
    expect(Object.keys(contents()).filter(isLeftover)).toEqual([]);
  });

  test("racers lose nothing", () => {
    reset();
    const { stderr } = box.sh(`for N in 0 1 2; do ${command} & done; wait`);
    const left = contents();
    expect(stderr.split("\n").filter((line) => /"code"|^error/.test(line) && !/already/.test(line))).toEqual([]);
    for (const text of keepsEach ? ["item0", "item1", "item2"] : [after[target]]) expect(left[target]).toContain(text);
    expect(Object.keys(left).filter(isLeftover)).toEqual([]);
  });
});
