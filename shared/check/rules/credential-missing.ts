import { REQUIREMENTS_STORE } from "../../freshness/environment/requirements.js";
import { check } from "./check.js";

export const credentialMissing = check({
  code: "credential-missing",
  severity: "warning",
  means: "An environment variable that a requirement needs is not set.",
  clear: "Set it.",
  find: ({ stores }) =>
    (stores.requirements?.missing_credentials ?? []).map((name) => ({
      file: REQUIREMENTS_STORE,
      subject: name,
      message: `${name} is not set`,
      wasThere: (start) => start.textOf(REQUIREMENTS_STORE).includes(name),
    })),
});
