import { audienceOf, isReadme } from "../../context/audience.js";
import { isStandIn } from "../../context/illustrations.js";
import { OUTSIDE_PROJECT } from "../../context/places.js";
import { rule } from "../../context/rule.js";
import { looseName, successorOf } from "../../core/spelling.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import { folderOf, isWithin } from "../../files/paths.js";
import { ownNames } from "../../project/programs.js";
import { isProduct } from "../../project/roles.js";
import type { Setting } from "../../project/setting.js";
import { allTaskLists, hasTask, normalName, SORTS, taskListsAt } from "../../project/tasks/index.js";
import type { TaskList } from "../../project/tasks/model.js";
import { factorsOf } from "../../project/tasks/tox.js";
import { admits, ownPackages } from "../../project/versions.js";
import type { Absence, Breakage, Kind } from "../kind.js";
import { SCRIPT_MISSING } from "../script/index.js";
import { workingFolders } from "../script/lookups.js";
import {
  EXAMPLE_COMMAND,
  isSentTo,
  OPEN_MANIFEST,
  OTHER_MANIFEST,
  READERS_SCRIPT,
  USUAL,
  USUAL_SCRIPT,
} from "../script/rules.js";
import { didYouMean } from "../suggestion.js";
import { findTasks, type TaskReference } from "./find.js";

type Case = Absence<TaskReference, TaskList[]>;

const NO_TASK_MANIFEST = rule({
  id: "no-task-manifest",
  principle: "ours",
  reason: "the project has no manifest for that tool, or no such package at that version",
  example: "`pip install httpx[http2]`, in another package's guide",
});

function isAddressed({ packages }: TaskReference): boolean {
  return packages.length > 0 && !packages.includes("*");
}

function listsFor(reference: TaskReference, setting: Setting): TaskList[] {
  const { sort, packages, range } = reference;
  const { facts } = setting;
  if (packages.length === 0)
    return workingFolders(reference, setting).flatMap((folder) => taskListsAt(facts, sort, folder));
  if (!isAddressed(reference)) return allTaskLists(facts, sort);
  // Another version of the package has other features.
  if (
    range !== undefined &&
    ownPackages(facts, "cargo", packages[0] ?? "").some(
      ({ version }) => version && admits("cargo", range, version) === false,
    )
  )
    return [];
  const names = packages.map(normalName);
  const lists = allTaskLists(facts, sort).filter(({ packageName = "" }) => names.includes(normalName(packageName)));
  // A fixture may bear the name of a package from elsewhere.
  return sort === "example" || sort === "bin" || lists.some(({ path }) => isProduct(path)) ? lists : [];
}

/** Where the tool is not named as the sort is. */
const TOOL_NAMES: Partial<Record<TaskReference["sort"], string>> = {
  example: "cargo",
  bin: "cargo",
  feature: "cargo",
  extra: "uv|poetry|pip|pdm",
  group: "uv|poetry|pip|pdm",
  poe: "poe|poethepoet",
};

/** Whether the project is the tool itself or a plugin of it, whose manual shows it at work on the reader's project. */
function isAboutTool({ sort }: TaskReference, { facts }: Setting): boolean {
  const tool = new RegExp(`(?:^|[-_/])(?:${TOOL_NAMES[sort] ?? sort})(?:$|[-_])`);
  return ownNames(facts).some((name) => tool.test(name));
}

function test(reference: TaskReference, setting: Setting): Outcome<TaskList[]> {
  const { sort, text, scene } = reference;
  const lists = listsFor(reference, setting);
  const found = lists.find((list) => hasTask(list, sort, text));
  if (found) return holds(`${found.path} provides it`);
  if (lists.length === 0) return unknown(NO_TASK_MANIFEST);
  if (lists.some(({ isOpen }) => isOpen)) return unknown(OPEN_MANIFEST);
  const audience = isAddressed(reference) ? "contributor" : audienceOf(scene, setting);
  if (audience === "reader" || (audience === "unclear" && isAboutTool(reference, setting)))
    return unknown(READERS_SCRIPT);
  // Nobody is told to run these in a project of their own, and a README speaks of the manifest beside it.
  const isOurs =
    sort === "tox" ||
    sort === "nox" ||
    sort === "example" ||
    (isReadme(setting.document.path) && scene.clone === undefined && !USUAL.test(text));
  const { files } = SORTS[sort];
  const words = sort === "tox" ? factorsOf(text) : text.split(":");
  const isFile = sort === "example" || sort === "bin";
  return {
    state: "absent",
    isClosed: audience === "contributor" || (isOurs && scene.clone === undefined),
    trace: { words, within: (path) => files.test(path), ending: isFile ? `${text}.rs` : undefined, atWriting: true },
    detail: lists,
  };
}

function othersWith({ reference: { sort, text }, present }: Case): TaskList[] {
  return allTaskLists(present.facts, sort).filter((list) => hasTask(list, sort, text));
}

function isMeantElsewhere(each: Case): boolean {
  const { reference, present, absent } = each;
  if (reference.packages.length > 0) return false;
  const others = othersWith(each);
  // Beside `--example`, a feature may be one of any member of the workspace.
  if (reference.sort === "feature" || !absent.isClosed) return others.length > 0;
  const { facts, document } = present;
  if (reference.sort === "example" || reference.sort === "bin") {
    const home = folderOf(document.path ?? "");
    if (home !== "" && others.some(({ path }) => isWithin(path, home))) return true;
    // The path of an example's source names its package's folder too, and sends nobody there.
    if (!/\bcd |\b(?:director|folder)/i.test(facts.linesOfPage(document).slice(0, reference.line).join("\n")))
      return false;
  }
  return isSentTo(others, reference.line, present);
}

function describe(each: Case): Breakage {
  const { reference, absent, evidence } = each;
  const { sort, text } = reference;
  const paths = [...new Set(absent.detail.map(({ path }) => path))];
  const subject = paths.length === 1 ? `${paths[0]} has no` : "no manifest that the command reads has the";
  const missing = `${subject} ${SORTS[sort].noun} \`${text}\`${evidence ? ` (removed ${evidence.when})` : ""}`;
  const [other] = othersWith(each);
  if (other) return { message: `${missing}; ${other.path} has one` };
  const names = absent.detail.flatMap((list) => list.names).filter((name) => /^[\w:.-]+$/.test(name));
  const before = evidence ? listsFor(reference, evidence).flatMap((list) => list.names) : names;
  return didYouMean(
    missing,
    reference,
    names.find((name) => looseName(name) === looseName(text)) ?? successorOf(text, before, names),
  );
}

export const taskKind = {
  form: "task",
  reports: SCRIPT_MISSING,
  find: findTasks,
  test,
  cases: (absence) => [absence],
  exceptions: [
    {
      ...USUAL_SCRIPT,
      applies: ({ absent, evidence, reference }) =>
        !absent.isClosed && (!evidence?.wasDocumented || USUAL.test(reference.text)),
    },
    {
      ...EXAMPLE_COMMAND,
      applies: ({ reference, evidence }) => reference.isDoubtful && !isAddressed(reference) && !evidence?.wasDocumented,
    },
    { ...EXAMPLE_COMMAND, applies: ({ reference, evidence }) => !evidence && isStandIn(reference.text) },
    { ...OTHER_MANIFEST, applies: isMeantElsewhere },
    {
      ...OUTSIDE_PROJECT,
      applies: ({ evidence, present }) => !evidence && present.facts.tree.enclosing?.() !== undefined,
    },
  ],
  describe,
} satisfies Kind<TaskReference, TaskList[], Case>;
