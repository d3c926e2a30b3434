/** The table before its game starts. */
import { byId, fill, make, picture, setText } from "../../dom.js";
import { load } from "../../fragments.js";
import { gettext, ngettext } from "../../i18n.js";
import { showTimes } from "../../times.js";
import { computerText } from "../board/seats.js";
import { avatarOf } from "../faces.js";
import { whereabouts, winsText } from "../results/rematch.js";

/** @import { State, View } from "../protocol.js" */

const MOST_EMPTY_CHAIRS = 2;

let seatsTaken = 0;

/** @param {State} state */
export function showWaiting({ view }) {
  byId("waiting").hidden = view.phase !== "waiting";
  if (view.phase !== "waiting") {
    // Without their addresses these are no longer kept up to date.
    for (const id of ["invited", "hosts-part", "game-before"])
      delete document.getElementById(id)?.dataset.source;
    return;
  }
  const mayInvite = view.you !== null && !view.table.assigned;
  if (mayInvite && view.seats.length !== seatsTaken) load(byId("invited"));
  seatsTaken = view.seats.length;
  const free = view.table.seats - view.seats.length;
  // While the last game's players are awaited, the link is only in the dialog.
  const hostsPart = document.getElementById("hosts-part");
  if (hostsPart) hostsPart.hidden = !isOpenEnded(view) && view.table.awaited.length > 0;
  setText(byId("waiting-title"), title(view, free));
  const taken = view.seats.map((_, number) => takenChair(view, number));
  fill(byId("chairs"), ...taken, ...emptyChairs(view, free));
  showNote(view, free);
  showActions(view, free);
}

/**
 * At a private table the host often starts with fewer than there is room for.
 * @param {View} view
 */
function isOpenEnded({ table, seats }) {
  const expected = table.awaited.filter(mayCome).length;
  const isAllSpokenFor = expected && seats.length + expected >= table.seats;
  return table.access === "invited" && table.seats > 2 && !isAllSpokenFor && !table.assigned;
}

/** @param {View["table"]["awaited"][number]} player */
function mayCome({ where }) {
  return where !== "gone";
}

/** @param {View} view */
function isAfterAGameInPlay({ table }) {
  return table.awaited.some(({ where }) => where === "playing");
}

/**
 * @param {View} view
 * @param {number} free
 */
function title(view, free) {
  if (isAfterAGameInPlay(view)) return gettext("You play in the next game");
  if (view.table.waits_for_room) return gettext("The site is full right now");
  if (!free) return gettext("Waiting for everyone to open the table");
  return isOpenEnded(view)
    ? gettext("Waiting for the others")
    : ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", free);
}

/**
 * @param {View} view
 * @param {number} free
 */
function emptyChairs(view, free) {
  // Those who are still playing are named above the chairs.
  if (isAfterAGameInPlay(view)) return [];
  const expected = view.table.awaited.filter(mayCome);
  const gone = view.table.awaited.filter((player) => !mayCome(player));
  const awaited = [...expected, ...gone].slice(0, Math.max(free, expected.length)).map(whereabouts);
  const spare = Math.max(0, free - awaited.length);
  const unspoken =
    isOpenEnded(view) && spare > MOST_EMPTY_CHAIRS
      ? [ngettext("%(count)s free seat", "%(count)s free seats", spare)]
      : Array(spare).fill(gettext("Free seat"));
  return [...awaited, ...unspoken].map((text) => make("li", "chair chair--free", text));
}

/**
 * @param {View} view
 * @param {number} free
 */
function showNote(view, free) {
  const note = byId("waiting-note");
  const { host } = view.table;
  const names = namesOfTheAway(view);
  if (view.table.waits_for_room) {
    setText(note, gettext("Keep this page open. Your game begins as soon as there is room."));
  } else if (names && view.ms_to_come !== null) {
    const countdown = make("b", "");
    countdown.role = "timer";
    countdown.dataset.secondsLeft = String(view.ms_to_come / 1000);
    fill(
      note,
      `${gettext("Called to the table: %(names)s. Time to come:", { names })} `,
      countdown,
    );
    showTimes(note);
  } else if (free && isOpenEnded(view) && host !== null && view.you !== null && host !== view.you) {
    const { name } = view.seats[host];
    setText(note, gettext("%(name)s starts the game when everybody is here.", { name }));
  } else setText(note, "");
}

/** @param {View} view */
function namesOfTheAway({ seats, you }) {
  return seats
    .flatMap((seat, number) => (seat.online || number === you ? [] : seat.name))
    .join(", ");
}

/**
 * @param {View} view
 * @param {number} free
 */
function showActions(view, free) {
  const isHost = view.you !== null && view.you === view.table.host;
  const isGuest = view.you !== null && !view.seats[view.you].member;
  byId("sit").hidden = view.you !== null || !free || view.cannot_sit !== null;
  byId("cannot-sit").hidden = !view.cannot_sit;
  setText(byId("cannot-sit"), view.cannot_sit ?? "");
  // A guest invites by link alone.
  const mayInvite = isHost || (!isGuest && view.table.access === "anyone");
  byId("waiting-invite").hidden = view.you === null || !free || !mayInvite;
  const here = view.seats.filter((seat) => seat.online).length;
  const names = namesOfTheAway(view);
  byId("start").hidden = !isHost || here < 2 || !free || here < view.seats.length;
  byId("start-without").hidden = !isHost || here < 2 || !names || view.table.access === "anyone";
  setText(byId("start-without"), gettext("Start without %(names)s", { names }));
  byId("start-without").dataset.asks = gettext("Whoever is away loses their seat. Start anyway?");
  byId("add-computer").hidden = !isHost || !free;
  byId("cancel").hidden = !isHost;
  const people = view.seats.filter((seat) => !seat.computer);
  const isMissed = people.length > 1 || view.table.access !== "anyone";
  byId("cancel").dataset.asks = isMissed ? gettext("Close this table for everybody?") : "";
  const hasHeir = view.seats.some(
    (seat, number) => !(seat.computer || seat.bot) && number !== view.you,
  );
  const wouldClose = isHost && !(hasHeir && view.table.outlasts_host);
  byId("leave").hidden = view.you === null || wouldClose || view.table.assigned;
  document.getElementById("rename")?.toggleAttribute("hidden", view.you === null);
}

/**
 * @param {View} view
 * @param {number} number
 */
function takenChair(view, number) {
  const seat = view.seats[number];
  const notes = [
    seat.rating ?? computerText(seat),
    number === view.table.host ? gettext("host") : seat.guest && gettext("guest"),
    !seat.online && gettext("away"),
    winsText(seat),
  ];
  const mayRemove = view.you !== null && view.you === view.table.host && number !== view.you;
  return chair(view, number, notes, mayRemove && removeButton(seat));
}

/** @param {View["seats"][number]} seat */
function removeButton({ name, sent_name: sentName, computer }) {
  const button = make("button", "icon-button chair__remove", picture("icons", "close", "icon"));
  Object.assign(button, { name: "name", value: sentName ?? name });
  button.ariaLabel = gettext("Remove %(name)s", { name });
  if (!computer)
    button.dataset.asks = gettext("Remove %(name)s? They can come back only if you let them.", {
      name,
    });
  button.setAttribute("form", "remove-player");
  return button;
}

/**
 * A player in the list of chairs, which a paused game shows too.
 * @param {View} view
 * @param {number} number
 * @param {(string | false | null)[]} notes
 * @param {import("../../dom.js").Child} action
 */
export function chair(view, number, notes, action) {
  const seat = view.seats[number];
  const note = make("small", "", notes.filter(Boolean).join(" · "));
  const name = make("button", "who", avatarOf(seat), make("bdi", "", seat.short_name ?? seat.name));
  name.dataset.player = seat.name;
  const element = make("li", "chair", name, note, action);
  element.classList.toggle("chair--away", !seat.online);
  element.dataset.seat = String(number);
  return element;
}
