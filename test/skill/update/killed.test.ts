import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PROJECT } from "../../support/executables.js";
import { BEGIN, FINISH, FLATTEN, lampSkill, MEND, PACKAGE, RELEASE, REPAIR, REPORT } from "./fixture.js";

const PRELOAD = { NODE_OPTIONS: `--require ${JSON.stringify(join(PROJECT, "test/faults/kill.cjs"))}` };
/** What a reader of the skill gets. */
const ACTIVE = `cd skills/lamp; if [ -L active ]; then cd active/lamp; fi; cat SKILL.md metadata.json references/*`;
const EVERYTHING = `find skills forge -name '.driftkit-*' -prune -o -name '.skf-draft-*' -prune -o -type f -print | sort | xargs tail -n+1; ls -A skills/lamp`;

// FC_SEED picks other moments, and KILLS=1000 tries them all.
test.each([
  ["a new version", 20, `${RELEASE}; ${BEGIN}; ${MEND}`],
  ["a repair", 5, `${REPORT}; ${BEGIN} --from-test-report; ${REPAIR}`],
  ["a flat skill", 5, `${FLATTEN}; ${RELEASE}; ${BEGIN}; ${MEND}`],
])(
  "%s stays whole through %i kills, and the next call completes it",
  (_, kills, setup) => {
    const box = lampSkill();
    box.setup(`${setup}; cp -a skills forge ..`);
    const before = box.setup(ACTIVE);
    const whole = box.json(FINISH, { env: { ...PRELOAD, COUNT_TO: box.path("steps") } });
    const [after, everything] = [box.setup(ACTIVE), box.setup(EVERYTHING)];
    expect([whole.status, after === before]).toEqual(["success", false]);
    const all = Array.from({ length: Number(box.read("steps")) }, (_, index) => index + 1);
    const count = Math.min(Number(process.env.KILLS ?? kills), all.length);
    const some = fc.shuffledSubarray(all, { minLength: count, maxLength: count });
    for (const moment of fc.sample(some, { seed: Number(process.env.FC_SEED ?? 1) })[0]) {
      box.setup("rm -r skills forge; cp -a ../skills ../forge .");
      expect(box.sh(`${FINISH}; exit $?`, { env: { ...PRELOAD, KILL_AT: String(moment) } }).status).toBe(137);
      expect([before, after], `step ${moment}`).toContain(box.setup(ACTIVE));
      expect(box.json(FINISH), `step ${moment}`).toEqual(whole);
      expect(box.setup(EVERYTHING), `step ${moment}`).toBe(everything);
    }
  },
  600_000,
);

test("a skill with no link is never seen half updated", () => {
  const box = lampSkill();
  box.setup(
    `rm skills/lamp/active; ${REPORT}; ${BEGIN.replace("lamp", PACKAGE)} --from-test-report; ${REPAIR}; cp -a skills forge ..`,
  );
  const seen = () => box.sh(`cd ${PACKAGE} && cat SKILL.md metadata.json references/*`).stdout;
  const before = seen();
  const whole = box.json(FINISH, { env: { ...PRELOAD, COUNT_TO: box.path("steps"), STEPS_IN: "skills" } });
  const [after, everything] = [seen(), box.setup(EVERYTHING)];
  const states = Array.from({ length: Number(box.read("steps")) }, (_, index) => {
    box.setup("rm -r skills forge; cp -a ../skills ../forge .");
    box.sh(FINISH, { env: { ...PRELOAD, KILL_AT: String(index + 1), STEPS_IN: "skills" } });
    const state = seen();
    expect(box.json(FINISH)).toEqual(whole);
    expect(box.setup(EVERYTHING)).toBe(everything);
    return state;
  });
  expect([...new Set(states)]).toEqual([before, "", after]);
}, 120_000);
