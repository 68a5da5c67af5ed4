// The service worker. It answers from what fetching.js has kept, and keeps nothing itself.

const HOME = new URL(".", location);
const CACHE = `dead-reckoning ${HOME.pathname}`;
/** The page itself is asked for anew, unless the network takes more milliseconds than this. */
const PATIENCE = 3000;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const isPage = [HOME.pathname, `${HOME.pathname}index.html`].includes(pathname);
  event.respondWith(isPage ? newestPage(event.request) : keptFile(event.request));
});

async function keptFile(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

async function newestPage(request) {
  const kept = await caches.match(HOME, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const fetched = fetch(request).then((response) => (response.status < 400 ? response : kept));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fetched.catch(() => kept), late]);
}
