import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/render-metadata-stats.js";

main(helper);
