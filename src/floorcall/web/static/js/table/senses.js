// The table's dealings with the device: sound, the keyboard's shortcuts, and the keyboard on a phone's screen.

import { preferences } from "../preferences.js";
import { play } from "../tones.js";

const TUNES_HZ = { turn: [660, 880], hurry: [880, 880, 880], knock: [440] };
const NOTE_S = 0.12;
const BUZZ_MS = 80;

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only once the page has been touched. */
export function allowSound() {
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => {
      if (preferences.sound) audio ??= new AudioContext();
      audio?.resume();
    });
  }
}

/** @param {keyof typeof TUNES_HZ} tune */
export function sound(tune) {
  if (!(audio && preferences.sound)) return;
  play(audio, { notesHz: TUNES_HZ[tune], apartS: NOTE_S, ringS: 2 * NOTE_S, gain: 0.2 });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

/** A key presses or enters whatever names it in `aria-keyshortcuts`. */
export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const typing = target instanceof Element && target.matches("input:not([type=range]), textarea, select");
    const held = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
    if (!preferences.shortcuts || typing || held || !/^[a-z1-9]$/i.test(key) || document.querySelector("dialog[open]"))
      return;
    const control = [...document.querySelectorAll(`[aria-keyshortcuts="${key.toUpperCase()}"]`)].find(
      (each) => each.getClientRects().length,
    );
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    if (control instanceof HTMLInputElement) control.select();
    control.focus();
    if (control instanceof HTMLButtonElement) control.click();
  });
}

/** A phone's keyboard covers the page without resizing it, so the page is fitted to what is left. */
export function keepAboveKeyboard() {
  const fit = () => {
    if (!visualViewport) return;
    const { style } = document.documentElement;
    const covered = visualViewport.scale < 1.01 && visualViewport.height < document.documentElement.clientHeight - 1;
    style.setProperty("--visible", covered ? `${visualViewport.height}px` : "");
    if (covered) scrollTo(0, 0);
  };
  visualViewport?.addEventListener("resize", fit);
  visualViewport?.addEventListener("scroll", fit);
}
