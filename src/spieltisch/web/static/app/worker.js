// The service worker. It shows notifications and nothing else: pages hold cards, so none is cached.

const at = (path) => new URL(path, registration.scope).href;

addEventListener("install", () => skipWaiting());

// Browsers end a subscription whose messages are not shown, so the server decides who is told.
addEventListener("push", (event) => {
  const { title, body, lang, tag } = event.data.json();
  const pictures = { icon: at("static/app/icon-192.png"), badge: at("static/app/badge-96.png") };
  event.waitUntil(registration.showNotification(title, { body, lang, tag, renotify: true, ...pictures }));
});

async function showTable(address) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => url.split(/[?#]/)[0] === address);
  return open ? open.focus() : clients.openWindow(address);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showTable(at(`tables/${event.notification.tag}`)));
});

async function renew({ oldSubscription, newSubscription }) {
  const fresh = newSubscription ?? (await registration.pushManager.subscribe(oldSubscription.options));
  const { endpoint, keys } = fresh.toJSON();
  await fetch(at("me/notifications/renew"), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ endpoint, ...keys }),
  });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
