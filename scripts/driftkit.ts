import { tuneForChecking } from "../shared/cli/compiler.js";
import { SERVERS } from "../shared/cli/declare.js";
import { runUmbrella } from "../shared/cli/umbrella.js";
import { CATALOGUE } from "../shared/commands/catalogue.js";
import { SECOND_THREAD, setThreadEntry } from "../shared/core/thread.js";

setThreadEntry(import.meta.url);
if (process.argv[2] === SECOND_THREAD) import("../shared/check/work-ahead.js").then((work) => work.readAhead());
// Only when the source is run: the built executable has chosen the servers' bundle already.
else if (SERVERS.commands.includes(process.argv[2] ?? ""))
  import(new URL(`${SERVERS.bundle}.ts`, import.meta.url).href);
else {
  if (!Object.values(CATALOGUE).some((helpers) => (process.argv[2] ?? "") in helpers)) tuneForChecking();
  runUmbrella(CATALOGUE, process.argv.slice(2)).then(process.exit);
}
