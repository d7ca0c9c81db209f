// Loaded before a helper. Kills it just before its KILL_AT-th change to the disk, or writes their number to COUNT_TO.
// With STEPS_IN, only changes below a folder of that name count.
const fs = require("node:fs");

const { writeFileSync } = fs;
let steps = 0;
for (const name of [
  "mkdirSync",
  "writeFileSync",
  "fsyncSync",
  "renameSync",
  "rmSync",
  "rmdirSync",
  "cpSync",
  "symlinkSync",
]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const counts = !process.env.STEPS_IN || String(args[0]).includes(`/${process.env.STEPS_IN}/`);
    if (counts && ++steps === Number(process.env.KILL_AT)) process.kill(process.pid, "SIGKILL");
    return real(...args);
  };
}
if (process.env.COUNT_TO) process.on("exit", () => writeFileSync(process.env.COUNT_TO, String(steps)));
