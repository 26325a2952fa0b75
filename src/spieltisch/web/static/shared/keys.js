// The key that a shortcut names, under any layout.

// A Latin layout goes by its letters, wherever they lie. Any other goes by the Latin letter printed on the key.
export function keyOf({ key = "", code = "" }) {
  const otherScript = /[\p{L}\p{M}]/u.test(key) && !/\p{Script=Latin}/u.test(key);
  if (otherScript && code.startsWith("Key")) return code.slice(3).toLowerCase();
  // Russian and Hebrew have their full stop there.
  if (code === "Slash" && (otherScript || key === ".")) return "/";
  return key.length === 1 ? key.toLowerCase() : key;
}
