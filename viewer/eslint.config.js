import js from "@eslint/js";
import { fileURLToPath } from "node:url";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { Buffer: "readonly", URL: "readonly" } } },
  ...typescript.config({
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
    },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      // Names come from users, and must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  }),
];
