// This service worker only answers a click on a notification. It sees no requests and keeps nothing.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(path) {
  // The tab that was used last comes first.
  const [tab] = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (!tab) return clients.openWindow(path);
  tab.postMessage(path);
  return tab.focus();
}
