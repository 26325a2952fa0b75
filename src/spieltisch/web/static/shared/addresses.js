// The site may be served under a path, which this script's own address tells.

const root = new URL("../..", import.meta.url).pathname.slice(0, -1);

// What to ask for to reach a route, as in sitePath("/me"). Addresses that the server sends are whole already.
export const sitePath = (path) => root + path;
