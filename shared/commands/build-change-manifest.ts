import { command, type Helper } from "../cli/declare.js";
import { option, withDefault } from "../cli/parameters.js";
import { STDIN } from "../files/input.js";
import { categoryDocument, readCategoryDocuments } from "../manifest/categories.js";
import { deletionRatio, deletionRatioResult } from "../manifest/deletion-ratio.js";
import { buildChangeManifest, changeManifest } from "../manifest/manifest.js";
import { provenanceMap } from "./common-parameters.js";

const input = withDefault(option("Category JSON: one document, or several in a row"), STDIN);

export const helper: Helper = {
  name: "build-change-manifest",
  summary: "Roll detected changes up into one manifest",
  exitStyle: "informer",
  commands: [
    command({
      name: "build",
      summary: "Count the changes and list them by file",
      parameters: { input },
      input: categoryDocument,
      output: changeManifest,
      example: "detect-changes . --from v1.0.0 | build-change-manifest build",
      findings: {
        are: "something changed or is unverifiable",
        in: ({ no_changes, unverifiable }) => !no_changes || unverifiable.length > 0,
      },
      run: (values) => buildChangeManifest({ documents: readCategoryDocuments(values.input) }),
    }),
    command({
      name: "deletion-ratio",
      summary: "Say what share of a map's exports is gone",
      parameters: { provenanceMap, input },
      input: categoryDocument,
      output: deletionRatioResult,
      example: "build-change-manifest deletion-ratio --provenance-map provenance-map.json --input changes.json",
      findings: { are: "half or more are gone", in: ({ should_trigger }) => should_trigger },
      run: (values) => deletionRatio({ ...values, documents: readCategoryDocuments(values.input) }),
    }),
  ],
};
