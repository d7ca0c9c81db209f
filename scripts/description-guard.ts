import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/description-guard.js";

main(helper);
