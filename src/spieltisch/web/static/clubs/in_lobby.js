// The open tables of the club that the lobby shows.

import { keepFresh } from "../me/fresh.js";
import { offerSeats } from "./sitting.js";

const club = document.getElementById("lobby-club");
const refresh = keepFresh(club, () => {});
offerSeats(club, refresh);
