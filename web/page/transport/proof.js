// Checks that the program at this port is the user's own server. Once that has stopped, any account can take the port,
// and must get neither the secret nor the user's work from a tab that is still open.

/** Asks the server to sign a new number with the secret. @param {string} secret */
export async function isOwnServer(secret) {
  const nonce = crypto.randomUUID();
  const signedAs = (/** @type {string} */ role) => sign(`${role} ${location.port || 80} ${nonce}`, secret);
  const path = `/proof/${nonce}/${await signedAs("page")}`;
  const proof = await fetch(path)
    .then((response) => response.text())
    .catch(() => null);
  return proof === (await signedAs("server"));
}

/**
 * Gives the HMAC-SHA-256 of `text`, in hexadecimal.
 * @param {string} text
 * @param {string} secret
 */
async function sign(text, secret) {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const bytes = new Uint8Array(await crypto.subtle.sign("HMAC", key, encoder.encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
