import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/detect-scripts-assets.js";

main(helper);
