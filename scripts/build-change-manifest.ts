import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/build-change-manifest.js";

main(helper);
