import { folderOf } from "../../files/paths.js";
import { textBefore } from "../../project/brackets.js";
import { codeOf } from "../../project/code-text.js";
import { offsetsOf } from "../../project/name-sites.js";
import { variablesIn } from "../env/readers.js";
import { hasKin } from "../usage/successor.js";
import type { Case } from "./case.js";
import { countParts } from "./find/model.js";
import { presenceOf } from "./presence.js";
import { substituted } from "./successor.js";

/** The signs that a name was the project's to choose, which outweigh a doubt about what the text meant. */

/** A Django setting or an error's code is the project's where it starts with the name of the folder that had it. */
export function isOwnSetting({ reference: { text }, former: { file }, evidence, present }: Case): boolean {
  const folders = folderOf(file).toUpperCase().split("/");
  const prefix = folders.find((folder) => folder.length > 3 && text.startsWith(folder));
  const [, rest] = /^[A-Z]?_([A-Z\d_]+)$/.exec(text.slice(prefix?.length ?? text.length)) ?? [];
  if (rest === undefined) return false;
  // The code may now put the prefix before the rest.
  return !variablesIn(evidence.facts, file).read.includes(text) && presenceOf(present.facts, rest) !== "declared";
}

/** Whether the change put another word in its place, which the project still has. Whosever it was, the text is then behind. */
export function wasRenamed({ reference: { text }, former, evidence, present }: Case): boolean {
  const name =
    countParts(text) > 1 && former.isPublic && substituted(text, former.file, evidence.facts, evidence.factsAfter);
  return !!name && hasKin(text, [name]) && presenceOf(present.facts, name) === "declared";
}

/** Whether it stood after `name:`, as the name of a tool, a command or a plugin does. */
export function wasGivenAsName({ reference: { text }, former, evidence }: Case): boolean {
  const { code } = codeOf(evidence.facts, former.file);
  return (
    former.sort === "string" &&
    [...offsetsOf(code, text)].some((at) => /\bname ?[:=] ?["']$/i.test(textBefore(code, at)))
  );
}
