// Keeps a copy of the page for when there is no network.
//
// Each opening asks the host first, so an update arrives with the next one. A page that is open
// needs no other file and is never reloaded, and the save is not kept here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = worker.registration.scope;
const PAGE = `${FOLDER}index.html`;
const CACHE = `fuss ${FOLDER}`;
const PATIENCE_MS = 2500; // with a slow network, before the copy opens instead

/** Only a whole page of ours replaces the copy: not an error, nor an upload that is half done. */
async function refresh() {
  const response = await fetch(PAGE, { cache: "no-cache" });
  const page = await response.text();
  if (!response.ok || !page.includes('content="FUSS"') || !page.includes("</html>")) {
    throw new Error(`${PAGE} is not the game`);
  }
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(CACHE)).put(PAGE, new Response(page, { headers }));
}

/**
 * @param {Request} request
 * @param {Promise<void>} refreshed
 */
async function newestPage(request, refreshed) {
  await Promise.race([refreshed, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
  return (await caches.match(PAGE, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(refresh().then(() => worker.skipWaiting()));
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.mode !== "navigate" || ![FOLDER, PAGE].includes(origin + pathname)) return;
  const refreshed = refresh().catch(() => {});
  event.waitUntil(refreshed);
  event.respondWith(newestPage(event.request, refreshed));
});
