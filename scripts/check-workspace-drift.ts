import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/check-workspace-drift.js";

main(helper);
