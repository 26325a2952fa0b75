// Tells a browser that is too old for the pages so, and keeps it from taking a seat at which it could not play.
// It is no module and uses no newer syntax, so that such a browser can run it.

function isRecent() {
  return (
    "HTMLDialogElement" in window &&
    "findLast" in Array.prototype &&
    CSS.supports("height", "1dvh") &&
    CSS.supports("scale", "cos(0deg)") &&
    CSS.supports("selector(:nth-child(1 of p))")
  );
}

function refuseSeat(event) {
  if (event.target.method !== "post" && event.target.id !== "door") return;
  event.preventDefault();
  event.stopImmediatePropagation();
  document.getElementById("outdated").focus();
}

if (!isRecent()) {
  document.getElementById("outdated").setAttribute("role", "alert");
  document.getElementById("outdated").hidden = false;
  addEventListener("submit", refuseSeat, true);
}
