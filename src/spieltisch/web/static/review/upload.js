// Sends a record's bytes as they are, and goes to its review.

const MOST_BYTES = 1024 * 1024;
const form = document.getElementById("upload");
const field = form.elements.record;
const problem = document.getElementById("problem");
let busy = false;

function tell(text, calm = false) {
  problem.classList.toggle("problem", !calm);
  problem.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
}

async function sent(file) {
  if (file.size > MOST_BYTES) return { message: form.dataset.tooLarge };
  const body = await file.arrayBuffer().catch(() => null);
  if (!body) return { message: form.dataset.unreadable };
  try {
    return await (await fetch(location.pathname, { method: "POST", body })).json();
  } catch {
    return { message: form.dataset.offline };
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  tell(form.dataset.reading, true);
  const reply = await sent(field.files[0]);
  busy = false;
  tell(reply.message ?? "");
  if (reply.go) location.assign(reply.go);
});

function showChoice() {
  document.getElementById("chosen").textContent = field.files[0]?.name ?? "";
  field.parentElement.classList.toggle("filled", field.files.length > 0);
  tell("");
}

field.addEventListener("change", showChoice);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (!event.dataTransfer.files.length) return;
  field.files = event.dataTransfer.files;
  showChoice();
  form.querySelector("button").click();
});
