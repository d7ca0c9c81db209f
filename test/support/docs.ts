import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./executables.js";

/** The fenced blocks of one language on a page of the manual, so that a test can run what the page says. */
export function codeBlocks(page: string, language: string): string[] {
  const text = readFileSync(join(PROJECT, page), "utf8");
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].flatMap(([, info, body]) => (info === language ? body : []));
}
