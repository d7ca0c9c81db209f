import { expect, test } from "vitest";
import { sandbox } from "../../support/sandbox.js";

const GO = {
  "go.mod": "module kiln\n",
  "fire_linux.go": "package kiln\nfunc Fire() {}\n",
  "fire_windows.go": "package kiln\nfunc Fire() {}\n",
};
const RUST = {
  "Cargo.toml": '[package]\nname = "kiln"\n[features]\nglaze = []\n',
  "src/lib.rs": 'pub mod fire;\n#[cfg(feature = "glaze")]\npub use fire::light;\n',
  "src/fire.rs": "pub fn light() {}\n",
};

test.each([
  ["rm fire_windows.go", GO, ["Fire lost a declaration"]],
  ["rm fire_windows.go; mv fire_linux.go fire.go", GO, []],
  ["sed -i '1i #[cfg(unix)]' src/lib.rs", RUST, ["the cfg on fire changed"]],
  ["sed -i 's/glaze/paint/' src/lib.rs", RUST, ["the cfg on light changed"]],
  ["sed -i 2d src/lib.rs", RUST, []],
  ["sed -i /glaze/d Cargo.toml", RUST, ["the feature glaze is gone"]],
  ["echo 'paint = []' >> Cargo.toml", RUST, []],
])("after %s, what one build may have lost is unverifiable", (change, files, causes) => {
  const box = sandbox();
  box.commit(files);
  box.setup(change);
  const { unverifiable } = box.json("detect-changes . --from HEAD");
  expect(unverifiable.map(({ reason }) => reason.split(",")[0])).toEqual(causes);
});
