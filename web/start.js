// Loads the page's modules, or says why it cannot. It is a plain script, so that it runs anywhere.

import("./page.js").catch((error) => {
  const isFromDisk = location.protocol === "file:";
  document.querySelector("#cover progress").hidden = true;
  document.querySelector("#cover p").textContent = isFromDisk
    ? "This folder must be put on a web server. To try it here, run this in it, and open localhost:8000:\n" +
      "python3 -m http.server --bind 127.0.0.1"
    : `The game could not be loaded. Reload the page, or try a newer browser.\n\n${error.message}`;
});
