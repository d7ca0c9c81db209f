import type { Language } from "../language.js";
import { c, cpp } from "./c.js";
import { csharp } from "./csharp.js";
import { dart } from "./dart.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { javascript, tsx, typescript } from "./javascript/language.js";
import { kotlin } from "./kotlin.js";
import { php } from "./php.js";
import { python } from "./python/language.js";
import { ruby } from "./ruby.js";
import { rust } from "./rust/language.js";
import { scala } from "./scala.js";
import { swift } from "./swift.js";

export const BUILT_IN_LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  python,
  go,
  rust,
  java,
  c,
  cpp,
  csharp,
  ruby,
  php,
  kotlin,
  swift,
  scala,
  dart,
];
