import { cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { PROJECT } from "../support/executables.js";
import { Workspace } from "../support/workspace.js";

/** `tsx test/releases/freeze.ts [checkout] [name]` keeps what a built checkout writes, under the name or else its version. */

const checkout = resolve(process.argv[2] ?? PROJECT);
const { version, bin } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const fixtures = join(PROJECT, "test/fixtures/releases");
const box = new Workspace();
for (const [name, file] of Object.entries<string>(bin)) {
  rmSync(join(box.home, "bin", name), { force: true });
  symlinkSync(join(checkout, file), join(box.home, "bin", name));
}
cpSync(join(fixtures, "sources"), box.root, { recursive: true });
box.commit();
box.setup(`bash ${JSON.stringify(join(PROJECT, "test/releases/write-stores.sh"))}; rm -rf .git`);
cpSync(box.root, join(fixtures, process.argv[3] ?? version, "project"), { recursive: true });
box.remove();
