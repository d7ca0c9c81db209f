import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/update-active-symlink.js";

main(helper);
