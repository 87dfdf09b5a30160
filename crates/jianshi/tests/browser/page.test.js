// The page, in headless Chromium. `cargo test` runs this, and names the binary, the browser and perhaps the static site.

import { SITE } from "./harness.js";
import "./play.js";
import "./slips.js";
import "./explore.js";
import "./guess.js";
import "./prove.js";
import "./site.js";

// These test the page's own files, which are the same on either host.
if (!SITE) {
  await import("./history.js");
  await import("./lesson.js");
  await import("./screens.js");
}
