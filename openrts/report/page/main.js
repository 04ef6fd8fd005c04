// Starts the panes, and ties them to the keyboard.

import { startAddress } from "./address.js";
import { startDetails } from "./details.js";
import { find, FRAMES_PER_SECOND } from "./dom.js";
import { IndexPane } from "./index.js";
import { followSaves, takePlace } from "./live.js";
import { LogicPane } from "./logic.js";
import { MapPane } from "./map.js";
import { frame, mission, replay, selection } from "./state.js";
import { Timeline } from "./timeline.js";

const PAN_PIXELS = 70;
const ZOOM_STEP = 1.5;

function setLayout(layout) {
  document.body.dataset.layout = layout;
  for (const button of find("#layouts").children) button.setAttribute("aria-pressed", button.dataset.layout === layout);
}

const keptPlace = takePlace();
setLayout(keptPlace?.layout ?? (mission.edges.length ? "both" : "map"));
const timeline = replay && new Timeline();
const panes = { map: new MapPane(), logic: new LogicPane(), index: new IndexPane(), ...(timeline && { timeline }) };
startDetails();

const drawingOf = (target) =>
  target.closest("#logic") || document.body.dataset.layout === "logic" ? panes.logic : panes.map;
const zoomableOf = (target) => (target.closest("#replay") ? timeline : drawingOf(target));

addEventListener("click", ({ target }) => {
  const { dataset } = target.closest("button") ?? { dataset: {} };
  if (dataset.layout) setLayout(dataset.layout);
  if (dataset.zoom) zoomableOf(target).zoom(ZOOM_STEP ** Number(dataset.zoom));
  if ("fit" in dataset) zoomableOf(target).fit();
});
find("#show-keys").addEventListener("click", () => find("#keys").showModal());

const vertical = (direction) => (target) =>
  target.closest("#list") ? panes.index.step(direction) : drawingOf(target).camera.pan(0, direction * PAN_PIXELS);
const KEYS = {
  "/": () => find("#search").select(),
  "?": () => find("#keys").showModal(),
  Escape: () => panes.index.clearSearch() || selection.set(null),
  j: () => panes.index.step(1),
  k: () => panes.index.step(-1),
  " ": () => timeline?.toggle(),
  p: () => timeline?.toggle(),
  ",": () => timeline?.seek(frame.value - FRAMES_PER_SECOND),
  ".": () => timeline?.seek(frame.value + FRAMES_PER_SECOND),
  "[": () => timeline?.skip(-1),
  "]": () => timeline?.skip(1),
  z: () => timeline?.zoom(ZOOM_STEP ** 2),
  x: () => timeline?.zoom(ZOOM_STEP ** -2),
  ArrowLeft: (target) => drawingOf(target).camera.pan(-PAN_PIXELS, 0),
  ArrowRight: (target) => drawingOf(target).camera.pan(PAN_PIXELS, 0),
  ArrowUp: vertical(-1),
  ArrowDown: vertical(1),
  "+": (target) => zoomableOf(target).zoom(ZOOM_STEP),
  "=": (target) => zoomableOf(target).zoom(ZOOM_STEP),
  "-": (target) => zoomableOf(target).zoom(1 / ZOOM_STEP),
  0: (target) => zoomableOf(target).fit(),
  1: () => setLayout("map"),
  2: () => setLayout("both"),
  3: () => setLayout("logic"),
};

/** A control keeps the keys that it has a use for. */
function belongsToControl({ key, target }) {
  if (target.closest("dialog")) return true;
  if (target.matches("#search")) return key !== "Escape";
  if (key === " ") return target.matches("button, select, [role=button]");
  return key.startsWith("Arrow") && target.matches("input, select");
}

addEventListener("keydown", (event) => {
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr, which types [ and ]
  if (isShortcut || !Object.hasOwn(KEYS, event.key) || belongsToControl(event)) return;
  event.preventDefault();
  KEYS[event.key](event.target);
});

// Each pane's `place` is plain data that says how the reader has left it.
const currentPlace = () => ({
  layout: document.body.dataset.layout,
  ...Object.fromEntries(Object.entries(panes).map(([name, pane]) => [name, pane.place])),
});

startAddress();
for (const [name, pane] of Object.entries(panes)) if (keptPlace?.[name]) pane.place = keptPlace[name];
if (mission.live) followSaves(currentPlace);
document.body.dataset.ready = "";
