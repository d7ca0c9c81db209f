import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/emit-update-result.js";

main(helper);
