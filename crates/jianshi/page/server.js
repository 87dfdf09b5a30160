// Puts questions to `jianshi serve`.

/** How often a question that takes long is asked how far it has come. */
const POLL = 400;

/** Dropping the connection stops the server's work. @type {import("./api.js").Engine} */
export async function send(route, body, signal, report) {
  const job = Math.floor(Math.random() * 2 ** 48);
  const poll = () =>
    fetch(`api/progress?job=${job}`, { signal })
      .then((response) => response.json())
      .then(({ done, total }) => report(Number(done), Number(total)))
      .catch(() => report(0, 0));
  const polling = setInterval(poll, POLL);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await (route === "games"
      ? fetch("api/games?lang=both", { signal })
      : fetch(`api/${route}?job=${job}`, { method: "POST", headers, body, signal }));
    if (response.status === 503) return { failure: "busy" };
    return { text: await response.text() };
  } catch {
    return { failure: "offline" };
  } finally {
    clearInterval(polling);
  }
}
