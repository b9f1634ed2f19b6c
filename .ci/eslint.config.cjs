const css = require("@eslint/css").default;

module.exports = [
  {
    ...require("@eslint/js").configs.recommended,
    files: ["**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: { console: "readonly", process: "readonly" } },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      ...css.configs.recommended.rules,
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // A browser ignores what it does not know, and the report stays readable.
      "css/use-baseline": "off",
    },
  },
];
