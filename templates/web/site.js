// Comforts for the table's pages. Every move is possible without them.
"use strict";

const POLL_EVERY_MS = 5000;
const REPORT_OPEN_EVERY_MS = 30000;
const SHIELD_MS = 600;
const SHIELD_OVER_BUTTON_MS = 2000;
const SLOWEST_LOAD_MS = 10000;
const SMALLEST_TOUCH = 44;
const ZOOMS = [1, 1.5, 2, 3];
const DESK = matchMedia("(min-width: 960px)");
let chosenZoom = 1;
let zoom = 1;
let latestRequest = 0;
let isLoading = false;
let sentForm = null;

const withoutFragment = () => location.pathname + location.search;
let shown = withoutFragment();

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const onceParsed = (act) => (document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", act) : act());
const litPieces = () => findAll(".board-pane a.choice").map((link) => link.getBoundingClientRect());

// Changing the page

// Swap the page's content in place, so that the board stays where the player had scrolled and zoomed it.
async function show(address, { push = true, keepTyping = false, post = null } = {}) {
  const request = ++latestRequest;
  isLoading = true;
  let response, page;
  try {
    response = await fetch(address, post ? { method: "POST", body: post } : {});
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } finally {
    if (request === latestRequest) isLoading = false;
  }
  if (request !== latestRequest) return;
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);

  const orders = keepTyping && find("#orders");
  const remark = !post?.has("remark") && find("#remark")?.value;
  const folds = findAll(keepTyping ? "details[id]" : "details.fold");
  const boardWas = boardPlace();
  const wasOutOfDate = find("#out-of-date");
  const focused = document.activeElement.id;
  find("main").replaceChildren(...page.querySelector("main").childNodes);
  find(".masthead nav").replaceChildren(...page.querySelector(".masthead nav").childNodes);
  if (document.title !== page.title) find("#announcer").textContent = document.title = page.title;
  if (push) history.pushState(null, "", address);
  shown = withoutFragment();
  prepare();
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  restoreBoard(boardWas);
  if (push) bringIntoSight();
  if (!wasOutOfDate) showOutOfDate();
  if (post) find("#talk-or-move, #still-your-turn")?.scrollIntoView({ block: isFormFixed() ? "start" : "nearest" });
  if (orders) typeAgain(orders);
  if (remark && find("#remark")) find("#remark").value = remark;
  const next = (focused && document.getElementById(focused)) || (push && find("#prompt"));
  if (next) next.focus({ preventScroll: true });
  if (push || post) shieldLastTap(); // a refresh leaves the tap to the page that it is loading
}

function showOrLoad(address, options) {
  show(address, options).catch(() => location.assign(address));
}

function prepare() {
  findAll("[data-needs-script]").forEach((element) => (element.hidden = false));
  findAll("[data-needs-no-script]").forEach((element) => (element.hidden = true));
  if (DESK.matches) findAll("[data-open-on-desk]").forEach((details) => (details.open = true));
  setZoom(chosenZoom);
  if (find(".is-asking") && !DESK.matches) zoomToFitFingers(litPieces());
  markCutPreview();
}

// Back returns to where the player had scrolled, which may be far below the word that their draft is gone.
function showOutOfDate() {
  find("#out-of-date")?.scrollIntoView({ block: "center" });
}

// A long preview is cut to leave room for the choices. It says so, and a tap shows it all.
function markCutPreview() {
  const preview = find("#effects");
  preview?.classList.remove("is-cut");
  preview?.classList.toggle("is-cut", preview.scrollHeight > preview.clientHeight + 1);
}

function togglePreview(preview) {
  preview.classList.toggle("is-whole");
  markCutPreview();
}

// In the form at the foot of a phone's screen, a fold would open out of sight.
function showFoldOnceOpen(details) {
  if (isFormFixed() && !details.open) requestAnimationFrame(() => details.scrollIntoView());
}

async function refreshIfChanged() {
  const marker = find("[data-version]");
  if (!marker || document.hidden) return;
  const response = await fetch(`${location.pathname}?poll`);
  if (!response.ok || (await response.text()) === marker.dataset.version || !marker.isConnected) return;
  if (isLoading) return; // or it would take the place of what the player has just tapped
  const address = new URL(location);
  if (!find("[data-pending]")) address.search = marker.dataset.progress;
  await show(address, { push: false, keepTyping: true });
}

// While the page is in sight, a turn's mail waits a few minutes, as the player may move without it.
function reportOpen() {
  if (find("[data-version]") && !document.hidden) fetch(`${location.pathname}?open`, { method: "POST" }).catch(() => {});
}

// “Are you sure?” answers a post, which the Back button could not load again. It gets the page before the question.
function leadBackTo(link) {
  link.hash = ""; // or the link would only scroll this page
  history.replaceState(null, "", link.href);
}

// Double taps

// The second tap must not press whatever the first one has brought under the finger, on this page or the next.
function shieldLastTap() {
  const tap = JSON.parse(sessionStorage.getItem("tap"));
  sessionStorage.removeItem("tap");
  if (!tap || Date.now() - tap.at > SLOWEST_LOAD_MS) return;
  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  shield.addEventListener("click", () => {}); // or a phone gives the tap to the nearest button
  document.documentElement.append(shield); // a page that is loading has no body yet
  onceParsed(() => setTimeout(() => guardButtonsUnder(shield))); // once the page has scrolled to its place
}

// A link only changes the draft, but a button sends something. So one that has come under the finger is veiled for
// longer, or until the player scrolls, and the “Yes” to a final act moves out of the way for good.
function guardButtonsUnder(shield) {
  const finger = shield.getBoundingClientRect();
  const isUnderFinger = (box) =>
    box.left < finger.right && box.right > finger.left && box.top < finger.bottom && box.bottom > finger.top;
  const yes = find("button.final")?.getBoundingClientRect();
  if (yes && isUnderFinger(yes)) find("button.final").parentElement.style.paddingTop = `${finger.bottom - yes.top}px`;
  const buttons = findAll("form[method=post] button:not([type=button])").filter(isShowing);
  const veils = buttons.map((button) => button.getBoundingClientRect()).filter(isUnderFinger).map(veilOver);
  shield.append(...veils);
  const lift = () => shield.remove();
  setTimeout(lift, veils.length ? SHIELD_OVER_BUTTON_MS : SHIELD_MS);
  for (const scrolling of ["pointercancel", "wheel"]) addEventListener(scrolling, lift, { once: true, passive: true });
}

// Not in a closed fold, and not behind the form at the foot of a phone's screen.
function isShowing(button) {
  const { x, y, width, height } = button.getBoundingClientRect();
  const onTop = document.elementsFromPoint(x + width / 2, y + height / 2).find((one) => !one.closest(".tap-shield"));
  return button.contains(onTop ?? null);
}

function veilOver({ left, top, width, height }) {
  const veil = document.createElement("div");
  Object.assign(veil.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  return veil;
}

function noteTap(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard || !event.target.closest("a, button")) return;
  sessionStorage.setItem("tap", JSON.stringify({ x: event.clientX, y: event.clientY, at: Date.now() }));
}

// The board

function setZoom(factor) {
  const pane = find(".board-pane");
  if (!pane) return;
  zoom = factor;
  pane.classList.toggle("is-zoomed", zoom > 1);
  pane.querySelector("svg").style.width = `${zoom * 100}%`;
}

function zoomToFitFingers(pieces) {
  const smallest = Math.min(...pieces.flatMap((box) => [box.width, box.height]));
  if (smallest < SMALLEST_TOUCH) setZoom(Math.min(ZOOMS.at(-1), (zoom * (SMALLEST_TOUCH + 1)) / smallest));
}

// A finger among small pieces might mean any of them, so its tap only brings them closer. True if it did.
function zoomInsteadOfGuessing({ clientX: x, clientY: y, target }) {
  const isWithin = (box, reach) =>
    Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom)) <= reach;
  const small = litPieces().filter((box) => Math.min(box.width, box.height) < SMALLEST_TOUCH);
  const near = small.filter((box) => isWithin(box, SMALLEST_TOUCH / 2));
  const isPlain = target.closest("a.choice") && near.every((box) => isWithin(box, 0));
  if (!near.length || isPlain || zoom >= ZOOMS.at(-1)) return false;
  const picture = find(".board-pane svg");
  const was = picture.getBoundingClientRect();
  zoomToFitFingers(near);
  const now = picture.getBoundingClientRect();
  const growth = now.width / was.width;
  find(".board-pane").scrollBy(now.left + (x - was.left) * growth - x, 0);
  scrollBy(0, now.top + (y - was.top) * growth - y);
  return true;
}

function changeZoom(step) {
  const next = step > 0 ? ZOOMS.find((factor) => factor > zoom) : ZOOMS.findLast((factor) => factor < zoom);
  const boardWas = boardPlace();
  setZoom((chosenZoom = next ?? zoom));
  restoreBoard(boardWas);
}

function boardPlace() {
  const pane = find(".board-pane");
  if (!pane) return null;
  return { zoom, top: pane.getBoundingClientRect().top, middle: pane.scrollLeft + pane.clientWidth / 2 };
}

// On a phone the form leaves its place above the board once a move is begun, which must not make the board jump.
function restoreBoard(was) {
  const pane = find(".board-pane");
  if (!pane || !was) return;
  const growth = zoom / was.zoom;
  pane.scrollLeft = was.middle * growth - pane.clientWidth / 2;
  const steady = Math.max(was.top, innerHeight / 4); // the height on the screen at which the board stands still
  if (isFormFixed() || was.top < 0) scrollBy(0, pane.getBoundingClientRect().top - steady + (steady - was.top) * growth);
}

function isFormFixed() {
  const form = find(".is-choosing #move");
  return form && getComputedStyle(form).position === "fixed";
}

function bringIntoSight() {
  if (!find("#move")) return;
  if (!isFormFixed()) {
    if (find("#move").getBoundingClientRect().top < 0) find("#move").scrollIntoView({ block: "nearest" });
    return;
  }
  const [lit, foot] = [litPieces(), find("#move").getBoundingClientRect().top];
  const isInSight = (box) => box.top >= 0 && box.bottom <= foot && box.left >= 0 && box.right <= innerWidth;
  const board = find(".board-pane");
  if (!lit.length && board.getBoundingClientRect().bottom < foot) board.scrollIntoView(); // to show what the draft does
  if (!lit.length || lit.every(isInSight) || (lit.some(isInSight) && !find(".is-asking"))) return;
  const [left, right] = [Math.min(...lit.map((box) => box.left)), Math.max(...lit.map((box) => box.right))];
  const highest = lit.reduce((one, other) => (other.top < one.top ? other : one));
  const middle = right - left <= innerWidth ? (left + right) / 2 : (highest.left + highest.right) / 2;
  board.scrollBy(middle - innerWidth / 2, 0);
  const spare = foot - (Math.max(...lit.map((box) => box.bottom)) - highest.top);
  scrollBy(0, highest.top - Math.max(24, spare * 0.7)); // low, as what they belong to is mostly above them
}

// Typing

const isEdited = (box) => box && box.value !== box.defaultValue;

// Typed orders keep the stamp of the page that they were typed on, so that the server can tell if they are out of date.
function typeAgain(old) {
  const box = find("#orders");
  if (!box || !isEdited(old)) return;
  box.form.elements.at.value = old.form.elements.at.value;
  showTyped(box, old.value);
}

function showTyped(box, text) {
  box.value = text;
  box.closest("details").open = true;
  previewTyped(box).catch(() => {});
}

// What is typed and not sent outlasts a reload, or a look at the rules.
const TYPING = `typing ${location.pathname}`;
const typedOn = (box) => `${box.form.elements.at.value} ${box.dataset.draft}`;

function storeTyping() {
  if (!find("[data-version]")) return;
  const [box, remark] = [find("#orders"), find("#remark")].map((field) => (field?.form === sentForm ? null : field));
  const orders = isEdited(box) ? { text: box.value, on: typedOn(box) } : null;
  sessionStorage.setItem(TYPING, JSON.stringify({ orders, remark: remark?.value }));
}

function restoreTyping() {
  const { orders, remark } = JSON.parse(sessionStorage.getItem(TYPING)) ?? {};
  const box = find("#orders");
  if (remark && find("#remark")) find("#remark").value ||= remark;
  if (box && orders?.on === typedOn(box)) showTyped(box, orders.text);
}

// A link goes on from the draft as it was shown, so what has been typed since takes that draft's place.
function withTyping(address) {
  const box = find("#orders");
  if (!isEdited(box)) return address;
  const next = address.searchParams.get("draft") ?? (box.dataset.draft || "");
  if (!next.startsWith(box.dataset.draft)) return address;
  address.searchParams.set("draft", `${box.value.trim()}\n${next.slice(box.dataset.draft.length).trim()}`.trim());
  return address;
}

async function previewTyped(box) {
  const typed = box.value;
  const response = await fetch(`${location.pathname}?${new URLSearchParams({ preview: typed })}`);
  const preview = await response.text();
  if (!response.ok || !box.isConnected || box.value !== typed) return;
  find("#effects").innerHTML = preview;
  markCutPreview();
}

async function offerCompletions(box) {
  const typed = box.value;
  const start = Math.max(typed.lastIndexOf("\n"), typed.lastIndexOf(";")) + 1;
  const query = new URLSearchParams({ draft: typed.slice(0, start), complete: typed.slice(start).trimStart() });
  const { completions } = await (await fetch(`${location.pathname}?${query}`)).json();
  if (box.value !== typed) return;
  const buttons = completions.map((text) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: text });
    button.addEventListener("click", () => {
      box.value = `${typed.slice(0, start)}${text} `;
      box.focus();
      helpWithTyping(box);
    });
    return button;
  });
  find("#completions").replaceChildren(...buttons);
}

let pause;
function helpWithTyping(box) {
  clearTimeout(pause);
  find("#effects").replaceChildren();
  pause = setTimeout(() => offerCompletions(box).then(() => previewTyped(box)).catch(() => {}), 200);
}

// Listening

document.addEventListener("click", (event) => {
  const zoomButton = event.target.closest("[data-zoom]");
  if (zoomButton) return changeZoom(Number(zoomButton.dataset.zoom));
  if (event.target.closest("#effects")) return togglePreview(find("#effects"));
  if (event.target.closest("#move summary")) return showFoldOnceOpen(event.target.closest("details"));
  const isOnBoard = event.detail > 0 && !DESK.matches && event.target.closest(".board-pane");
  if (isOnBoard && zoomInsteadOfGuessing(event)) return event.preventDefault();
  noteTap(event);
  if (event.target.closest("#talk-as-move")) find("#remark").value = ""; // or it would be kept as half a remark
  const link = event.target.closest("[data-in-place] a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = new URL(link.getAttribute("href"), location);
  showOrLoad(link.closest("[data-replaces-draft]") ? address : withTyping(address));
});

document.addEventListener("input", ({ target }) => target.id === "orders" && helpWithTyping(target));

document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "replay") showOrLoad(`?${new URLSearchParams(new FormData(target.form))}`);
});

// Fingers pan a zoomed board by themselves; this lets a mouse do it too.
document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) {
    event.target.closest(".board-pane.is-zoomed")?.scrollBy(-event.movementX, 0);
  }
});

// Talking and proposing keep typed orders.
document.addEventListener("submit", (event) => {
  const form = (sentForm = event.target);
  const progress = form.elements.progress;
  if (progress && !form.matches(".talk")) progress.value = withTyping(new URL(`?${progress.value}`, location)).searchParams;
  if (!form.matches(".talk") || form.dataset.hasFailed) return;
  event.preventDefault();
  const post = new URLSearchParams(new FormData(form, event.submitter));
  show(location.pathname, { push: false, keepTyping: true, post }).catch(() => {
    form.dataset.hasFailed = "yes";
    form.requestSubmit(event.submitter);
  });
});

window.addEventListener("popstate", () => withoutFragment() !== shown && showOrLoad(location.href, { push: false }));
window.addEventListener("pageshow", () => setTimeout(showOutOfDate)); // after the browser has restored the scrolling
setInterval(() => refreshIfChanged().catch(() => {}), POLL_EVERY_MS);
setInterval(reportOpen, REPORT_OPEN_EVERY_MS);
document.addEventListener("visibilitychange", reportOpen);
shieldLastTap();

onceParsed(() => {
  if (find("#think-again")) leadBackTo(find("#think-again"));
  reportOpen();
  prepare();
  if (find(".is-asking")) bringIntoSight();
  restoreTyping();
  window.addEventListener("pagehide", storeTyping);
  document.addEventListener("visibilitychange", storeTyping); // a phone may drop a hidden page without warning
});
