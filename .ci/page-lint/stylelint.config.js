export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers: ["ios_saf >= 13", "safari >= 13"],
        ignorePartialSupport: true,
        // Where these are missing, nothing is lost: a pointer's shape, a focus ring after a tap.
        ignore: ["css3-cursors", "css-focus-visible"],
      },
    ],
    "property-disallowed-list": ["aspect-ratio", "inset", "/^(margin|padding|inset)-(block|inline)/"],
    "function-disallowed-list": ["clamp", "color-mix"],
    "declaration-property-value-no-unknown": true,
    "no-duplicate-selectors": true,
    "property-no-unknown": true,
  },
};
