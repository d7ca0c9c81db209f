import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/finish-update.js";

main(helper);
