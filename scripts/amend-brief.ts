import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/amend-brief.js";

main(helper);
