import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/run-dir.js";

main(helper);
