import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/env-fingerprint.js";

main(helper);
