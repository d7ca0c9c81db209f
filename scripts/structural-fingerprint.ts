import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/structural-fingerprint.js";

main(helper);
