// ESLint for all the repository's JavaScript. Paths start at the repository's top, from which .ci/pages runs it.
// The scripts that run in Tiled name the globals that they use in a comment of their own.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "out/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["templates/pages/**"], languageOptions: { globals: globals.browser } },
  // These run in Node, and hand functions to the browser.
  { files: ["tests/browser/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
