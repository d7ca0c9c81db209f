import type { Language } from "../language.js";
import { javascript, tsx, typescript } from "./javascript/language.js";
import { python } from "./python/language.js";

export const BUILT_IN_LANGUAGES: readonly Language[] = [typescript, tsx, javascript, python];
