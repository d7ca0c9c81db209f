import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/begin-update.js";

main(helper);
