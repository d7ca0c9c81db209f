import { joinPath } from "../../files/paths.js";
import type { Draft } from "../context/draft.js";
import { entryPlace } from "../context/places.js";
import { comparisonsOf } from "../context/sources.js";
import { acceptCommand } from "../context/wording.js";
import { check } from "./check.js";

export const fileChanged = check({
  code: "file-changed",
  severity: "warning",
  means: "A script, asset or doc that a map tracks was modified or deleted.",
  clear: "Check what relies on it, then run driftkit accept <path>.",
  find: ({ sources }) =>
    comparisonsOf(sources).flatMap(({ source, trackedFiles }) =>
      Object.entries(trackedFiles)
        .filter(([list]) => !list.endsWith("_added"))
        .flatMap(([list, paths]) =>
          paths.map(
            (path): Draft => ({
              ...entryPlace(source, path),
              subject: path,
              message: `${path} was ${list.split("_")[1]}`,
              fix: `Check what relies on it, then run: ${acceptCommand(path)}`,
              wasThere: (start) => start.kept(joinPath(source.config.root ?? "", path)),
            }),
          ),
        ),
    ),
});
