// Runs in the server's refusal of an address with no secret. A browser that has had the secret goes on to the page, so
// bookmarks and links need not hold it.

const secret = storedSecret();
const page = location.pathname.endsWith("/board.html") ? "board.html" : "";
const path = `/${secret}/${page}`;
if (/^[0-9a-f]+$/.test(secret) && path !== location.pathname) location.replace(path + location.hash);

/** @returns {string} empty if there is none, or storage is turned off */
function storedSecret() {
  try {
    return JSON.parse(localStorage.getItem("draughtsman-2:secret") ?? '""');
  } catch {
    return "";
  }
}
