import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/detect-changes.js";

main(helper);
