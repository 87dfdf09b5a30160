import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { files: ["crates/**"], languageOptions: { globals: globals.browser } },
  { files: ["crates/*/page/worker.js"], languageOptions: { sourceType: "script", globals: globals.worker } },
  { files: ["crates/*/tests/**"], languageOptions: { globals: globals.node } },
];
