// Comforts for the table's pages. Every move is possible without them.
"use strict";

const POLL_EVERY_MS = 5000;
const DOUBLE_TAP_MS = 3000;
const ZOOMS = [1, 1.5, 2, 3];
const DESK = matchMedia("(min-width: 960px)");
let zoom = 0;
let latestRequest = 0;

const withoutFragment = () => location.pathname + location.search;
let shown = withoutFragment();

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];

// Swap the page's content in place, so that the board stays where the player had scrolled and zoomed it.
async function show(address, { push = true, keepTyping = false } = {}) {
  const request = ++latestRequest;
  const response = await fetch(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (request !== latestRequest) return;
  if (!response.ok) return location.assign(address);

  const typed = findAll(keepTyping ? "#orders, #remark" : "#remark").filter((box) => box.value);
  const folds = findAll(keepTyping ? "details[id]" : "details.fold");
  const pane = find(".board-pane");
  const [left, top] = pane ? [pane.scrollLeft, pane.scrollTop] : [0, 0];
  const paneWasAt = pane?.getBoundingClientRect().top;
  const focused = document.activeElement.id;
  find("main").replaceChildren(...page.querySelector("main").childNodes);
  find(".masthead nav").replaceChildren(...page.querySelector(".masthead nav").childNodes);
  if (document.title !== page.title) find("#announcer").textContent = document.title = page.title;
  if (push) history.pushState(null, "", address);
  shown = withoutFragment();
  prepare();
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  find(".board-pane")?.scrollTo(left, top);
  if (push) keepBoardInSight(paneWasAt);
  typed.forEach(typeAgain);
  const next = (focused && document.getElementById(focused)) || (push && find("#prompt"));
  if (next) next.focus({ preventScroll: true });
}

// A previewed or refused draft is not in the page's address, so the new page may come without it.
function typeAgain(old) {
  const box = document.getElementById(old.id);
  if (!box || (box.value && old.value === old.defaultValue)) return;
  box.value = old.value;
  box.closest("details")?.toggleAttribute("open", true);
  if (box.id === "orders") find("#preview").hidden = false;
}

// On a phone the form leaves its place above the board once a move is begun, which must not make the board jump.
function keepBoardInSight(wasAt) {
  const [pane, form] = [find(".board-pane"), find(".is-choosing #move")];
  if (!pane || !form || getComputedStyle(form).position !== "fixed") return;
  scrollBy(0, pane.getBoundingClientRect().top - wasAt);
  const lit = [...pane.querySelectorAll("a.choice")].map((link) => link.getBoundingClientRect());
  const isInSight = (box) => box.top >= 0 && box.bottom <= form.getBoundingClientRect().top;
  if (lit.length && !lit.some(isInSight)) scrollBy(0, lit[0].top - 80);
}

// A link goes on from the draft as it was shown, so what has been typed since takes that draft's place.
function withTyping(address) {
  const [box, next] = [find("#orders"), address.searchParams.get("draft") ?? ""];
  if (!box || box.value === box.defaultValue || !next.startsWith(box.dataset.draft)) return address;
  address.searchParams.set("draft", `${box.value.trim()}\n${next.slice(box.dataset.draft.length).trim()}`.trim());
  return address;
}

function showOrLoad(address) {
  show(address).catch(() => location.assign(address));
}

function prepare() {
  findAll("[data-needs-script]").forEach((element) => (element.hidden = false));
  findAll("[data-needs-no-script]").forEach((element) => (element.hidden = true));
  if (DESK.matches) findAll("[data-open-on-desk]").forEach((details) => (details.open = true));
  applyZoom();
}

function applyZoom() {
  const pane = find(".board-pane");
  if (!pane) return;
  pane.classList.toggle("is-zoomed", zoom > 0);
  pane.querySelector("svg").style.width = `${ZOOMS[zoom] * 100}%`;
}

function changeZoom(step) {
  const pane = find(".board-pane");
  const middle = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
  const top = pane.scrollTop / pane.scrollHeight;
  zoom = Math.max(0, Math.min(ZOOMS.length - 1, zoom + step));
  applyZoom();
  pane.scrollTo(middle * pane.scrollWidth - pane.clientWidth / 2, top * pane.scrollHeight);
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
      offerCompletions(box);
    });
    return button;
  });
  find("#completions").replaceChildren(...buttons);
}

async function refreshIfChanged() {
  const marker = find("[data-version]");
  if (!marker || document.hidden) return;
  const response = await fetch(`${location.pathname}?poll`);
  if (!response.ok || (await response.text()) === marker.dataset.version || !marker.isConnected) return;
  const address = new URL(location);
  if (!find("[data-pending]")) address.searchParams.delete("sent");
  await show(address, { push: false, keepTyping: true });
}

document.addEventListener("click", (event) => {
  const zoomButton = event.target.closest("[data-zoom]");
  if (zoomButton) return changeZoom(Number(zoomButton.dataset.zoom));
  const link = event.target.closest("[data-in-place] a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showOrLoad(withTyping(new URL(link.getAttribute("href"), location)));
});

let pause;
document.addEventListener("input", ({ target }) => {
  clearTimeout(pause);
  if (target.id !== "orders") return;
  find("#preview").hidden = false;
  pause = setTimeout(() => offerCompletions(target).catch(() => {}), 150);
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "replay") showOrLoad(`?${new URLSearchParams(new FormData(target.form))}`);
});

// Fingers pan a zoomed board by themselves; this lets a mouse do it too.
document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) {
    event.target.closest(".board-pane.is-zoomed")?.scrollBy(-event.movementX, -event.movementY);
  }
});

// A double tap must not open two tables. Moves have ids, and need no such guard.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || form.querySelector("[name=id]")) return;
  if (event.timeStamp - (form.dataset.sentAt ?? -Infinity) < DOUBLE_TAP_MS) return event.preventDefault();
  form.dataset.sentAt = event.timeStamp;
});

window.addEventListener("popstate", () => withoutFragment() !== shown && show(location.href, { push: false }));
setInterval(() => refreshIfChanged().catch(() => {}), POLL_EVERY_MS);
prepare();
