import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/update-lock.js";

main(helper);
