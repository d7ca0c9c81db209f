import type { Workspace } from "../../support/workspace.js";
import { type Benchmark, startUp, times, type Workload } from "../benchmark.js";

const RACERS = 16;
const ROUNDS = 50;

const flatSkill: Workload = (box, folder) => {
  box.put({ [`${folder}/cart/SKILL.md`]: "# Cart\n", [`${folder}/cart/metadata.json`]: { version: "1.0.0" } });
  return `resolve-skill cart --skills-folder ${folder} --forge-data-folder ${folder}`;
};

/** No process has this id, so each call reclaims the lock and writes it. */
const DEAD_PID = 99_999_999;
const staleLock: Workload = (_, folder) =>
  `update-lock acquire --forge-data-folder ${folder} --skill-name cart --pid ${DEAD_PID}`;

function hasOneHolder(box: Workspace, round: number): boolean {
  if (round % 2 === 1) box.put({ [`forge/${round}/.skf-update.lock`]: `${DEAD_PID}\n2020-01-01T00:00:00Z\n` });
  const acquire = `update-lock acquire --forge-data-folder forge --skill-name ${round}`;
  box.sh(`for i in $(seq 0 ${RACERS - 1}); do ${acquire} > out$i & done; wait`);
  const results = times(RACERS, (racer) => JSON.parse(box.read(`out${racer}`)));
  return results.filter(({ status }) => status !== "held").length === 1;
}

export const benchmarks: Benchmark[] = [
  { ...startUp("resolve-skill", flatSkill), target: 1.7 },
  { ...startUp("update-lock", staleLock), target: 1.7 },
  {
    name: "update-lock: rounds of a race with other than one holder",
    target: 0,
    measure: (box) => ({
      value: times(ROUNDS, (round) => hasOneHolder(box, round)).filter((isSound) => !isSound).length,
      unit: "",
      detail: `${RACERS} racers, ${ROUNDS} rounds`,
    }),
  },
];
