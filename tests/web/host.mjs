// A static host on loopback, which serves the page from a path that is not its root.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/games/reckoning/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Host {
  /** Each file that has been served, and its size. */
  served = [];
  isDown = false;
  /** Gives what is served under a name. A test changes this to publish another version. */
  read = (name) => readFile(join(process.env.PAGE_FOLDER, name));

  static async open() {
    const host = new Host();
    host.server = createServer((request, response) => host.#answer(request, response));
    await new Promise((resolve) => host.server.listen(0, "127.0.0.1", resolve));
    host.address = `http://127.0.0.1:${host.server.address().port}${PATH}`;
    return host;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  hasServed(part) {
    return this.served.some(({ name }) => name.includes(part));
  }

  async #answer(request, response) {
    if (this.isDown) {
      request.socket.destroy();
      return;
    }
    const { pathname } = new URL(request.url, this.address);
    const name = pathname.slice(PATH.length) || "index.html";
    const bytes = pathname.startsWith(PATH) && (await this.read(name).catch(() => undefined));
    if (!bytes) {
      response.writeHead(404).end();
      return;
    }
    this.served.push({ name, size: bytes.length });
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" }).end(bytes);
  }
}
