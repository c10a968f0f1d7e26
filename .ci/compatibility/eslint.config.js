import html from "@html-eslint/eslint-plugin";
import htmlParser, { TEMPLATE_ENGINE_SYNTAX } from "@html-eslint/parser";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import { newerMembers } from "./newer-members.js";
import { BROWSERS, SAFARI } from "./oldest.js";

// Our own objects have these names too, or popovers.js provides them.
const ALWAYS_THERE = ["sourceElement", "showPopover", "hidePopover", "newState"];
// htmx asks for each before it uses it, or uses it only for its history and its indicator's style, which are off.
const GUARDED_IN_HTMX = [
  ...["createHTML", "createScript", "moveBefore", "parseHTMLUnsafe", "startViewTransition"],
  ...["navigationType", "canIntercept", "hashChange", "adoptedStyleSheets", "replaceSync"],
];
// popovers.js provides the first three. Without `modulepreload`, modules only load later.
const HARMLESS_HTML = /'(popover|popovertarget|popovertargetaction|autofocus|rel="modulepreload")'/;
const NESTED_TEMPLATE = {
  selector: "TemplateLiteral TemplateLiteral",
  message: "The minifier in assets.py would take spaces out of a template literal that is inside another.",
};

const restrictedBut = (...allowed) => [
  "error",
  ...newerMembers
    .filter((property) => ![...ALWAYS_THERE, ...allowed].includes(property))
    .map((property) => ({ property, message: `Safari ${SAFARI} does not have it.` })),
];

export default [
  { ignores: ["**/vendor/popover.min.js"] }, // it is made for older browsers
  {
    files: ["**/*.js"],
    plugins: { compat, "es-x": esX },
    settings: { browsers: BROWSERS, lintAllEsApis: true },
    rules: {
      ...esX.configs["flat/restrict-to-es2022"].rules,
      // Safari 16.0 has all of ES2022 but these.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
      // And it has these of ES2023.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-array-prototype-toreversed": "off",
      "es-x/no-array-prototype-tosorted": "off",
      "compat/compat": "error",
      "no-restricted-properties": restrictedBut(),
      "no-restricted-syntax": ["error", NESTED_TEMPLATE],
    },
  },
  // Without a wake lock, a waiting page only lets the screen sleep.
  { files: ["**/awake.js"], rules: { "no-restricted-properties": restrictedBut("wakeLock") } },
  {
    files: ["**/vendor/htmx.min.js"],
    rules: { "no-restricted-properties": restrictedBut(...GUARDED_IN_HTMX), "no-restricted-syntax": "off" },
  },
  {
    files: ["**/*.html"],
    plugins: { html },
    languageOptions: { parser: htmlParser, parserOptions: { templateEngineSyntax: TEMPLATE_ENGINE_SYNTAX.TWIG } },
    // The rule has no list of exceptions, and it counts in years. Safari 16.0 is of 2022.
    processor: {
      preprocess: (text) => [text],
      postprocess: ([messages]) => messages.filter(({ message }) => !HARMLESS_HTML.test(message)),
    },
    rules: { "html/use-baseline": ["error", { available: 2022 }] },
  },
];
