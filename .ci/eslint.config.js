import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/server/page/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["src/server/page/**/*.js"],
    languageOptions: { globals: globals.browser },
    // Text from players and mods must never be parsed as HTML.
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
      "no-restricted-syntax": ["error", "TemplateElement[value.raw=/innerHTML/i]"],
    },
  },
  {
    files: [".ci/*.js", ".ci/browser/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
