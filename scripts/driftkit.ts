import { runUmbrella } from "../shared/cli/umbrella.js";
import { CATALOGUE } from "../shared/commands/catalogue.js";

runUmbrella(CATALOGUE, process.argv.slice(2)).then(process.exit);
