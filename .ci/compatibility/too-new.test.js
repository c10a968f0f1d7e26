// The linters must refuse each kind of feature that is too new, or their silence would prove nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const eslint = new ESLint({ overrideConfigFile: beside("eslint.config.js") });

async function complaints(language, code) {
  if (language !== "css") return (await eslint.lintText(code, { filePath: `sample.${language}` }))[0].messages;
  return (await stylelint.lint({ code, configFile: beside("stylelint.config.js") })).results[0].warnings;
}

const TOO_NEW = {
  js: [
    "element.checkVisibility();",
    "Object.groupBy(list, key);",
    "Promise.withResolvers();",
    "requestIdleCallback(work);",
    "/(?<=a)b/.test(text);",
    "class Car { static {} }",
  ],
  css: [
    "a { color: color-mix(in srgb, red, blue) }",
    "a { color: light-dark(red, blue) }",
    "a { & b { color: red } }",
    "a { height: 2lh }",
    "a { backdrop-filter: blur(1px) }",
    "a:user-invalid { color: red }",
    "a:popover-open, b { color: red }",
    "@media (width < 5px) { a { color: red } }",
    "@starting-style { a { color: red } }",
  ],
  html: ["<search></search>", '{% if many %}<details name="one"></details>{% endif %}'],
};
const OLD_ENOUGH = {
  js: "list.at(-1)?.replaceChildren();",
  css: "a:has(b) { width: 1cqw }",
  html: "<dialog></dialog>",
};

for (const [language, samples] of Object.entries(TOO_NEW)) {
  for (const code of samples) {
    test(`refuses ${code}`, async () => assert.notDeepEqual(await complaints(language, code), []));
  }
  test(`accepts older ${language}`, async () => assert.deepEqual(await complaints(language, OLD_ENOUGH[language]), []));
}

test("refuses a template literal inside another, which the minifier would change", async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is a sample of code
  assert.notDeepEqual(await complaints("js", "say(`a ${b ? `c  d` : e}`);"), []);
});
