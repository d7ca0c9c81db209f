import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/provenance-gap-dispatch.js";

main(helper);
