/** The files that make a folder a package, for npm, Python's tools, Cargo, Go, Maven, Composer and Bundler. Source: each tool's manual. */
export const PACKAGE_MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "Cargo.toml",
  "go.mod",
  "pom.xml",
  "composer.json",
  "Gemfile",
];
