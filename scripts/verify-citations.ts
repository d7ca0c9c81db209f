import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/verify-citations.js";

main(helper);
