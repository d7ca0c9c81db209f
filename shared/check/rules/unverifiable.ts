import { groupBy } from "../../core/collections.js";
import type { Unverifiable } from "../../diff/model.js";
import { joinPath } from "../../files/paths.js";
import { ENVIRONMENT_STORE } from "../../freshness/environment/model.js";
import { brokenManifests } from "../../references/unread.js";
import type { Context } from "../context/context.js";
import type { Draft } from "../context/draft.js";
import { entryPlace, introductionOf } from "../context/places.js";
import { type ComparedSource, comparisonsOf } from "../context/sources.js";
import { CONFIG_FILE } from "../project.js";
import { check } from "./check.js";

function documents({ unread }: Context): Draft[] {
  return unread.map(({ file, reason }) => ({
    file,
    subject: file,
    message: `this document could not be read: ${reason}`,
    fix: `Mend it, or list it under "ignore" in ${CONFIG_FILE}.`,
    wasThere: (start) => start.kept(file),
  }));
}

function overlongCode({ judged }: Context): Draft[] {
  return judged.flatMap(({ file, overlong }) =>
    overlong.map((position) => ({
      file,
      ...position,
      subject: file,
      message: "this link or code is too long to be checked",
      fix: "Shorten it, or put <!-- driftkit-ignore --> before it.",
      wasThere: (start) => start.kept(file),
    })),
  );
}

function globs({ listed, reading }: Context): Draft[] {
  // One list may leave all its documents to the others.
  const isEmpty = listed.every(({ paths, unmatched }) => paths.length + unmatched.length === 0);
  return listed
    .flatMap(({ unmatched, config }) => (isEmpty ? JSON.stringify(config.docs) : unmatched))
    .concat(reading.unmatched)
    .map((glob) => ({
      file: CONFIG_FILE,
      subject: glob,
      message: `${glob} in "docs" matches no file`,
      fix: "Correct it, or remove it.",
    }));
}

function manifests({ workspace, judged }: Context): Draft[] {
  const brokenFor = (documents: Context["judged"]) =>
    brokenManifests(
      workspace.project.disk,
      documents.map(({ file }) => file),
    );
  // To ask for a document's references loads them, and there is seldom a reason to.
  if (brokenFor(judged).length === 0) return [];
  return brokenFor(judged.filter(({ references }) => references.length > 0)).map(({ file, reason }) => ({
    file,
    subject: file,
    message: `what depends on this file was not checked: ${reason}`,
    fix: `Mend it, or list it under "ignore" in ${CONFIG_FILE}.`,
    wasThere: (start) => start.kept(file),
  }));
}

/** One finding for each file in which references may lie unseen. A file outside the project is named on a document. */
function code({ workspace, verdicts }: Context): Draft[] {
  const { disk } = workspace.project;
  const hidden = verdicts.flatMap((each) =>
    each.verdict === "unknown" && each.unread ? { ...each, ...each.unread } : [],
  );
  return [...groupBy(hidden, ({ file }) => file)].map(([path, [{ document, reference, reason }, ...others]]) => {
    const prefix = workspace.folder && `${workspace.folder}/`;
    const own = document.path !== undefined && path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
    const file = own !== undefined && (disk.has(own) || disk.submoduleState(own)) ? own : document.file;
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    return {
      file,
      subject: path,
      message: `${reference.text} (${document.file}:${reference.line})${more} may be in ${path}, which could not be read: ${reason}`,
      fix: `Make it readable, or check by hand and list it under "ignore" in ${CONFIG_FILE}.`,
      wasThere: (start) => disk.has(file) && start.kept(file, document.file),
    };
  });
}

function symbol(source: ComparedSource, { name, file, reason }: Unverifiable): Draft[] {
  const path = joinPath(source.config.root ?? "", file ?? "");
  const common: Omit<Draft, "file"> = {
    subject: name,
    message: `${name === "*" ? "this file" : name} could not be checked: ${reason}`,
    wasThere: (start) => start.kept(path),
  };
  if (name !== "*")
    return [
      { ...common, ...(introductionOf(source.documents, { name, file: file ?? "" }) ?? entryPlace(source, name)) },
    ];
  // An own record knows nothing of whole files, so it cannot tell a new syntax error from one that was accepted.
  return source.map.own ? [] : [{ ...common, file: path }];
}

function symbols({ sources }: Context): Draft[] {
  return comparisonsOf(sources).flatMap(({ source, symbols }) =>
    symbols.flatMap((diff) => (diff.kind === "unverifiable" ? symbol(source, diff) : [])),
  );
}

function environment({ stores }: Context): Draft[] {
  return (stores.environment?.not_compared ?? [])
    .filter(({ failed }) => failed)
    .map(({ path, scope, reason }) => ({
      file: ENVIRONMENT_STORE,
      subject: path ?? scope,
      message: `${path ?? scope} could not be compared: ${reason}`,
      fix: "Mend that file.",
    }));
}

export const unverifiable = check({
  code: "unverifiable",
  severity: "warning",
  means: "Something could not be read or compared, so it is not known to be current.",
  clear: "Mend the cause that the finding gives, or check by hand and run driftkit accept <symbol>.",
  example: {
    given: "A document holds binary data, so it cannot be read.",
    wrong: { run: "printf '\\0\\0' > notes.md" },
    mended: { run: "echo 'Oil the loom.' > notes.md" },
  },
  find: (context) =>
    [documents, overlongCode, globs, manifests, code, symbols, environment].flatMap((find) => find(context)),
});
