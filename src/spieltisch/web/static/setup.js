// Shows as many seats as there are players, and a name field only for people at this device.

const form = document.querySelector(".setup");

function arrange() {
  const players = Number(form.elements.players?.value ?? Number.POSITIVE_INFINITY);
  for (const row of form.querySelectorAll(".seat-row")) {
    row.hidden = Number(row.dataset.seat) >= players;
    row.querySelector("input").hidden = row.querySelector("select").value !== "human";
  }
}

form.addEventListener("change", arrange);
addEventListener("pageshow", arrange);
arrange();
