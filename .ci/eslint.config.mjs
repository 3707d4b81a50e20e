import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      // These are also names on `window`, so a forgotten import of one would go unnoticed.
      "no-restricted-globals": ["error", "find", "name", "status", "stop", "close", "top", "event"],
      "one-var": ["error", "never"],
      "no-sequences": ["error", { allowInParentheses: false }],
      "prefer-const": "error",
      eqeqeq: "error",
    },
  },
];
