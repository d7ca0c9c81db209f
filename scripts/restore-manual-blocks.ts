import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/restore-manual-blocks.js";

main(helper);
