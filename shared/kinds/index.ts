import type { Reference } from "../references/find.js";
import type { Judge } from "../evidence/model.js";
import { argumentJudge } from "./argument/index.js";
import { defaultJudge } from "./default/index.js";
import { flagJudge } from "./flag/index.js";
import { importJudge } from "./import/index.js";
import { linkJudge } from "./link/index.js";
import { memberJudge } from "./member/index.js";
import { nameJudge } from "./name/index.js";
import { pathJudge } from "./path/index.js";
import { runtimeJudge } from "./runtime/index.js";
import { scriptJudge } from "./script/index.js";
import { variableJudge } from "./env/index.js";

const JUDGES: { [Form in Reference["form"]]: Judge<Extract<Reference, { form: Form }>> } = {
  // Links.
  link: linkJudge,

  // Paths and scripts.
  path: pathJudge,
  script: scriptJudge,

  // Imports, members and arguments.
  import: importJudge,
  member: memberJudge,
  argument: argumentJudge,

  // Flags and variables.
  flag: flagJudge,
  env: variableJudge,

  // Values.
  default: defaultJudge,
  runtime: runtimeJudge,

  // Names.
  name: nameJudge,
};

export function judgeOf(form: Reference["form"]): Judge<Reference> {
  return JUDGES[form];
}
