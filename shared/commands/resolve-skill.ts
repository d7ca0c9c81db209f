import { singleCommand } from "../cli/declare.js";
import { argument, requiredOption } from "../cli/parameters.js";
import { resolveSkill, resolveSkillResult } from "../skill/resolve-skill.js";

export const helper = singleCommand("resolve-skill", "reporter", {
  summary: "Find a skill's package, provenance map, brief and test report",
  parameters: {
    skill: argument("The skill's name, or the path of its folder"),
    skillsFolder: requiredOption("The folder that holds the skills"),
    forgeDataFolder: requiredOption("The folder that holds each skill's working data"),
  },
  output: resolveSkillResult,
  example: "resolve-skill cart --skills-folder skills --forge-data-folder forge",
  findings: { are: "it is a stack skill, or has no provenance map", in: ({ status }) => status !== "ok" },
  run: resolveSkill,
});
