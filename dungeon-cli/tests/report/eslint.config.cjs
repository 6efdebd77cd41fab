// Lints the report's script and the browser tests. The files of the script share one scope, so each may use
// what another declares at its top, and none may declare that again.
const fs = require("node:fs");
const js = require("@eslint/js");
const globals = require("globals");

const folder = "dungeon-cli/src/report/script";
const files = fs.readdirSync(folder).map((name) => `${folder}/${name}`);
const declared = (file) => [...fs.readFileSync(file, "utf8").matchAll(/^(?:function|const|let|class) ([\w$]+)/gm)].map((match) => match[1]);
const readOnly = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

module.exports = [
  js.configs.recommended,
  ...files.map((file) => ({
    files: [file],
    languageOptions: {
      sourceType: "script",
      parserOptions: { ecmaFeatures: { impliedStrict: true } },
      globals: { ...globals.browser, ...readOnly(files.filter((other) => other !== file).flatMap(declared)) },
    },
    rules: { "no-unused-vars": ["error", { vars: "local" }], "no-var": "error", "prefer-const": "error", eqeqeq: "error" },
  })),
  // A test also has functions that run in the page.
  { files: ["**/*.cjs"], languageOptions: { globals: { ...globals.node, ...globals.browser, ...readOnly(files.flatMap(declared)) } }, rules: { "no-redeclare": ["error", { builtinGlobals: false }] } },
];
