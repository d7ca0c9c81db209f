import { readFileSync } from "node:fs";

export interface Repository {
  /** `OWNER/NAME` on GitHub. */
  name: string;
  commit: string;
}

/** The cells of each row of a file of tab-separated values, less its heading. */
export function readTable(file: URL): string[][] {
  const lines = readFileSync(file, "utf8").split(/\r?\n/).slice(1);
  return lines.filter((line) => line !== "").map((line) => line.split("\t"));
}

export function readRepositories(): Repository[] {
  return readTable(new URL("repositories.tsv", import.meta.url)).map(([name = "", commit = ""]) => ({ name, commit }));
}

export const fileNameOf = ({ name }: Repository): string => name.replace("/", "+");
