import { command, type Helper } from "../cli/declare.js";
import { argument } from "../cli/parameters.js";
import { createRunDir, latestRunDir, runDirResult } from "../freshness/run-dir.js";
import { rootFlag } from "./common-parameters.js";

const parameters = { dataDir: argument("The folder that holds the runs"), root: rootFlag };

export const helper: Helper = {
  name: "run-dir",
  summary: "Give each run a folder of its own that git ignores",
  exitStyle: "reporter",
  commands: [
    command({
      name: "create",
      summary: "Make a new run's folder",
      parameters,
      output: runDirResult,
      example: "run-dir create .runs",
      run: createRunDir,
    }),
    command({
      name: "latest",
      summary: "Name the newest run's folder",
      parameters,
      output: runDirResult,
      example: "run-dir latest .runs",
      run: latestRunDir,
    }),
  ],
};
