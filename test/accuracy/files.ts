import { readdirSync } from "node:fs";
import { join } from "node:path";

/** The regular files under a folder, in a fixed order. Links are not followed. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(path);
      return entry.isFile() ? [path] : [];
    })
    .sort();
}
