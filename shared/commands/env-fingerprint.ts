import { command, type Helper } from "../cli/declare.js";
import { argument, choice, positional, repeatedOption, required, requiredOption, toggle } from "../cli/parameters.js";
import { compareEnvironment, compareResult, explainChange, explainResult } from "../freshness/environment/compare.js";
import { CLASSES, SCOPES } from "../freshness/environment/locations.js";
import {
  addRequirement,
  checkRequirements,
  requirement,
  requirementsResult,
} from "../freshness/environment/requirements.js";
import { snapshotEnvironment, snapshotResult } from "../freshness/environment/snapshot.js";
import { rootFlag } from "./common-parameters.js";

const where = {
  root: rootFlag,
  allowOutside: toggle("Also read the user's folders, links that leave the project, and the tools' versions"),
};
const item = {
  class: positional(required(choice("The kind of item", CLASSES))),
  name: argument("The name of its folder or key"),
};

export const helper: Helper = {
  name: "env-fingerprint",
  summary: "Notice changes to the skills, hooks, servers and settings that agents load",
  exitStyle: "gate",
  commands: [
    command({
      name: "snapshot",
      summary: "Store a hash of each item",
      parameters: where,
      output: snapshotResult,
      example: "env-fingerprint snapshot --allow-outside",
      findings: {
        are: "a file could not be read or parsed",
        in: (result) => result.not_read.some(({ failed, path }) => failed && !path?.endsWith(" --version")),
      },
      run: snapshotEnvironment,
    }),
    command({
      name: "compare",
      summary: "List what changed since the snapshot",
      parameters: where,
      output: compareResult,
      example: "env-fingerprint compare --allow-outside",
      findings: { are: "a change has no recorded reason, or a place could not be read", in: ({ ok }) => !ok },
      run: compareEnvironment,
    }),
    command({
      name: "explain",
      summary: "Record why an item changed",
      parameters: {
        ...item,
        why: requiredOption("The reason"),
        scope: choice("Only the change in this scope", SCOPES),
        ...where,
      },
      output: explainResult,
      example: "env-fingerprint explain mcp_servers tracker --why 'moved to the new host'",
      run: explainChange,
    }),
    command({
      name: "require",
      summary: "Declare something that work on the project needs",
      parameters: {
        ...item,
        purpose: requiredOption("What it is needed for"),
        source: requiredOption("Where to get it"),
        credential: repeatedOption("A variable that it needs, as env:NAME"),
        ...where,
      },
      output: requirement,
      example:
        "env-fingerprint require mcp_servers tracker --purpose tickets --source npm:tracker --credential env:TRACKER_TOKEN",
      run: addRequirement,
    }),
    command({
      name: "check-requirements",
      summary: "List the declared needs that this machine does not meet",
      parameters: where,
      output: requirementsResult,
      example: "env-fingerprint check-requirements --allow-outside",
      findings: { are: "an item or a credential is missing", in: ({ ok }) => !ok },
      run: checkRequirements,
    }),
  ],
};
