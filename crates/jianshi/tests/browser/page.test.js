// The page, in headless Chromium. `cargo test` runs this, and names the binary, the browser and perhaps the static site.

import "./play.js";
import "./slips.js";
import "./history.js";
import "./explore.js";
import "./guess.js";
import "./prove.js";
import "./lesson.js";
import "./screens.js";
import "./site.js";
