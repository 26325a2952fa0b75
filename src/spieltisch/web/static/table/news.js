// The strip of news leaves out its oldest sentences until the others fit, so it never starts within one.

const strip = document.getElementById("news");

export function fitNews() {
  const earlier = [...strip.querySelectorAll("span")];
  for (const sentence of earlier) sentence.hidden = false;
  while (earlier.length && strip.firstElementChild.offsetHeight > strip.clientHeight + 1)
    earlier.shift().hidden = true;
}

new ResizeObserver(fitNews).observe(strip);
