import { command, type Helper } from "../cli/declare.js";
import { option, repeatedOption, toggle } from "../cli/parameters.js";
import { initProvenance, initResult } from "../provenance/record/init.js";
import { acceptSkill, acceptSkillResult } from "../skill/accept-skill.js";
import { dryRun, provenanceMap, scopeFlags, sourceRoot } from "./common-parameters.js";

export const helper: Helper = {
  name: "record-provenance",
  summary: "Write a provenance map from the source, and bring it up to date",
  exitStyle: "reporter",
  commands: [
    command({
      name: "init",
      summary: "Write a new map, with a baseline that needs no git history",
      parameters: {
        sourceRoot,
        provenanceMap,
        skillName: option("The map's skill_name; default: the root folder's name"),
        doc: repeatedOption("Record only the symbols and files that this document, or folder of them, names or cites"),
        ...scopeFlags,
      },
      output: initResult,
      example: "record-provenance init ../library --provenance-map provenance-map.json --doc SKILL.md",
      run: initProvenance,
    }),
    command({
      name: "accept",
      summary: "Record that the prose was checked against the source as it is now",
      parameters: {
        sourceRoot,
        provenanceMap,
        all: toggle("Accept every change"),
        documented: toggle("Accept every change, and give entries only to what the skill's documents name"),
        name: repeatedOption("Accept the change to this export or file, or record an export that the map lacks"),
        linesOnly: toggle("Only mend the cited places; a changed signature is still reported"),
        from: option("The old side, a git revision or a folder; default: the map's own baseline"),
        brief: option("The skill brief that detect-changes was given"),
        skillPackage: option("Also update this skill folder's metadata.json, scripts/ and assets/"),
        fixCitations: toggle("Also mend the lines and paths of the citations in the skill's documents"),
        dryRun,
      },
      output: acceptSkillResult,
      example: "record-provenance accept ../library --provenance-map provenance-map.json --name total",
      findings: {
        are: "a change is still pending, or a line of the skill is wrong",
        in: ({ pending, broken, citations }) =>
          pending.length + (broken?.count ?? 0) + (citations?.left.count ?? 0) > 0,
      },
      run: acceptSkill,
    }),
  ],
};
