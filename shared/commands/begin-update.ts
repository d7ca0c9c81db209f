import { singleCommand } from "../cli/declare.js";
import { argument, option, toggle } from "../cli/parameters.js";
import { beginUpdate } from "../skill/update/begin.js";
import { beginResult } from "../skill/update/model.js";

export const helper = singleCommand("begin-update", "gate", {
  summary: "Start a skill's update: list the work, and make a draft to do it in",
  parameters: {
    skill: argument("The skill's name or path"),
    skillsFolder: option("The folder that holds the skills"),
    forgeDataFolder: option("The folder of maps, briefs and reports; without it, the draft is in your cache"),
    source: option("The source's folder or URL; default: the map's"),
    ref: option("The tag, branch or commit of a remote source; default: the metadata's source_ref"),
    fromTestReport: toggle("Repair the gaps of the newest test report, and keep the version"),
    headless: toggle("Take the default of each decision, and log it"),
    detectOnly: toggle("Only list what changed: no lock, no draft"),
    dryRun: toggle("The same, with the version that the update would make"),
    allowDegraded: toggle("With --headless: update a skill that has no map"),
    allowWorkspaceDrift: toggle("Repair even if the source is not at the skill's commit"),
  },
  output: beginResult,
  example: "begin-update cart --skills-folder skills --forge-data-folder forge --source ../cart",
  findings: { are: "the update is blocked or halted", in: ({ error }) => error !== null },
  run: beginUpdate,
});
