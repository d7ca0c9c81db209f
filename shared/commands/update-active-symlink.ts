import { command, type Helper } from "../cli/declare.js";
import { requiredOption } from "../cli/parameters.js";
import {
  type ActiveLinkResult,
  activeLinkResult,
  updateActiveSymlink,
  verifyActiveSymlink,
} from "../skill/active-link.js";

const parameters = {
  skillGroup: requiredOption("The folder that holds the skill's versions"),
  version: requiredOption("The version folder that the link should name"),
};
const halts = ({ action_taken }: ActiveLinkResult): boolean => action_taken === "halt";

export const helper: Helper = {
  name: "update-active-symlink",
  summary: "Point a skill's active link at a version, or check it",
  exitStyle: "halter",
  commands: [
    command({
      name: "update",
      summary: "Point the active link at a version, atomically",
      parameters,
      output: activeLinkResult,
      example: "update-active-symlink update --skill-group skills/cart --version 2.0.0",
      findings: { are: "the version folder is missing", in: halts },
      run: updateActiveSymlink,
    }),
    command({
      name: "verify",
      summary: "Check the active link and write nothing",
      parameters,
      output: activeLinkResult,
      example: "update-active-symlink verify --skill-group skills/cart --version 2.0.0",
      findings: { are: "the link names another version, or dangles", in: halts },
      run: verifyActiveSymlink,
    }),
  ],
};
