export { hashFile } from "./provenance/file-hashes.js";
