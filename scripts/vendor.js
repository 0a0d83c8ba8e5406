// Copies the client's libraries and fonts from the pinned npm packages into api/web/vendor, so that
// serving the client needs no Node. With --check, fails if the copies are out of date instead.

import { existsSync, readFileSync, writeFileSync } from "node:fs";

const packaged = (path) => readFileSync(new URL(`../node_modules/${path}`, import.meta.url));
const vendored = (name) => new URL(`../api/web/vendor/${name}`, import.meta.url);

// A bare import would need an import map, which the Content-Security-Policy forbids.
const forBrowsers = (path) =>
  packaged(path)
    .toString()
    .replace('from"preact"', 'from"./preact.js"')
    .replace(/\/\/# sourceMappingURL=.*\n?/, "");

const files = {
  "preact.js": forBrowsers("preact/dist/preact.module.js"),
  "preact.d.ts": 'export * from "preact";\n',
  "hooks.js": forBrowsers("preact/hooks/dist/hooks.module.js"),
  "hooks.d.ts": 'export * from "preact/hooks";\n',
  "preact.LICENSE.txt": packaged("preact/LICENSE"),
  "htm.js": forBrowsers("htm/dist/htm.module.js"),
  "htm.d.ts": 'export { default } from "htm";\n',
  "htm.LICENSE.txt": packaged("htm/LICENSE"),
  "uqr.js": forBrowsers("uqr/dist/index.mjs"),
  "uqr.d.ts": 'export * from "uqr";\n',
  "uqr.LICENSE.txt": packaged("uqr/LICENSE"),
  "lilita-one.woff2": packaged("@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff2"),
  "lilita-one.LICENSE.txt": packaged("@fontsource/lilita-one/LICENSE"),
  "nunito.woff2": packaged("@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2"),
  "nunito.LICENSE.txt": packaged("@fontsource-variable/nunito/LICENSE"),
};

for (const [name, content] of Object.entries(files)) {
  const copy = vendored(name);
  if (!process.argv.includes("--check")) {
    writeFileSync(copy, content);
  } else if (!existsSync(copy) || !readFileSync(copy).equals(Buffer.from(content))) {
    console.error(`api/web/vendor/${name} is out of date: run \`npm run vendor\``);
    process.exitCode = 1;
  }
}
