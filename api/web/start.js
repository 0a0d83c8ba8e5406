// Starts the client, or says why it cannot. Old browsers must be able to parse this file.

{
  const NEEDED_CSS = ["selector(&)", "selector(:has(a))", "(height: 1lh)", "(mask-image: none)"];
  const supported =
    "toSorted" in Array.prototype && NEEDED_CSS.every((feature) => CSS.supports(feature));

  /** @param {string} id */
  const tell = (id) => {
    const notice = document.getElementById(id);
    if (notice) notice.hidden = false;
  };

  if (supported) {
    const app = document.createElement("script");
    app.type = "module";
    app.src = "web/app.js";
    app.onerror = () => tell("not-loaded");
    document.head.appendChild(app);
  } else {
    tell("too-old");
  }
}
