import { singleCommand } from "../cli/declare.js";
import { argument, choice, option } from "../cli/parameters.js";
import { renderMetadataStats, SHAPES, statsInput, statsResult } from "../skill/metadata-stats.js";
import { alsoWritten, outputFlag } from "./common-parameters.js";

export const helper = singleCommand("render-metadata-stats", "gate", {
  summary: "Compute a skill's metadata figures from its map, or check the stored ones",
  parameters: {
    provenanceMap: argument("The provenance map"),
    shape: choice("What counts as documented; default: what --check finds, else library", SHAPES),
    check: option("A metadata.json to take the counts from, instead of stdin, and to compare with"),
    output: outputFlag,
  },
  input: statsInput,
  output: statsResult,
  example: "render-metadata-stats provenance-map.json --check metadata.json",
  findings: { are: "a figure disagrees with the map", in: ({ coherence }) => !coherence.ok },
  run: (values) => alsoWritten(renderMetadataStats(values), values.output),
});
