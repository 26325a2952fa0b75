// Shows as many seats as there are players, a name field only for people at this device, and timing and hints only for several.

const form = document.querySelector(".setup");

function arrange() {
  const players = Number(form.elements.players?.value ?? Number.POSITIVE_INFINITY);
  for (const row of form.querySelectorAll("[data-seat]")) {
    row.hidden = Number(row.dataset.seat) >= players;
    row.querySelector("input")?.toggleAttribute("hidden", row.querySelector("select").value !== "human");
  }
  const people = [...form.querySelectorAll("[data-seat]:not([hidden]) select")].filter(({ value }) =>
    ["human", "open"].includes(value),
  );
  const alone = people.length < 2 && !form.elements.round;
  for (const id of ["timing", "hints"]) document.getElementById(id).hidden = alone;
  document.getElementById("days").hidden = form.elements.timing.value !== "unhurried";
}

form.addEventListener("change", arrange);
addEventListener("pageshow", arrange);
arrange();
