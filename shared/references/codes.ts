import type { ReferenceKind } from "../documents/reference.js";

/** The code of a broken reference, as findings and ignore comments spell it. */
export const CODE_OF_KIND = {
  link: "link-broken",
  path: "path-missing",
  script: "script-missing",
  import: "import-broken",
  name: "name-missing",
  argument: "argument-wrong",
  flag: "flag-missing",
  env: "env-missing",
  value: "value-changed",
} as const satisfies Record<ReferenceKind, string>;
