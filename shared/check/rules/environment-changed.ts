import { shellWord } from "../../core/quoting.js";
import { ENVIRONMENT_STORE } from "../../freshness/environment/model.js";
import { check } from "./check.js";

/** What an agent loads from a project lies in hidden files and folders, or is a file of instructions. */
const AGENT_FILE = /(?:^|\/)(?:\.|[A-Z]+(?:\.local)?\.md$)/;

export const environmentChanged = check({
  code: "environment-changed",
  severity: "warning",
  means: "Something that an agent loads differs from the snapshot, and no reason is recorded.",
  clear: "Run env-fingerprint explain <class> <name> --why <reason>, or take a new snapshot.",
  find: ({ stores }) =>
    (stores.environment?.changes ?? [])
      .filter(({ why }) => why === null)
      .map(({ class: kind, name, scope, change, attributed_to }) => ({
        file: ENVIRONMENT_STORE,
        subject: name,
        message: `${name} (${scope} ${kind}) was ${change}${attributed_to ? ` in ${attributed_to.slice(0, 7)}` : ""}`,
        fix: `Record why with: env-fingerprint explain ${kind} ${shellWord(name)} --why <reason>`,
        wasThere: (start) => !start.changedPaths().some((path) => AGENT_FILE.test(path)),
      })),
});
