// Shows as many seats as there are players, a name field only for people at this device, and hints only for several.

const form = document.querySelector(".setup");

function arrange() {
  const players = Number(form.elements.players?.value ?? Number.POSITIVE_INFINITY);
  for (const row of form.querySelectorAll(".seat-row")) {
    row.hidden = Number(row.dataset.seat) >= players;
    row.querySelector("input").hidden = row.querySelector("select").value !== "human";
  }
  const people = [...form.querySelectorAll(".seat-row:not([hidden]) select")].filter(({ value }) =>
    ["human", "open"].includes(value),
  );
  document.getElementById("hints").hidden = people.length < 2;
}

form.addEventListener("change", arrange);
addEventListener("pageshow", arrange);
arrange();
