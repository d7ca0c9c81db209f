// Classes each changed file of two Python releases twice, by fingerprints and by Python's own `ast`, and compares.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { compareFingerprints, extractFileFingerprint } from "../../shared/index.js";

const Labels = z.array(
  z.object({ path: z.string(), structural: z.boolean().nullable(), differences: z.array(z.string()) }),
);

function labelWithAst(oldFolder: string, newFolder: string): z.infer<typeof Labels> {
  const script = fileURLToPath(new URL("accuracy-python.py", import.meta.url));
  const output = execFileSync("python3", [script, oldFolder, newFolder], { encoding: "utf8", maxBuffer: 2 ** 28 });
  return Labels.parse(JSON.parse(output));
}

const fingerprint = (folder: string, path: string) => extractFileFingerprint(path, readFileSync(join(folder, path)));

async function main([oldFolder, newFolder]: string[]): Promise<number> {
  const labels = oldFolder && newFolder ? labelWithAst(oldFolder, newFolder) : [];
  if (!oldFolder || !newFolder || labels.length === 0) {
    console.error("usage: accuracy-python.ts <old-folder> <new-folder>, which share a changed .py file");
    return 2;
  }
  const counts = { structural: 0, missed: 0, falseAlarms: 0, cosmetic: 0, unlabelled: 0 };
  for (const { path, structural, differences } of labels) {
    if (structural === null) {
      counts.unlabelled++;
      continue;
    }
    const change = compareFingerprints(await fingerprint(oldFolder, path), await fingerprint(newFolder, path));
    if (structural === (change.changeLevel === "STRUCTURAL")) {
      counts[structural ? "structural" : "cosmetic"]++;
      continue;
    }
    counts[structural ? "missed" : "falseAlarms"]++;
    console.log(`${structural ? "MISSED" : "FALSE ALARM"} ${path}`);
    for (const line of structural ? differences : change.details) console.log(`  ${line.slice(0, 200)}`);
  }
  console.log("| By ast | Fingerprints: structural | Fingerprints: cosmetic |\n|---|--:|--:|");
  console.log(`| structural | ${counts.structural} | ${counts.missed} |`);
  console.log(`| cosmetic | ${counts.falseAlarms} | ${counts.cosmetic} |`);
  console.log(`\n${labels.length} changed files, of which ast could not parse ${counts.unlabelled}`);
  return counts.missed > 0 ? 1 : 0;
}

process.exitCode = await main(process.argv.slice(2));
