import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/plan-file.js";

main(helper);
