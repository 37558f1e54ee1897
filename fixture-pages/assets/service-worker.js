// Fetches the address that a page posts to it, and says when that is over.
onmessage = (event) => event.waitUntil(fetch(event.data).catch(String).then(() => event.ports[0].postMessage(0)));
