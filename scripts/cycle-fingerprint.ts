import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/cycle-fingerprint.js";

main(helper);
