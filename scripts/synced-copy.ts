import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/synced-copy.js";

main(helper);
