// A club's page.

import { onPosted, tell } from "../me/common.js";
import { keepFresh } from "../me/fresh.js";
import { offerSeats } from "./sitting.js";

const SHUT_OUT = [403, 404];
const club = document.getElementById("club");
let own = Number(club.dataset.own);

const refresh = keepFresh(
  club,
  (now) => {
    if (now.own > own) tell(club.dataset.news);
    own = now.own;
  },
  // The page itself then says why.
  (status) => SHUT_OUT.includes(status) && location.reload(),
);

offerSeats(club, refresh);
onPosted((reply) => (reply?.go ? location.assign(reply.go) : refresh()));
