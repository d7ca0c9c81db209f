import { REQUIREMENTS_STORE } from "../../freshness/environment/requirements.js";
import { check } from "./check.js";

export const requirementMissing = check({
  code: "requirement-missing",
  severity: "error",
  means: "A skill, server or plugin that the project requires is not installed.",
  clear: "Install it from the source that the finding names.",
  find({ stores: { requirements } }) {
    if (requirements === undefined || requirements.unchecked.length > 0) return [];
    return requirements.missing.map(({ class: kind, name, purpose, source }) => ({
      file: REQUIREMENTS_STORE,
      subject: name,
      message: `${name} (${kind}) is needed for ${purpose}, and is not installed`,
      fix: `Install it from ${source}`,
      // A pull request removes one by deleting its folder, or its entry in a file of settings.
      wasThere: (start) =>
        start.textOf(REQUIREMENTS_STORE).includes(JSON.stringify(name)) &&
        !start
          .changedPaths()
          .some(
            (path) =>
              path.startsWith(".") && path !== REQUIREMENTS_STORE && `${path}\n${start.textOf(path)}`.includes(name),
          ),
    }));
  },
});
