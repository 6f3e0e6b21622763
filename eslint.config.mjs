import { readFileSync, readdirSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The site's scripts are joined into one scope, so a top-level name is in use when any names it.
const source = readdirSync("static/js", { recursive: true })
  .filter((name) => name.endsWith(".js"))
  .map((name) => readFileSync(`static/js/${name}`, "utf8"))
  .join("\n");
const usedElsewhere = [...source.matchAll(/^(?:async function|function|class|const|let) (\w+)/gm)]
  .map(([, name]) => name)
  .filter((name) => source.match(new RegExp(`\\b${name}\\b`, "g")).length > 1);

export default [
  { ignores: ["*", "!*.mjs", "!static", "static/vendor/*/"] },
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["static/js/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off", // tsc sees all the scripts at once, and checks this
      "no-unused-vars": ["error", { varsIgnorePattern: `^(${usedElsewhere.join("|")})$` }],
      eqeqeq: "error",
      "no-var": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
      ],
      "no-restricted-globals": ["error", { name: "fetch", message: "It fails on file://." }],
    },
  },
];
