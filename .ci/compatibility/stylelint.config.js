import { BROWSERS } from "./oldest.js";

// Each of these does no harm where it is missing. Say why before adding one.
const HARMLESS = [
  "properties.field-sizing", // the field keeps its usual size
  "properties.resize", // a finger cannot resize a field anyway
  "properties.text-wrap", // lines break less evenly
  "properties.line-clamp", // always with -webkit-, which every browser knows
  "properties.box-orient", // likewise
  "properties.user-select", // always beside -webkit-user-select
  "at-rules.media.scripting", // only makes a little more room
  "at-rules.page", // a worksheet is printed with the browser's own margins
  "selectors.-moz-progress-bar", // in a rule of its own, beside the one for other browsers
  "selectors.popover-open", // popovers.css stands in, and the rule below keeps other selectors from falling with it
];
// The same, by caniuse's names. A tablet has no cursor, and a Mac no touch.
const HARMLESS_BY_CANIUSE = [
  "css-resize",
  "css-media-scripting",
  "css-paged-media",
  "css3-cursors-grab",
  "css-touch-action",
];

// The two plugins read MDN's data and caniuse's, and each finds what the other misses.
export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [
      true,
      { browserslist: BROWSERS, allow: { features: HARMLESS, prefix: false, partialImplementation: true } },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers: BROWSERS, ignore: HARMLESS_BY_CANIUSE, ignorePartialSupport: true },
    ],
    // Neither knows of these.
    "function-disallowed-list": ["light-dark", "linear"],
    // A browser drops a whole list of selectors if it does not know one of them, unless that one is inside `:is()`.
    "selector-disallowed-list": [/^(?=.*,).*(?<!\\|:is\():popover-open/s],
  },
};
