import type { Library } from "../values.js";
import { argparse } from "./argparse.js";
import { clap } from "./clap.js";
import { click } from "./click.js";
import { commander } from "./commander.js";
import { cobra, goFlag } from "./go.js";
import { cac, citty, parseArgs } from "./scripts.js";
import { typer } from "./typer.js";
import { urfave } from "./urfave.js";
import { yargs } from "./yargs.js";

export const LIBRARIES: Library[] = [
  argparse,
  click,
  typer,
  commander,
  yargs,
  cac,
  citty,
  parseArgs,
  cobra,
  goFlag,
  urfave,
  clap,
];
