// Loaded before a helper. Stands for an editor: it adds a line to SAVE_TO once the helper has begun to write beside it.
const fs = require("node:fs");
const { dirname } = require("node:path");

const { openSync } = fs;
let isSaved = false;
fs.openSync = (path, flags, ...rest) => {
  if (!isSaved && flags === "wx" && dirname(path) === dirname(process.env.SAVE_TO)) {
    isSaved = true;
    fs.appendFileSync(process.env.SAVE_TO, "saved\n");
  }
  return openSync(path, flags, ...rest);
};
