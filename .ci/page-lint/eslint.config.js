import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import imports from "eslint-plugin-import";
import globals from "globals";

const newerThanSafari13 = ["animate", "replaceChildren", "requestSubmit", "showModal"];
const parsesMarkup = ["innerHTML", "insertAdjacentHTML", "outerHTML"];

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  esx.configs["flat/restrict-to-es2019"],
  {
    languageOptions: { ecmaVersion: 2019, sourceType: "module", globals: globals.browser },
    plugins: { import: imports },
    settings: {
      browsers: ["ios_saf >= 13", "safari >= 13"],
      "es-x": { aggressive: true }, // Judge a method by its name, since the scripts have no types.
    },
    rules: {
      eqeqeq: "error",
      "import/no-cycle": "error",
      "no-shadow": "error",
      "prefer-const": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Iterator helpers and Set methods share their names with the Array methods.
      ...Object.fromEntries(
        Object.keys(esx.rules)
          .filter((rule) => rule.startsWith("no-iterator-prototype"))
          .map((rule) => [`es-x/${rule}`, "off"]),
      ),
      "no-restricted-properties": [
        "error",
        ...newerThanSafari13.map((property) => ({ property, message: "Safari 13 lacks it." })),
        ...parsesMarkup.map((property) => ({ property, message: "Names must stay text: use h()." })),
      ],
    },
  },
];
